import { Option } from 'commander';
import { ROW_SET_NAMES, ruleInWords } from '../../core/evaluate/score-words';
import { aimsSchema } from '../../core/evaluate/threshold-choice';
import { experimentSchema } from '../../core/experiment';
import { formatCount, formatDecisionThreshold, formatNumber } from '../../core/numbers';
import { parseSettings } from '../../core/parse-settings';
import { settingName } from '../../core/setting-names';
import { quoted } from '../../core/words';
import type { ThresholdResult } from '../../jobs/train/threshold';
import { dataCommand, experimentOf } from '../data-command';
import { numberOrText } from '../flags/values';
import { type Ignored, ignoredIn } from '../ignored-settings';
import { type Line, table } from '../output/terminal';

function describe(
  fileName: string,
  { positive, rowSet, positives, negatives, aims, suggestions }: ThresholdResult,
): Line[] {
  const rows = suggestions.map(({ rule, threshold, found, wrong, cost }) => [
    ruleInWords(rule, aims),
    formatDecisionThreshold(threshold),
    `${formatCount(found)} of ${formatCount(positives)}`,
    `${formatCount(wrong)} of ${formatCount(negatives)}`,
    formatNumber(cost),
  ]);
  return [
    { text: `Thresholds for ${quoted(positive)} in ${fileName}`, style: 'bold' },
    '',
    ...table('lrrrr', ['aim', 'threshold', 'finds', 'false alarms', 'cost per row'], rows),
    '',
    `From ${ROW_SET_NAMES[rowSet]} predictions for the training rows. Give one to train with --threshold.`,
  ];
}

export const threshold = () =>
  dataCommand({
    name: 'threshold',
    description: 'Suggest a probability threshold for the positive class, without looking at test rows.',
    settings: experimentSchema,
    options: Object.entries(aimsSchema.shape).map(([key, aim]) =>
      new Option(`--${settingName(key)} <n>`, aim.description)
        .default(aim.parse(undefined))
        .argParser(numberOrText)
        .helpGroup('The aims:'),
    ),
    async run(invocation) {
      const aims = parseSettings(aimsSchema, invocation.options);
      const experiment = await experimentOf(invocation);
      const result = await invocation.job('threshold', { experiment, aims });
      const readable = () => describe(invocation.fileName, result);
      const { options } = invocation;
      const ignored: Ignored[] = [
        ...ignoredIn(experiment, 'classification'),
        ['threshold', 'threshold' in options && 'on the suggestions'],
        ['folds', 'folds' in options && result.rowSet === 'outOfBag' && 'where out-of-bag rows give the suggestions'],
      ];
      return { result, notices: result.notices, ignored, settings: experiment, readable };
    },
  });
