import assert from 'node:assert/strict';
import fc from 'fast-check';
import { aucVariance } from '../../../src/core/evaluate/auc-variance';
import { binomialTail, exactInterval } from '../../../src/core/evaluate/binomial';
import { certainMetrics } from '../../../src/core/evaluate/certainty';
import { aucBand, certaintySentences, chosenSentence } from '../../../src/core/evaluate/score-words';
import recorded from '../../fixtures/certainty.json' with { type: 'json' };
import { assertClose, binary, classRows, scoredOf } from '../../support/scored';

const sum = (values) => values.reduce((total, value) => total + value, 0);
const mean = (values) => sum(values) / values.length;
const varianceOfMean = (values) =>
  sum(values.map((value) => (value - mean(values)) ** 2)) / values.length / (values.length - 1);

describe('the certainty of a score', () => {
  it('holds on a worked matrix: TP 4, FP 1, FN 2, TN 5', () => {
    const metrics = certainMetrics(binary([1, 1, 1, 1, 0, 1, 1, 0, 0, 0, 0, 0], [1, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0]));
    const expected = { accuracy: 0.75, precision: 0.8, sensitivity: 0.667, specificity: 0.833, f1: 0.727, kappa: 0.5 };
    for (const [name, value] of Object.entries(expected)) assert.equal(Number(metrics[name].toFixed(3)), value, name);
    assert.equal(
      certaintySentences(metrics)[0],
      'Accuracy is 75.0% (95% interval 42.8% to 94.5%), not clearly above the no-information rate of 50.0% (p = 0.073).',
    );
  });

  it('says so where accuracy is below the no-information rate', () => {
    const metrics = certainMetrics(binary([1, 0, 0, 0], [1, 1, 1, 0]));
    assert.match(certaintySentences(metrics)[0], /^Accuracy is 50\.0% .*, below the no-information rate of 75\.0%/);
  });

  it("equals R's binom.test", () => {
    for (const { right, rows, rate, interval, pValue } of recorded.tests) {
      const ours = [...exactInterval(right, rows), binomialTail(right, rows, rate)];
      [...interval, pValue].forEach((value, at) =>
        assert.ok(Math.abs(ours[at] - value) <= 1e-8 * value, `${ours[at]} ≠ ${value}`),
      );
    }
  });

  it("goes with yardstick's scores", () => {
    for (const fixture of recorded.scores) {
      const metrics = certainMetrics(scoredOf({ ...fixture, positive: 0 }));
      for (const [name, value] of Object.entries(fixture.scores)) assertClose(metrics[name], value, name);
    }
  });

  it("has DeLong's variance, as comparing every pair of rows gives it", () => {
    const property = fc.property(classRows, ({ rows, scored }) => {
      const groups = scored.target.classes
        .map((_, own) => rows.filter(({ actual }) => actual === own))
        .filter((group) => group.length > 0);
      if (groups.length < 2 || groups.some((group) => group.length === 1))
        return assert.equal(aucVariance(scored), null);
      const wins = (a, b) => (Math.sign(a.probabilities[a.actual] - b.probabilities[a.actual]) + 1) / 2;
      const kernel = (a, b) => {
        if (scored.target.positive === null) return (wins(a, b) + wins(b, a)) / (groups.length * (groups.length - 1));
        return a.actual === 1 ? wins(a, b) : wins(b, a);
      };
      const share = (row, own) =>
        sum(groups.filter((group) => group !== own).map((group) => mean(group.map((other) => kernel(row, other)))));
      assertClose(aucVariance(scored), sum(groups.map((own) => varianceOfMean(own.map((row) => share(row, own))))));
    });
    fc.assert(property, { seed: 3, numRuns: 300 });
  });

  it('gives an AUC interval for three classes that covers the truth about 95 times in 100', () => {
    const votes = fc.sample(fc.noBias(fc.integer({ min: 1, max: 1e6 })), { seed: 4, numRuns: 400 * 270 });
    const y = Array.from({ length: 90 }, (_, row) => [0, 0, 0, 1, 1, 2][row % 6]);
    const covers = Array.from({ length: 400 }, () => {
      const predictions = y.map(() => votes.splice(-3)).map((counts) => counts.map((count) => count / sum(counts)));
      const [low, high] = certainMetrics(scoredOf({ classes: 3, y, predictions })).aucInterval;
      return Number(low < 0.5 && high > 0.5);
    });
    assert.ok(Math.abs(mean(covers) - 0.95) < 0.03, `${mean(covers)}`);
  });

  it('claims no AUC interval where the ranking is perfect or flat', () => {
    for (const chances of [
      [0.1, 0.2, 0.8, 0.9],
      [0.5, 0.5, 0.5, 0.5],
    ])
      assert.equal(certainMetrics(binary([0, 0, 1, 1], chances)).aucInterval, null);
  });
});

describe('scores in words', () => {
  it('put each limit of a band of AUC in the lower band', () => {
    const bands = [0.5, 0.7, 0.8, 0.9, 0.901].map((auc) => aucBand(auc).split(' ')[0]);
    assert.deepEqual(bands, ['no', 'poor', 'acceptable', 'excellent', 'outstanding']);
  });

  it('name only the settings that a pilot chose', () => {
    assert.equal(chosenSentence({}), null);
    assert.match(
      chosenSentence({ maxFeatures: 1, splitter: 'random' }),
      /chose 1 feature per split and random thresholds\.$/,
    );
  });
});
