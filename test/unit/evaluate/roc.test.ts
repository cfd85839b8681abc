import assert from 'node:assert/strict';
import fc from 'fast-check';
import { rocArea, rocCurve, thinRoc } from '../../../src/core/evaluate/roc';
import recorded from '../../fixtures/metrics.json' with { type: 'json' };
import { assertClose, classRows, scoredOf } from '../../support/scored';

const ratesOf = (counts, total) => Array.from(counts, (count) => count / total);

function distanceToSegment([x, y], [x1, y1], [x2, y2]) {
  const along = ((x - x1) * (x2 - x1) + (y - y1) * (y2 - y1)) / ((x2 - x1) ** 2 + (y2 - y1) ** 2);
  const share = Math.max(0, Math.min(1, along));
  return Math.hypot(x - x1 - share * (x2 - x1), y - y1 - share * (y2 - y1));
}

describe('ROC curves', () => {
  it("have scikit-learn's points, thresholds and areas, ties included", () => {
    for (const fixture of recorded.classification) {
      fixture.curves.forEach((expected, classIndex) => {
        const curve = rocCurve(scoredOf(fixture), classIndex);
        assert.deepEqual(ratesOf(curve.falsePositives, curve.negatives), expected.falseRates);
        assert.deepEqual(ratesOf(curve.truePositives, curve.positives), expected.trueRates);
        assert.deepEqual([...curve.thresholds], [Infinity, ...expected.thresholds]);
        assertClose(rocArea(curve), expected.auc);
      });
    }
  });

  it('count the rows at or above each distinct probability', () => {
    const property = fc.property(classRows, ({ rows, scored }) => {
      const curve = rocCurve(scored, 0);
      const [own, others] = [rows.filter((row) => row.actual === 0), rows.filter((row) => row.actual !== 0)];
      if (own.length === 0 || others.length === 0) return assert.equal(curve, null);
      const thresholds = [Infinity, ...new Set(rows.map((row) => row.probabilities[0]))].sort((a, b) => b - a);
      const picked = (some) => thresholds.map((least) => some.filter((row) => row.probabilities[0] >= least).length);
      assert.deepEqual([...curve.thresholds], thresholds);
      assert.deepEqual([...curve.truePositives], picked(own));
      assert.deepEqual([...curve.falsePositives], picked(others));
    });
    fc.assert(property, { seed: 3 });
  });

  it('thin to a few points whose line passes within the tolerance of all the others', () => {
    const chances = Array.from({ length: 5000 }, (_, row) => row / 5000);
    const draws = fc.sample(fc.noBias(fc.nat({ max: 999 })), { seed: 4, numRuns: chances.length });
    const y = chances.map((chance, row) => (draws[row] < 1000 * chance ? 1 : 0));
    const curve = rocCurve(scoredOf({ classes: 2, y, predictions: chances.map((chance) => [1 - chance, chance]) }), 1);
    const thin = thinRoc(curve, 0.001);
    assert.ok(thin.length < 250, `${thin.length} points`);
    assert.deepEqual(
      [thin[0], thin.at(-1)],
      [
        [0, 0, null],
        [1, 1, 0],
      ],
    );
    curve.thresholds.forEach((_, index) => {
      const point = [curve.falsePositives[index] / curve.negatives, curve.truePositives[index] / curve.positives];
      assert.ok(thin.slice(1).some((end, start) => distanceToSegment(point, thin[start], end) <= 0.001));
    });
  });
});
