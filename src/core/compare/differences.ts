import { metricInfo, type MetricName, metricValue } from '../evaluate/metrics';
import { ROW_SET_NAMES, ruleInWords } from '../evaluate/score-words';
import { thresholdChoiceInForce } from '../evaluate/threshold-choice';
import { type Experiment, experimentSchema } from '../experiment';
import { formatCount, formatExact } from '../numbers';
import { settingName } from '../setting-names';
import { notationOf } from '../table/notation';
import { listOf, plural, quoted } from '../words';
import type { Contender, Scorecard } from './scorecard';

const vary = (values: unknown[]): boolean => new Set(values.map((value) => JSON.stringify(value))).size > 1;
const distinct = (texts: string[]): string[] => [...new Set(texts)];

/** Names a class by its original labels, so that renaming it does not count as a difference. */
function sourceName(name: string, card: Scorecard): string {
  const { experiment, positive } = card;
  const sources = experiment.rename.filter(({ to }) => to === name).map(({ from }) => from);
  if (sources.length > 0) return sources.toSorted().join(', ');
  return positive !== null && name === `not ${positive}` ? `not ${sourceName(positive, card)}` : name;
}

function targetWarning(cards: Scorecard[]): string | null {
  const targets = distinct(cards.map(({ target }) => target));
  const outcome = 'so their scores measure different things.';
  if (targets.length > 1) return `These models predict different columns (${listOf(targets.map(quoted))}), ${outcome}`;
  if (vary(cards.map(({ task }) => task))) return `Some of these models predict a class and some a number, ${outcome}`;
  if (vary(cards.map((card) => card.classes.map((name) => sourceName(name, card)).sort())))
    return `These models predict different classes, ${outcome}`;
  return vary(cards.map((card) => card.positive && sourceName(card.positive, card)))
    ? 'The positive class differs, so precision, sensitivity, specificity and F1 are about different classes.'
    : null;
}

function dataWarning(contenders: Contender[]): string | null {
  if (!vary(contenders.flatMap(({ card }) => card.identity?.data ?? []))) return null;
  const names = distinct(contenders.map(({ dataName }) => dataName)).map(quoted);
  const cause = names.length > 1 ? `(${listOf(names)})` : `(${names[0]} has changed, or is read in another way)`;
  return `The data differs ${cause}, so a better score need not mean a better model.`;
}

function rowsWarning(contenders: Contender[]): string | null {
  const cards = contenders.map(({ card }) => card);
  const sets = distinct(cards.map(({ rowSet }) => ROW_SET_NAMES[rowSet]));
  const outcome = 'so part of any difference is due to the rows; use the same split and seed to compare fairly.';
  if (sets.length > 1) return `The test rows differ: these are ${listOf(sets)} scores, ${outcome}`;
  if (vary(cards.flatMap(({ identity }) => identity?.rows ?? [])) || vary(cards.map(({ metrics }) => metrics.rows))) {
    return `The ${sets[0]} rows differ, ${outcome}`;
  }
  const unknown = contenders.filter(({ card }) => !card.identity).map(({ name }) => quoted(name));
  return unknown.length > 0 ? `There is no record of the rows behind ${listOf(unknown)}, so they may differ.` : null;
}

/** The reasons why these models' scores are not directly comparable. Empty if they are. */
export function comparisonWarnings(contenders: Contender[]): string[] {
  const cards = contenders.map(({ card }) => card);
  const flattered = contenders.filter(({ card }) => card.rowSet === 'train').map(({ name }) => quoted(name));
  return [
    targetWarning(cards),
    dataWarning(contenders),
    rowsWarning(contenders),
    flattered.length > 0
      ? `No rows were held out for ${listOf(flattered)}, and training scores are too optimistic.`
      : null,
  ].filter((warning) => warning !== null);
}

/** Whether each card has the best value of a measure. None has if all are equal. */
export function bestAt(cards: Scorecard[], name: MetricName): boolean[] {
  const values = cards.map(({ metrics }) => metricValue(metrics, name));
  const known = values.filter((value) => value !== null);
  const best = metricInfo[name].higherIsBetter ? Math.max(...known) : Math.min(...known);
  return values.map((value) => value === best && vary(known));
}

function editInWords({ path, column, threshold, levels }: Experiment['edits'][number]): string {
  const cut =
    threshold === undefined
      ? levels
        ? ` in ${listOf(levels, 'or')}`
        : ''
      : ` at ${formatExact(notationOf({ name: column ?? '', values: [Math.round(threshold)] }), threshold)}`;
  return `${path || 'root'}: ${column === undefined ? 'pruned' : column + cut}`;
}

function settingInWords(key: keyof Experiment, { experiment, settings }: Scorecard): string {
  const list = (items: string[]) => items.join('; ') || 'none';
  if (key === 'edits') return list(experiment.edits.map(editInWords));
  if (key === 'rename') return list(experiment.rename.map(({ from, to }) => `${from} → ${to}`));
  if (key === 'columns') {
    return list(experiment.columns.map(({ name, ...how }) => `${name}: ${Object.values(how).join(', ')}`));
  }
  if (key === 'tuning') {
    const { tuning } = experiment;
    return tuning ? `${plural(tuning.candidates, 'candidate')} by ${tuning.metric}` : 'none';
  }
  if (key === 'thresholdChoice') {
    const choice = thresholdChoiceInForce(experiment);
    return choice ? ruleInWords(choice.rule, choice.aims) : 'none';
  }
  if (key === 'topColumns') {
    const { topColumns } = experiment;
    return topColumns ? `${formatCount(topColumns.kept.length)} of ${formatCount(topColumns.of)}` : 'none';
  }
  const value = experiment[key];
  if (Array.isArray(value)) return list(value.toSorted());
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (value !== undefined && !(key === 'maxDepth' && value === 'auto')) return value === '\t' ? 'tab' : String(value);
  if (!(key in settings)) return 'default';
  const taken = settings[key as keyof typeof settings] ?? 'none';
  return `${typeof taken === 'number' ? formatCount(taken) : String(taken)} (automatic)`;
}

interface DifferingSetting {
  name: string;
  description?: string;
  /** One for each card. */
  values: string[];
}

/** The settings that differ between the cards, including automatic ones that resolved differently. */
export function differingSettings(cards: Scorecard[]): DifferingSetting[] {
  const settings = (Object.keys(experimentSchema.shape) as (keyof Experiment)[]).map((key) => ({
    name: settingName(key).replaceAll('-', ' '),
    description: experimentSchema.shape[key].description,
    values: cards.map((card) => settingInWords(key, card)),
  }));
  const isShared = (column: string) => cards.every(({ features }) => features.includes(column));
  const further = cards.map(({ features }) =>
    listOf(
      features.filter((column) => !isShared(column)),
      'and',
      8,
    ),
  );
  const columns = {
    name: 'further columns',
    description: 'The columns that a model uses beyond those that all of them use.',
    values: further.map((names) => names || 'none'),
  };
  return [...settings, columns].filter(({ values }) => vary(values));
}
