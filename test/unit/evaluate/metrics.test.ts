import assert from 'node:assert/strict';
import fc from 'fast-check';
import { commonestMistakes, confusionMatrix } from '../../../src/core/evaluate/confusion';
import { checkMetric, computeMetrics, formatMetric, metricsFor, scoreBy } from '../../../src/core/evaluate/metrics';
import recorded from '../../fixtures/metrics.json' with { type: 'json' };
import { assertClose, binary, classRows, scoredOf } from '../../support/scored';

const mean = (values) => (values.length === 0 ? null : values.reduce((sum, value) => sum + value) / values.length);

/** Compares every row of one class with every row of another. */
function pairAuc(rows, own, other) {
  const scores = (actual) => rows.filter((row) => row.actual === actual).map((row) => row.probabilities[own]);
  return mean(scores(own).flatMap((a) => scores(other).map((b) => (Math.sign(a - b) + 1) / 2)));
}

describe('metrics', () => {
  for (const task of ['classification', 'regression']) {
    it(`equal scikit-learn's for ${task}`, () => {
      for (const fixture of recorded[task]) {
        const scored = scoredOf(fixture);
        // Average precision is recorded and checked with the curves.
        const names = metricsFor(task).filter((name) => name !== 'average-precision');
        for (const name of names) assertClose(scoreBy(name, scored), fixture.scores[name], name);
        for (const [name, value] of Object.entries(computeMetrics(scored))) {
          if (name in fixture.scores) assertClose(value, fixture.scores[name], name);
        }
      }
    });
  }

  it('give the AUC of comparing every pair of rows, over the classes that occur', () => {
    const property = fc.property(classRows, ({ rows, scored }) => {
      const classes = [...scored.target.classes.keys()];
      const pairs = classes.length === 2 ? [[1, 0]] : classes.flatMap((a) => classes.map((b) => [a, b]));
      const areas = pairs.filter(([a, b]) => a !== b).map(([a, b]) => pairAuc(rows, a, b));
      assertClose(scoreBy('auc', scored), mean(areas.filter((area) => area !== null)));
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it('skip rows that were not predicted', () => {
    const property = fc.property(classRows, ({ rows, scored }) => {
      const predictions = rows.map((row) => row.probabilities);
      const complete = scoredOf({ classes: scored.target.classes, y: rows.map((row) => row.actual), predictions });
      for (const name of metricsFor('classification')) assert.equal(scoreBy(name, scored), scoreBy(name, complete));
      assert.deepEqual(confusionMatrix(scored), confusionMatrix(complete));
      assert.equal(computeMetrics(scored).rows, rows.length);
    });
    fc.assert(property, { seed: 2 });
    const metrics = computeMetrics(scoredOf({ y: [100, 1, 5], predictions: [NaN, 3, 3] }));
    assert.deepEqual(metrics, { rows: 2, mse: 4, rmse: 2, mae: 2, r2: 0 });
  });

  it('are null where they are undefined', () => {
    for (const name of metricsFor('classification')) assert.equal(scoreBy(name, binary([], [])), null);
    for (const name of metricsFor('regression'))
      assert.equal(scoreBy(name, scoredOf({ y: [], predictions: [] })), null);
    assert.equal(scoreBy('auc', binary([1, 1], [0.2, 0.9])), null);
    assert.equal(scoreBy('r2', scoredOf({ y: [0.1, 0.1, 0.1], predictions: [0, 0.1, 0.2] })), null);
  });

  it("count the positive rows found under the model's threshold or class weights", () => {
    const scored = binary([1, 1, 1, 0], [0.9, 0.4, 0.2, 0.1]);
    const found = (decision) => computeMetrics({ ...scored, decision: { ...scored.decision, ...decision } }).found;
    assert.equal(computeMetrics(scored).positives, 3);
    assert.deepEqual([found({}), found({ threshold: 0.3 }), found({ classWeights: [1, 5] })], [1, 2, 3]);
  });

  it('are written without a sign on zero, and as a dash where undefined', () => {
    const written = [-0.0001, -0.25, null].map((value) => formatMetric('r2', value));
    assert.deepEqual(written, ['0.000', '-0.250', '–']);
  });

  it('are named in any letter case, and only for their own task', () => {
    assert.equal(checkMetric('AUC', 'classification'), 'auc');
    const message = 'There is no metric "auc" for regression; choose rmse, mae, mse or r2.';
    assert.throws(() => checkMetric('auc', 'regression'), { name: 'InputError', message });
    assert.throws(() => checkMetric('constructor', 'classification'), { name: 'InputError' });
  });
});

describe('the confusion matrix', () => {
  it("equals scikit-learn's", () => {
    for (const fixture of recorded.classification)
      assert.deepEqual(confusionMatrix(scoredOf(fixture)), fixture.confusion);
  });

  it('lists its largest mistakes first', () => {
    assert.deepEqual(
      commonestMistakes(
        [
          [9, 1, 0],
          [2, 9, 5],
          [0, 0, 9],
        ],
        2,
      ),
      [
        { actual: 1, predicted: 2, count: 5 },
        { actual: 1, predicted: 0, count: 2 },
      ],
    );
  });
});
