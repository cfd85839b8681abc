import { computeMetrics, formatMetric, metricInfo, type Metrics, metricValue } from '../evaluate/metrics';
import { outputsPerRow, type Predictions } from '../model/ensemble';
import type { Model } from '../model/model';
import { positionsWhere, valuesAt } from '../table/cells';
import { plural } from '../words';
import { SCORED_AS, type ScoredAs } from './added-cells';

/** A file's rows: the truth (NaN where unknown), the predictions and the index of each one's `SCORED_AS`. */
interface Judged {
  y: Float64Array;
  /** Rows whose weight is 0 are not scored. */
  weights?: Float64Array;
  predictions: Predictions;
  marks: Uint8Array | null;
  /** Rows whose exposure is 0 are not scored. */
  exposure?: Float32Array | Float64Array;
}

export interface FileScore {
  scoredAs: ScoredAs;
  rows: number;
  metrics: Metrics;
  /** Such as "On 86 test rows: Accuracy 97.7%, AUC 0.998." */
  sentence: string;
}

/** Scores each `SCORED_AS` group separately. Fitted rows are not scored, since the model trained on them. */
export function fileScores({ target, decision }: Model, all: Judged): FileScore[] {
  const stride = outputsPerRow(target.classes.length);
  return SCORED_AS.flatMap((scoredAs, mark) => {
    const scored = positionsWhere(
      all.y.length,
      (row) =>
        (all.marks?.[row] ?? 0) === mark &&
        !Number.isNaN(all.y[row]) &&
        all.exposure?.[row] !== 0 &&
        all.weights?.[row] !== 0,
    );
    const rows = scored.length;
    if (rows === 0 || scoredAs === 'fitted') return [];
    const y = valuesAt(all.y, scored);
    const predictions = new Float64Array(rows * stride).map(
      (_, at) => all.predictions[scored[Math.floor(at / stride)] * stride + (at % stride)],
    );
    const exposure = all.exposure && Float64Array.from(valuesAt(all.exposure, scored));
    const weights = all.weights && valuesAt(all.weights, scored);
    const metrics = computeMetrics({ target, decision, y, weights, exposure, predictions });
    return [{ scoredAs, rows, metrics, sentence: scoreSentence(scoredAs, rows, metrics) }];
  });
}

function scoreSentence(scoredAs: ScoredAs, rows: number, metrics: Metrics): string {
  const names =
    'accuracy' in metrics
      ? (['accuracy', 'auc'] as const)
      : (['rmse', 'deviance' in metrics ? 'deviance-explained' : 'r2'] as const);
  const figures = names.flatMap((name) => {
    const value = metricValue(metrics, name);
    return value === null ? [] : [`${metricInfo[name].label} ${formatMetric(name, value)}`];
  });
  return `On ${plural(rows, `${scoredAs} row`)}: ${figures.join(', ')}.`;
}
