import { computeMetrics, formatMetric, metricInfo, type Metrics, metricValue } from '../evaluate/metrics';
import type { Model, Predictions } from '../learn/model';
import { outputsPerRow } from '../learn/staged-vote';
import { plural } from '../words';
import { SCORED_AS, type ScoredAs } from './added-cells';

/** Consecutive rows: the truth (NaN where unknown), the predictions and the index of each one's `SCORED_AS`. */
export interface Judged {
  y: Float64Array;
  predictions: Predictions;
  marks: Uint8Array;
}

export interface FileScore {
  scoredAs: ScoredAs;
  rows: number;
  metrics: Metrics;
  /** Such as "On 86 test rows: Accuracy 97.7%, AUC 0.998." */
  sentence: string;
}

/** Each kind of row is scored by itself, and fitted rows not at all. */
export function fileScores({ target, decision }: Model, parts: readonly Judged[]): FileScore[] {
  const stride = outputsPerRow(target.classes.length);
  return SCORED_AS.flatMap((scoredAs, mark) => {
    const counts = ({ y, marks }: Judged, row: number) => marks[row] === mark && !Number.isNaN(y[row]);
    let rows = 0;
    for (const part of parts) for (let row = 0; row < part.y.length; row++) rows += +counts(part, row);
    if (rows === 0 || scoredAs === 'fitted') return [];
    const [y, predictions] = [new Float64Array(rows), new Float64Array(rows * stride)];
    let at = 0;
    for (const part of parts) {
      for (let row = 0; row < part.y.length; row++) {
        if (!counts(part, row)) continue;
        for (let i = 0; i < stride; i++) predictions[at * stride + i] = part.predictions[row * stride + i];
        y[at++] = part.y[row];
      }
    }
    const metrics = computeMetrics({ target, decision, y, predictions });
    return [{ scoredAs, rows, metrics, sentence: scoreSentence(scoredAs, rows, metrics) }];
  });
}

function scoreSentence(scoredAs: ScoredAs, rows: number, metrics: Metrics): string {
  const names = 'accuracy' in metrics ? (['accuracy', 'auc'] as const) : (['rmse', 'r2'] as const);
  const figures = names.flatMap((name) => {
    const value = metricValue(metrics, name);
    return value === null ? [] : [`${metricInfo[name].label} ${formatMetric(name, value)}`];
  });
  return `On ${plural(rows, `${scoredAs} row`)}: ${figures.join(', ')}.`;
}
