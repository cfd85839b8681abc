import { Option } from 'commander';
import { InputError } from '../../core/errors';
import { metricInfo, metricsFor } from '../../core/evaluate/metrics';
import { type Experiment, experimentSchema } from '../../core/experiment';
import { shortName } from '../../core/kinds';
import { formatCount } from '../../core/numbers';
import { settingName } from '../../core/setting-names';
import type { GridInput } from '../../core/train/tune/check-grid';
import {
  byMerit,
  type Candidate,
  countDropped,
  DROPPED_NOTE,
  formatEstimate,
  formatMean,
  formatScore,
  takePatch,
} from '../../core/train/tune/choice';
import { DEFAULT_CANDIDATES, formatValue, untuned } from '../../core/train/tune/settings';
import { listOf, plural, quoted } from '../../core/words';
import type { TrainResult } from '../../jobs/train/train';
import type { TuneInput, TuneResult } from '../../jobs/train/tune';
import { dataCommand, experimentOf } from '../data-command';
import { flagChanges } from '../flags/setting-flags';
import { numberOrText, splitNames, splitPair } from '../flags/values';
import { ignoredIn } from '../ignored-settings';
import { outOptions, withSaving } from '../out-option';
import { scoreTable } from '../output/scores';
import { type Line, table } from '../output/terminal';

const ROWS_SHOWN = 20;

interface TuneOptions extends Pick<TuneInput, 'metric' | 'candidates' | 'grid' | 'allFolds'> {
  refine?: boolean;
  oneSe?: boolean;
}

function parseGrid(text: string, earlier: GridInput = []): GridInput {
  const [name, values] = splitPair(text, '--grid name=value,value');
  return [...earlier, { name, values: splitNames(values).map((value) => numberOrText(value.trim())) }];
}

function candidateTable({ metric, axes, candidates, best, simplest }: TuneResult): Line[] {
  const shown = candidates
    .toSorted(byMerit(metric))
    .filter((candidate, rank) => rank < ROWS_SHOWN || candidate === simplest);
  const remark = (candidate: Candidate) => {
    if (candidate.dropped) return `dropped after ${candidate.folds} folds`;
    return candidate === best ? '← best' : candidate === simplest ? '← simplest within one std. error' : '';
  };
  const rows = shown.map((candidate) => [
    ...axes.map(({ name }) => formatValue(candidate.settings[name])),
    formatCount(candidate.leaves),
    formatMean(metric, candidate),
    formatScore(metric, candidate.error),
    remark(candidate),
  ]);
  const header = [...axes.map(({ name }) => settingName(name)), 'leaves', metricInfo[metric].label, 'std. error', ''];
  const rest = candidates.length - shown.length;
  return [
    ...table(`${'r'.repeat(header.length - 1)}l`, header, rows),
    ...(rest > 0 ? [`and ${formatCount(rest)} more, which --json lists`] : []),
    ...(shown.some(({ dropped }) => dropped) ? [DROPPED_NOTE] : []),
  ];
}

function describe(fileName: string, given: Experiment, search: TuneResult, taken: Candidate, refit: TrainResult) {
  const { metric, candidates, folds, held } = search;
  const rows = plural(refit.rows.train, 'training row');
  const score = `${metricInfo[metric].label} ${formatEstimate(metric, taken)}`;
  const dropped = countDropped(candidates);
  const race = dropped > 0 ? `; ${formatCount(dropped)} dropped early (--all-folds drops none)` : '';
  const which = taken === search.best ? 'the best' : 'the simplest within one standard error';
  return [
    { text: `Tuning a ${shortName(given.model)} for ${quoted(given.target)} in ${fileName}`, style: 'bold' },
    `${plural(candidates.length, 'candidate')}, by ${folds}-fold cross-validation of ${rows}${race}`,
    '',
    ...candidateTable(search),
    '',
    `Took ${which} (${score}) and refitted it on all training rows:`,
    flagChanges(given, { ...taken.settings, ...held }).add.join(' '),
    '',
    ...scoreTable(refit),
  ] satisfies Line[];
}

const options = () => [
  new Option('--candidates <n>', `How many space-filling candidates are tried. Default: ${DEFAULT_CANDIDATES}.`)
    .argParser(numberOrText)
    .conflicts('grid'),
  new Option('--grid <name=v,v>', 'Try every combination of these values instead. Repeatable.').argParser(parseGrid),
  new Option('--refine', 'Then try a finer grid around the best.'),
  new Option('--all-folds', 'Score every candidate on every fold. Otherwise a long search drops clear losers early.'),
  new Option('--one-se', 'Take the simplest candidate within one standard error of the best.'),
  new Option(
    '--metric <name>',
    `The score to choose by: ${listOf(metricsFor('classification'), 'or')} for classes; ` +
      `${listOf(metricsFor('regression'), 'or')} for regression; under Poisson also deviance or deviance-explained (default: auc, rmse or deviance).`,
  ),
];

export const tune = () =>
  dataCommand({
    name: 'tune',
    description: 'Search the unset settings by cross-validation, refit the best, and test it once.',
    settings: experimentSchema,
    options: [...outOptions(), ...options().map((option) => option.helpGroup('The search:'))],
    async run(invocation) {
      const { fileName, job } = invocation;
      const experiment = await experimentOf(invocation);
      const { metric, candidates, grid, allFolds, refine, oneSe } = invocation.options as TuneOptions;
      const first = await job('tune', { experiment, metric, candidates, grid, allFolds });
      const search =
        refine && first.refinement
          ? await job('tune', { experiment, metric, allFolds, grid: first.refinement, earlier: first.candidates })
          : first;
      const taken = oneSe ? search.simplest : search.best;
      if (!taken) throw new InputError('No candidate could be scored; choose fewer folds or another metric.');
      const tuned = { ...untuned(experiment), ...takePatch(search, taken, oneSe ? 'one-se' : 'best') };
      const refit = await job('train', { experiment: tuned });
      return withSaving(invocation, tuned, {
        result: { ...search, tuning: tuned.tuning, ...refit },
        notices: refit.notices,
        ignored: [
          ...ignoredIn(experiment, refit.task),
          ['refine', !first.refinement && 'here, where no finer grid holds anything new'],
        ],
        settings: experiment,
        found: tuned,
        readable: () => describe(fileName, untuned(experiment), search, taken, refit),
      });
    },
  });
