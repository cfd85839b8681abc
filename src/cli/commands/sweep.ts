import { Option } from 'commander';
import { InputError } from '../../core/errors';
import { formatMetric, metricInfo, metricsFor } from '../../core/evaluate/metrics';
import { metricInSentence } from '../../core/evaluate/score-words';
import { type Experiment, experimentSchema } from '../../core/experiment';
import { KINDS } from '../../core/kinds';
import { listOf, plural, quoted } from '../../core/words';
import type { SweepResult } from '../../jobs/train/sweep';
import { dataCommand, experimentOf } from '../data-command';
import { parseDepths } from '../flags/values';
import { type Ignored, ignoredIn } from '../ignored-settings';
import { type Line, table } from '../output/terminal';

const CURVES = [
  ['train', 'training'],
  ['outOfBag', 'out of bag'],
  ['cv', 'cross-validated'],
  ['cvError', 'std. error'],
  ['test', 'test'],
] as const;

function recommendation({ best, basis, loss, folds, byRounds, isStillFalling }: SweepResult): string {
  if (byRounds) {
    if (isStillFalling) return 'The held-out loss is still falling, so more rounds may do better.';
    return best === null
      ? 'No rows were held out, since --trees, --learning-rate and --max-leaves are all given.'
      : `Stopping after ${plural(best, 'round')} is recommended, by the held-out loss in ${folds.done} folds of the training rows.`;
  }
  if (best === null) return 'There are too few rows to recommend a depth.';
  const rows = basis === 'cv' ? `${folds.done}-fold cross-validation of the training rows` : 'the out-of-bag rows';
  return `Depth ${best} is recommended, by the ${metricInSentence(loss)} in ${rows}.`;
}

function describe(fileName: string, { model, target }: Experiment, result: SweepResult): Line[] {
  const { metric, depths, best, overfitsFrom } = result;
  const unit = result.byRounds ? 'rounds' : 'depth';
  const name = result.byRounds ? KINDS[model].name : model;
  const curves = CURVES.filter(([key]) => depths.some((scores) => scores[key] !== null));
  const remark = (depth: number) =>
    [depth === best && '← recommended', depth === overfitsFrom && '← overfits from here'].filter(Boolean).join(' ');
  const rows = depths.map((scores) => [
    String(scores.depth),
    ...curves.map(([key]) => formatMetric(metric, scores[key])),
    remark(scores.depth),
  ]);
  return [
    { text: `${metricInfo[metric].label} by ${unit} of a ${name} for ${quoted(target)} in ${fileName}`, style: 'bold' },
    '',
    ...table(`r${'r'.repeat(curves.length)}l`, [unit, ...curves.map(([, title]) => title), ''], rows),
    '',
    recommendation(result),
  ];
}

const metricHelp = () =>
  `The score to report: ${listOf(metricsFor('classification'), 'or')} for classes; ` +
  `${listOf(metricsFor('regression'), 'or')} for regression; for counts under Poisson, deviance-explained or deviance first (default: the first).`;

export const sweep = () =>
  dataCommand({
    name: 'sweep',
    description:
      'Score a tree or a forest at each depth, or boosted trees by rounds, and recommend one by cross-validation.',
    settings: experimentSchema,
    options: [
      new Option('--depths <list>', 'The depths to score, as in 1-20 or 2,4,8.').argParser(parseDepths),
      new Option('--metric <name>', metricHelp()),
    ].map((option) => option.helpGroup('The sweep:')),
    async run(invocation) {
      const experiment = await experimentOf(invocation);
      const { depths, metric } = invocation.options as { depths?: number[]; metric?: string };
      if (depths && KINDS[experiment.model].hasRounds) {
        throw new InputError(
          'Boosted trees are swept by rounds; leave out --depths, and set the last round with --trees.',
        );
      }
      const result = await invocation.job('sweep', { experiment, depths, metric });
      const readable = () => describe(invocation.fileName, experiment, result);
      const ignored: Ignored[] = [
        ...ignoredIn(experiment, metricInfo[result.metric].task),
        ['maxDepth', !result.byRounds && 'maxDepth' in invocation.options && 'on a sweep, which uses --depths'],
      ];
      return { result, notices: result.notices, ignored, settings: experiment, readable };
    },
  });
