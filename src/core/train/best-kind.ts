import { baselineBeside } from '../evaluate/baseline';
import { type MetricName, scoreBy } from '../evaluate/metrics';
import type { Scored } from '../evaluate/scored';
import type { ModelKind } from '../kinds';
import { outputsPerRow, type Predictions } from '../model/ensemble';
import { foldPositions, foldsFor } from '../prepare/split/folds';
import { meanWithError } from './cross-validation';
import { lossFor } from './depth-choice';
import type { Run } from './run';

/** A trained model, and its predictions of training rows that it did not learn from. */
export interface Contender {
  run: Run;
  heldOut: Predictions;
}

export interface KindScore {
  kind: ModelKind;
  /** The share of the baseline's loss that the model removes: 0 is no better than the baseline, and 1 is perfect. */
  score: number;
  /** The standard error of that score. */
  error: number | null;
  loss: number;
  /** The standard error of its gap to the best score. It is a paired comparison, on the same rows. */
  gapError: number | null;
}

export interface KindScores {
  metric: MetricName;
  /** The training rows that every model predicted. */
  rows: number;
  baselineLoss: number;
  kinds: KindScore[];
}

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
const weightAt = ({ weights }: Scored, rows: Uint32Array): number =>
  rows.reduce((total, row) => total + (weights?.[row] ?? 1), 0);

function lossAt(metric: MetricName, scored: Scored, rows: Uint32Array): number {
  const width = outputsPerRow(scored.target.classes.length);
  const predictions = new Float64Array(scored.predictions.length).fill(NaN);
  for (const row of rows) predictions.set(scored.predictions.subarray(row * width, (row + 1) * width), row * width);
  return scoreBy(metric, { ...scored, predictions }) ?? 0;
}

/** Scores every model on the same rows. Standard errors come from the folds, which respect groups and time. */
export function scoreKinds(contenders: Contender[]): KindScores {
  const { experiment, problem } = contenders[0].run;
  const metric = lossFor(problem.target);
  const width = outputsPerRow(problem.target.classes.length);
  const isPredicted = (row: number) => contenders.every(({ heldOut }) => !Number.isNaN(heldOut[row * width]));
  const folds = foldsFor(experiment, problem);
  const parts = Array.from({ length: folds.count }, (_, fold) =>
    foldPositions(folds, fold).heldOut.filter(isPredicted),
  ).filter((rows) => rows.length > 0);

  const scored = contenders.map(({ run, heldOut }) => run.scored(run.heldOut, heldOut));
  const weights = parts.map((rows) => weightAt(scored[0], rows));
  /** What each fold adds to the mean loss. */
  const shares = (one: Scored) => parts.map((rows, fold) => (lossAt(metric, one, rows) * weights[fold]) / sum(weights));
  const baseline = shares(baselineBeside(problem, scored[0]));
  const baselineLoss = sum(baseline);
  const relative = (own: number[]) => (baselineLoss > 0 ? sum(own) / baselineLoss : 1);
  // This is the usual standard error of a ratio of two sums.
  const errorOf = (own: number[]) =>
    baselineLoss > 0
      ? meanWithError(own.map((share, fold) => ((share - relative(own) * baseline[fold]) * own.length) / baselineLoss))
          .error
      : null;

  const losses = scored.map(shares);
  const least = losses.reduce((best, own) => (sum(own) < sum(best) ? own : best));
  return {
    metric,
    rows: sum(parts.map((rows) => rows.length)),
    baselineLoss,
    kinds: losses.map((own, index) => ({
      kind: contenders[index].run.settings.kind,
      score: 1 - relative(own),
      error: errorOf(own),
      loss: sum(own),
      gapError: errorOf(own.map((share, fold) => share - least[fold])),
    })),
  };
}

/** Picks the highest score. A tie goes to the first kind, which is the simplest. */
export const bestOf = <Row extends KindScore>(kinds: Row[]): Row =>
  kinds.reduce((best, row) => (row.score > best.score ? row : best));
