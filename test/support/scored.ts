import assert from 'node:assert/strict';
import fc from 'fast-check';

const decision = { classWeights: null, threshold: null };

/** Predictions beside the truth. `classes` is their names, or how many there are; none for regression. */
export function scoredOf({ y, predictions, classes = 0, positive = undefined, name = 'y' }) {
  const names = Array.isArray(classes) ? classes : Array.from({ length: classes }, (_, index) => `class ${index}`);
  const task = names.length > 0 ? 'classification' : 'regression';
  return {
    target: { name, task, classes: names, positive: names.length === 2 ? (positive ?? 1) : null },
    decision,
    y: Float64Array.from(y),
    predictions: Float64Array.from(predictions.flat()),
  };
}

/** Two classes, from the probability of the second. */
export const binary = (y, chances) =>
  scoredOf({ classes: 2, y, predictions: chances.map((chance) => [1 - chance, chance]) });

/** Rows of `{ actual, probabilities }` with ties, zeros, absent classes and rows that were not predicted. */
export const classRows = fc
  .tuple(fc.integer({ min: 2, max: 5 }), fc.constantFrom(1, 3, 1000))
  .chain(([classes, max]) => {
    const votes = fc.array(fc.nat({ max }), { minLength: classes, maxLength: classes });
    const shares = votes.map((counts) => counts.map((count) => count / counts.reduce((sum, each) => sum + each)));
    const row = fc.record({ actual: fc.nat({ max: classes - 1 }), probabilities: shares });
    return fc.array(row, { maxLength: 60, size: 'max' }).map((rows) => ({
      rows: rows.filter(({ probabilities }) => !Number.isNaN(probabilities[0])),
      scored: scoredOf({ classes, y: rows.map((r) => r.actual), predictions: rows.map((r) => r.probabilities) }),
    }));
  });

export function assertClose(actual, expected, what = 'value') {
  if (actual === null || expected === null) return assert.equal(actual, expected, what);
  assert.ok(Math.abs(actual - expected) <= 1e-11 * Math.max(1, Math.abs(expected)), `${what}: ${actual} ≠ ${expected}`);
}
