import assert from 'node:assert/strict';
import { calibrate, predictionInterval } from '../../../src/core/store/prediction-interval';
import { randomStream } from '../../support/random-table';

const predictingZero = (y) => ({ y: Float64Array.from(y), predictions: new Float64Array(y.length) });

describe('prediction intervals', () => {
  it('take the conformal ranks, and leave out a level that has too few rows', () => {
    const residuals = Array.from({ length: 19 }, (_, i) => i - 7);
    const { levels } = calibrate('outOfBag', predictingZero(residuals), predictingZero([-8, -7, 10, 11]));
    assert.deepEqual(levels, [
      { level: 0.8, below: [6], above: [10], coverage: 0.25 },
      { level: 0.9, below: [7], above: [11], coverage: 0.75 },
    ]);
    assert.equal(calibrate('outOfBag', predictingZero(residuals.slice(0, 8)), null), null);
  });

  it('skip rows without a prediction, and keep equal predictions in one band', () => {
    const heldOut = predictingZero(Array.from({ length: 1000 }, (_, i) => i));
    heldOut.predictions.fill(NaN, 900);
    const { rows, edges, levels } = calibrate('outOfBag', heldOut, null);
    assert.deepEqual([rows, edges, levels[0].above, levels[0].coverage], [900, [], [810], null]);
  });

  it('widen with the noise and cover their share of new rows', () => {
    const random = randomStream(1);
    const sample = () => {
      const predictions = Float64Array.from({ length: 8000 }, () => 1 + 9 * random());
      return { predictions, y: predictions.map((value) => value * (0.5 + random())) };
    };
    const intervals = calibrate('crossValidated', sample(), sample());
    assert.equal(intervals.levels.length, 3);
    for (const { level, coverage } of intervals.levels) assert.ok(Math.abs(coverage - level) < 0.02);
    for (const prediction of [2.7, 9.4]) {
      const [low, high] = predictionInterval(intervals, intervals.levels[0], prediction);
      assert.ok(Math.abs((high - low) / prediction - 0.8) < 0.08);
    }
  });
});
