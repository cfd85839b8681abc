import { Option } from 'commander';
import { checkMetric } from '../../core/evaluate/metrics';
import { chosenSentence } from '../../core/evaluate/score-words';
import { experimentSchema } from '../../core/experiment';
import { hasManyTrees, KINDS, kindTitle, treeUnit } from '../../core/kinds';
import { formatCount } from '../../core/numbers';
import { splitInWords } from '../../core/prepare/split/split-words';
import { listOf, plural, quoted } from '../../core/words';
import type { OverviewResult } from '../../jobs/explain/overview';
import type { TrainResult } from '../../jobs/train/train';
import { dataCommand, experimentOf } from '../data-command';
import { type Ignored, ignoredIn } from '../ignored-settings';
import { outOptions, withSaving } from '../out-option';
import { certaintyLines, repeatedLines, scoreTable, verdictLines } from '../output/scores';
import { splitLines } from '../output/splits';
import { importanceLines } from '../output/importance';
import { alignColumns, type Line } from '../output/terminal';

const NAMES_SHOWN = 12;

function facts({ classes, features, rows, split, testFile, model, depth, settings }: TrainResult): string[][] {
  const source = rows.sampledFrom ? `sampled from ${formatCount(rows.sampledFrom)}` : 'read';
  const size = [
    ...(hasManyTrees(model.kind) ? [plural(model.trees, treeUnit(model.kind))] : []),
    ...(settings.learningRate === undefined ? [] : [`learning rate ${settings.learningRate}`]),
    `depth ${model.depth}${depth.chosen === null ? '' : ' (chosen by cross-validation)'}`,
    plural(model.leaves, 'leaf', 'leaves'),
  ];
  return [
    ...(classes.length > 0 ? [['Classes', listOf(classes, 'and', NAMES_SHOWN)]] : []),
    ['Columns', listOf(features, 'and', NAMES_SHOWN)],
    [
      'Rows',
      `${formatCount(rows.read)} ${source}, ${formatCount(rows.train)} training, ${formatCount(rows.test)} test`,
    ],
    ...(testFile === undefined ? [] : [['Test', quoted(testFile)]]),
    [
      testFile === undefined ? 'Split' : 'Folds',
      `${splitInWords(split, quoted)}${split.isAutomatic ? `. ${split.reason}` : ''}`,
    ],
    ['Size', size.join(', ')],
  ];
}

function describe(fileName: string, result: TrainResult, { sentences, splits }: OverviewResult): Line[] {
  const isTree = !hasManyTrees(result.model.kind);
  const chosen = chosenSentence(result.chosen, result.model.kind);
  return [
    {
      text: `${kindTitle(result.model.kind)} for ${quoted(result.target)} in ${fileName}`,
      style: 'bold',
    },
    '',
    ...alignColumns('ll', facts(result)),
    '',
    ...(result.repetition?.leads ? repeatedLines(result) : []),
    ...scoreTable(result),
    ...certaintyLines(result),
    ...(result.repetition?.leads ? [] : repeatedLines(result)),
    ...verdictLines(result),
    '',
    ...sentences,
    ...(chosen ? [chosen] : []),
    ...(isTree ? ['', ...splitLines(splits)] : []),
  ];
}

export const train = () =>
  dataCommand({
    name: 'train',
    description: 'Train a decision tree, a random forest or boosted trees, and score it on held-out rows.',
    settings: experimentSchema,
    // train ignores --metric, but accepts it so that a script can pass the same flags to train, sweep and tune.
    options: [
      ...outOptions(),
      new Option('--importance', 'Also report how much each column matters on held-out rows.'),
      new Option('--metric <name>').hideHelp(),
    ],
    async run(invocation) {
      const { fileName, job, options } = invocation;
      const experiment = await experimentOf(invocation);
      const result = await job('train', { experiment });
      if (typeof options.metric === 'string') checkMetric(options.metric, result.task);
      const ranked = options.importance ? await job('importance', { experiment }) : null;
      const importance = ranked?.columns.map(({ name, mean, error }) => ({ column: name, value: mean, error }));
      const readable = async () => [
        ...describe(fileName, result, await job('overview', { experiment })),
        ...(ranked ? importanceLines(ranked, result.task) : []),
      ];
      // A saved model or experiment keeps --folds for later commands, so the flag has an effect there.
      const keepsFolds = options.folds === undefined || (options.out ?? options.saveExperiment) !== undefined;
      // A boosted model that chose its own settings is scored by its own folds.
      const hasOwnFolds =
        KINDS[result.model.kind].hasRounds && Object.keys(result.chosen).length > 0 && !result.repetition;
      const usesFolds =
        keepsFolds || result.depth.chosen !== null || (result.metrics.crossValidated !== null && !hasOwnFolds);
      const ignored: Ignored[] = [
        ...ignoredIn({ ...experiment, splitBy: result.split.by }, result.task),
        [
          'folds',
          !usesFolds &&
            (hasOwnFolds ? 'on boosted trees, which make their own folds' : 'here, where nothing is cross-validated'),
        ],
        [
          'repeats',
          result.repetition?.repeats !== (experiment.repeats ?? result.repetition?.repeats) &&
            'where the folds cannot be reshuffled',
        ],
        ['metric', 'on train, which reports every measure'],
      ];
      const report = {
        result: { ...result, ...(importance && { importance }) },
        notices: result.notices,
        ignored,
        settings: experiment,
        readable,
      };
      return withSaving(invocation, experiment, report);
    },
  });
