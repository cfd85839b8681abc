import { formatMetric, metricInfo } from '../evaluate/metrics';
import { hasManyTrees, KINDS, type ModelKind, treeUnit } from '../kinds';
import { formatDecimal } from '../numbers';
import type { KindScore, KindScores } from '../train/best-kind';
import { plural } from '../words';

export interface ComparedKind extends KindScore {
  trees: number;
  leaves: number;
  seconds: number;
}

export interface KindComparison extends KindScores {
  /** The kinds of model that have finished. */
  kinds: ComparedKind[];
  /** Null until every kind has finished. */
  best: ModelKind | null;
}

export const scoreCell = ({ score, error }: KindScore): string =>
  `${formatDecimal(score)}${error === null ? '' : ` ± ${formatDecimal(error)}`}`;

export const sizeCell = ({ kind, trees, leaves }: ComparedKind): string =>
  hasManyTrees(kind) ? plural(trees, treeUnit(kind)) : plural(leaves, 'leaf', 'leaves');

export const timeCell = ({ seconds }: ComparedKind): string => `${formatDecimal(Math.max(0.1, seconds), 1)} s`;

export const scoreMeaning = ({ metric, rows, baselineLoss }: KindComparison): string =>
  `The score is the share of the baseline's error (${metricInfo[metric].label} ${formatMetric(metric, baselineLoss)}) ` +
  `that a model removes on ${plural(rows, 'held-out training row')}: 1 is perfect. Test rows were not used.`;

/** Which model won, and what a readable tree would cost. */
export function choiceSentence({ kinds, best }: KindComparison): string {
  const winner = kinds.find(({ kind }) => kind === best);
  const tree = kinds.find(({ kind }) => !hasManyTrees(kind));
  if (!winner || !tree) return '';
  const name = KINDS[winner.kind].name;
  if (winner.score <= (winner.error ?? 0)) return `No model clearly beats the baseline; the ${name} is taken.`;
  if (winner === tree) return `The ${name} is best, so nothing is lost by taking a single tree.`;
  const cost = winner.score - tree.score;
  const amount = cost < 0.0005 ? 'less than 0.001' : formatDecimal(cost);
  const doubt = cost <= 2 * (tree.gapError ?? 0) ? ', which may be chance' : '';
  return `The ${name} is best; a single tree of ${sizeCell(tree)} would cost ${amount} in score${doubt}.`;
}
