import assert from 'node:assert/strict';
import fc from 'fast-check';
import { confusionMatrix } from '../../../src/core/evaluate/confusion';
import { evaluateClasses } from '../../../src/core/evaluate/evaluation';
import { rocCurve } from '../../../src/core/evaluate/roc';
import { suggestThresholds, decisionThreshold } from '../../../src/core/evaluate/threshold-choice';
import { calibrationChart, gainsChart, precisionChart } from '../../../webview/tabs/evaluate/class-curves';
import { rocChart } from '../../../webview/tabs/evaluate/roc-chart';
import fromR from '../../fixtures/certainty.json' with { type: 'json' };
import recorded from '../../fixtures/metrics.json' with { type: 'json' };
import { renderChart, theme } from '../../support/render-chart';
import { assertClose, binary, scoredOf } from '../../support/scored';
import { scoreBy } from '../../../src/core/evaluate/metrics';

const assertAllClose = (actual, expected) => {
  assert.equal(actual.length, expected.length);
  expected.flat().forEach((value, at) => assertClose(actual.flat()[at], value));
};
const drawn = (chart, evaluation) => renderChart(chart(evaluation, evaluation.curves[0], { theme, width: 400 }));

const twoClasses = fc
  .array(fc.tuple(fc.nat(1), fc.nat(40)), { minLength: 2, maxLength: 40 })
  .filter((rows) => new Set(rows.map(([actual]) => actual)).size === 2)
  .map((rows) =>
    binary(
      rows.map(([actual]) => actual),
      rows.map(([, votes]) => votes / 40),
    ),
  );

function picksAt(scored, threshold) {
  const matrix = confusionMatrix({ ...scored, decision: { classWeights: null, threshold } });
  return [matrix[1][1], matrix[0][1]];
}

describe('the curves of a class', () => {
  it("equal scikit-learn's precision, recall and calibration", () => {
    for (const fixture of recorded.classification) {
      const { curves, average } = evaluateClasses(scoredOf(fixture));
      assertClose(average.auc, fixture.aucAgainstRest);
      const areas = curves.map(({ classIndex }) => fixture.curves[classIndex].averagePrecision);
      const { positive } = scoredOf(fixture).target;
      assertClose(
        scoreBy('average-precision', scoredOf(fixture)),
        positive === null ? areas.reduce((a, b) => a + b) / areas.length : fixture.curves[positive].averagePrecision,
      );
      for (const { classIndex, averagePrecision, precisionPoints, calibration } of curves) {
        const expected = fixture.curves[classIndex];
        const rises = expected.precisionPoints.filter(([recall], at, all) => recall > (all[at + 1]?.[0] ?? 0));
        assertClose(averagePrecision, expected.averagePrecision);
        assertAllClose(precisionPoints, rises.toReversed());
        assertAllClose(
          calibration.map(({ predicted, observed }) => [predicted, observed]),
          expected.calibration,
        );
      }
    }
  });

  it("draw gains through yardstick's points", async () => {
    for (const fixture of fromR.scores) {
      const chart = await drawn(gainsChart, evaluateClasses(scoredOf({ ...fixture, positive: 0 })));
      const points = chart.marks('symbol').filter(({ datum }) => datum.classIndex === 0);
      assert.ok(points.length > 2);
      for (const { datum } of points)
        assert.ok(fixture.gains.some(([x, y]) => Math.hypot(x - datum.x, y - datum.y) < 1e-9));
    }
  });

  it('are drawn with the names of classes as text', async () => {
    const evaluation = evaluateClasses(
      scoredOf({ ...recorded.classification[3], classes: ['<b>', '__proto__', "a'.b"] }),
    );
    for (const chart of [precisionChart, calibrationChart, gainsChart]) {
      const names = (await drawn(chart, evaluation)).texts('legend-label').map((label) => label.split(' ')[0]);
      assert.deepEqual(names, evaluation.classes);
    }
  });

  it('mark the threshold on the ROC curve', async () => {
    const { tooltips } = await drawn(
      rocChart,
      evaluateClasses(binary([1, 1, 0, 0, 0, 0], [0.9, 0.4, 0.6, 0.3, 0.2, 0.1])),
    );
    const { lines } = tooltips.find(({ heading }) => heading === 'At the threshold');
    assert.deepEqual(
      lines.map(([, value]) => value),
      ['over 0.5', '50.0%', '25.0%'],
    );
  });
});

describe('a threshold', () => {
  it('picks at each step of the slider what the model would', () => {
    const property = fc.property(twoClasses, (scored) => {
      evaluateClasses(scored).threshold.picks.forEach((picks, step) =>
        assert.deepEqual(picks, picksAt(scored, step / 100)),
      );
    });
    fc.assert(property, { seed: 5 });
  });

  it('is suggested where no other does better, with the counts that it gives', () => {
    const property = fc.property(twoClasses, fc.integer({ min: 1, max: 100 }), (scored, top) => {
      const curve = rocCurve(scored, 1);
      const merits = {
        f1: ([found, wrong]) => (2 * found) / (2 * found + wrong + (curve.positives - found)),
        youden: ([found, wrong]) => found / curve.positives - wrong / curve.negatives,
        cost: ([found, wrong]) => -(5 * (curve.positives - found) + 2 * wrong),
        top: ([found, wrong]) => -Math.abs((found + wrong) / scored.y.length - top / 100),
      };
      const all = Array.from({ length: 41 }, (_, votes) => picksAt(scored, votes / 40));
      for (const { rule, threshold, found, wrong, cost } of suggestThresholds(curve, {
        missCost: 5,
        falseAlarmCost: 2,
        top,
      })) {
        assert.deepEqual(picksAt(scored, threshold), [found, wrong]);
        assertClose(cost, -merits.cost([found, wrong]) / scored.y.length);
        assertClose(merits[rule]([found, wrong]), Math.max(...all.map(merits[rule])), rule);
      }
    });
    fc.assert(property, { seed: 6, numRuns: 200 });
  });

  it('follows balanced weights where none is set', () => {
    assert.equal(decisionThreshold({ threshold: null, classWeights: [1, 3] }, 1), 0.25);
  });
});
