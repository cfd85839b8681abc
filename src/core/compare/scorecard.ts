import type { Interval } from '../evaluate/certainty';
import { formatMetric, type Metrics, metricValue } from '../evaluate/metrics';
import type { RowSet } from '../evaluate/row-sets';
import { formatRange, headlineMetric, metricInSentence, ROW_SET_NAMES } from '../evaluate/score-words';
import type { Verdict } from '../evaluate/verdict';
import type { Experiment } from '../experiment';
import { hasManyTrees, KINDS, treeUnit } from '../kinds';
import type { ModelSettings } from '../model/model';
import { plural } from '../words';

/** Hashes that tell whether two models were scored on the same thing. */
export interface Identity {
  /** The hash of every cell of the data file, as it was read. */
  data: string;
  /** The hash of the set of scored rows. */
  rows: string;
}

/** What the lists and comparisons need to know about a run or a saved model, as a few kilobytes of plain JSON. */
export interface Scorecard {
  experiment: Experiment;
  task: 'classification' | 'regression';
  target: string;
  classes: string[];
  positive: string | null;
  features: string[];
  settings: ModelSettings;
  size: { depth: number; leaves: number };
  /** The rows that the headline score is from. `curves` and `spread` use the test rows if there are any. */
  rowSet: RowSet;
  metrics: Metrics;
  baseline: Metrics;
  /** The headline score's confidence interval, in a small study. */
  interval?: Interval | null;
  verdict?: Verdict['code'];
  /** ROC curves of the positive class, or of the largest classes against the rest. */
  curves: { label: string; auc: number; points: [falseRate: number, trueRate: number][] }[];
  /** A regression's residuals at `SPREAD_SHARES`. */
  spread: number[] | null;
  /** Null for a saved model that does not record it. */
  identity: Identity | null;
  /** The version of the file that a run read. While it is current, the cells need not be compared. */
  sourceVersion?: string;
}

/** One side of a comparison. */
export interface Contender {
  name: string;
  dataName: string;
  card: Scorecard;
}

function scoreInWords({ metrics, verdict }: Scorecard, rows: string): string {
  const name = headlineMetric(metrics);
  const words = [formatMetric(name, metricValue(metrics, name)), rows, metricInSentence(name)];
  return (verdict === 'suspect' ? 'suspect: ' : '') + words.filter(Boolean).join(' ');
}

/** Such as "96.5% test accuracy". The figure comes first, since a narrow list cuts off the end. */
export function headline(card: Scorecard): string {
  const range = card.interval ? ` (${formatRange(headlineMetric(card.metrics), card.interval)})` : '';
  return scoreInWords(card, ROW_SET_NAMES[card.rowSet]) + range;
}

const SHORT_ROW_SET_NAMES = { ...ROW_SET_NAMES, test: '', crossValidated: 'CV', outOfBag: 'OOB' };

/** The headline as it fits a side bar. Rows are named only where they are not the usual test rows. */
export const shortHeadline = (card: Scorecard): string => scoreInWords(card, SHORT_ROW_SET_NAMES[card.rowSet]);

export const modelInWords = ({ settings, size }: Scorecard): string =>
  `${KINDS[settings.kind].label} ${KINDS[settings.kind].hasRounds ? 'in' : 'of'} ` +
  (hasManyTrees(settings.kind) ? plural(settings.trees, treeUnit(settings.kind)) : `depth ${size.depth}`);
