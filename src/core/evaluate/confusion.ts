import { decideClass } from '../model/model';
import { countingWeights, type Scored } from './scored';

/** Counts of rows: `matrix[actual][predicted]`. */
export type ConfusionMatrix = number[][];

export interface Mistake {
  actual: number;
  predicted: number;
  count: number;
}

export function confusionMatrix(scored: Scored): ConfusionMatrix {
  const { target, decision, y, predictions } = scored;
  const weights = countingWeights(scored);
  const width = target.classes.length;
  const matrix = target.classes.map(() => new Array<number>(width).fill(0));
  for (let row = 0; row < y.length; row++) {
    if (Number.isNaN(predictions[row * width])) continue;
    matrix[y[row]][decideClass(target, decision, predictions, row * width)] += weights ? weights[row] : 1;
  }
  return matrix;
}

/** The largest cells off the diagonal; equal ones in the order of the classes. */
export function commonestMistakes(matrix: ConfusionMatrix, most: number): Mistake[] {
  const mistakes: Mistake[] = [];
  matrix.forEach((counts, actual) =>
    counts.forEach((count, predicted) => {
      if (count > 0 && actual !== predicted) mistakes.push({ actual, predicted, count });
    }),
  );
  return mistakes.sort((a, b) => b.count - a.count).slice(0, most);
}
