import assert from 'node:assert/strict';
import { join } from 'node:path';
import { checkDescription } from '../../../src/core/model-file/description';
import { calibrate, intervalsOf, predictionInterval } from '../../../src/core/predict/prediction-interval';
import { openModel } from '../../../src/jobs/saved/model-file';
import { randomStream } from '../../support/random-table';
import { serialRunner } from '../../support/serial-runner';
import { toCsv, trainOn } from '../../support/session';

const predicting = (prediction, y) => ({
  y: Float64Array.from(y),
  predictions: new Float64Array(y.length).fill(prediction),
});
const counted = (length, from = 0) => Array.from({ length }, (_, i) => from + i);
const intervalsAt = (intervals, prediction) =>
  intervals.levels.map((level) => predictionInterval(intervals, level, prediction));
const normal = (random) => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());

describe('prediction intervals', () => {
  it('take the conformal ranks, and leave out a level that has too few rows', () => {
    const intervals = calibrate('outOfBag', predicting(0, counted(19, -7)), predicting(0, [-8, -7, 10, 11]));
    assert.deepEqual(
      intervals.levels.map(({ level }) => level),
      [0.8, 0.9],
    );
    assert.deepEqual([intervalsAt(intervals, 0)[1], intervals.levels[1].coverage], [[-7, 11], 0.75]);
    assert.equal(calibrate('outOfBag', predicting(0, counted(8)), null), null);
  });

  it('skip rows without a prediction, keep equal predictions in one band, and round outwards', () => {
    const heldOut = predicting(
      0,
      counted(1100).map((value) => value + 0.123),
    );
    heldOut.predictions.fill(NaN, 999);
    const intervals = calibrate('outOfBag', heldOut, null);
    // At 80%, 100 - √100 / 2 = 95 rows from each end are 94.123 and 904.123. The mean error is 499, so steps are 10.
    assert.deepEqual([intervals.rows, intervals.edges, intervalsAt(intervals, 0)[0]], [999, [], [90, 910]]);
  });

  it('widen with the noise and cover their share of new rows', () => {
    const random = randomStream(1);
    const sample = () => {
      const predictions = Float64Array.from({ length: 20000 }, () => 1 + 9 * random());
      return { predictions, y: predictions.map((value) => value * (0.5 + random())) };
    };
    const intervals = calibrate('crossValidated', sample(), sample());
    assert.equal(intervals.levels.length, 3);
    // The margin and the rounding each add about a point.
    for (const { level, coverage } of intervals.levels) assert.ok(level - 0.01 < coverage && coverage < level + 0.03);
    for (const prediction of [3.2, 9.5]) {
      const [[low, high]] = intervalsAt(intervals, prediction);
      assert.ok(Math.abs((high - low) / prediction - 0.8) < 0.08);
    }
  });

  it('know the limits of signs, shares, percentages and piles, and take no single row for one', () => {
    const limitsOf = (y) => calibrate('outOfBag', predicting(0, y), null).limits;
    assert.deepEqual(limitsOf(counted(50, -20)), [null, null]);
    assert.deepEqual(limitsOf(counted(50, 300)), [0, null]);
    assert.deepEqual(limitsOf(counted(50, -300)), [null, 0]);
    assert.deepEqual(limitsOf(counted(50, 30)), [0, 100]);
    assert.deepEqual(limitsOf(counted(50, 30).map((value) => value / 100)), [0, 1]);
    assert.deepEqual(limitsOf(counted(50).map((value) => 1 + (value % 7))), [1, 7]);
  });

  it('are 0 to 0 where one row in a hundred has a cost', () => {
    const y = counted(3000).map((row) => (row % 100 === 0 ? 30000 : 0));
    const heldOut = { y: Float64Array.from(y), predictions: Float64Array.from(y, (_, row) => 200 + row / 15) };
    const intervals = calibrate('outOfBag', heldOut, null);
    for (const prediction of [10, 300, 5000]) {
      assert.deepEqual(intervalsAt(intervals, prediction).flat(), [0, 0, 0, 0, 0, 0]);
    }
  });

  it('of earlier formats reach as far from the prediction as they did', async () => {
    const { model, ...about } = await openModel(
      join(import.meta.dirname, '../../fixtures/models/v3-clock-times.coppice'),
    );
    const levels = [{ level: 0.9, below: [3, 5], above: [4, 6], coverage: null }];
    const old = { rowSet: 'outOfBag', rows: 400, testRows: 0, edges: [10], levels };
    const { intervals } = checkDescription({ ...model, ...about, intervals: old });
    assert.deepEqual([...intervalsAt(intervals, 1), ...intervalsAt(intervals, 20)].flat(), [-2, 5, 15, 26]);
  });

  const targets = [
    { name: 'skewed', range: [0, Infinity], draw: (x, random) => Math.exp(3 * x + 0.8 * normal(random)) },
    {
      name: 'heteroscedastic',
      range: [-Infinity, Infinity],
      draw: (x, random) => 10 * x + (0.1 + 3 * x) * normal(random),
    },
    {
      name: 'mostly-zero',
      range: [0, Infinity],
      draw: (x, random) => (random() < 0.4 * x * x ? Math.exp(5 + normal(random)) : 0),
    },
    { name: 'share', range: [0, 1], draw: (x, random) => 1 / (1 + Math.exp(4 - 8 * x + normal(random))) },
  ];
  for (const { name, range, draw } of targets) {
    for (const settings of [{ model: 'tree' }, { model: 'forest', trees: 50 }]) {
      it(`of a ${settings.model} nest, stay in range and cover each fifth of a ${name} target`, async () => {
        const random = randomStream(2);
        const rows = counted(8000).map(() => {
          const x = random();
          return [x, random(), draw(x, random)].map((value) => value.toFixed(5));
        });
        const experiment = { target: 'y', splitBy: 'random', testSize: 0.625, ...settings };
        const run = await trainOn(toCsv(['x', 'other', 'y'], rows), experiment);
        const intervals = await intervalsOf(run, serialRunner());
        const { y, predictions } = run.scored('test', await run.predictions('test', serialRunner()));
        const covered = [0, 0, 0, 0, 0];
        counted(y.length)
          .sort((a, b) => predictions[a] - predictions[b])
          .forEach((row, rank) => {
            const [narrow, usual, wide] = intervalsAt(intervals, predictions[row]);
            const ends = [range[0], wide[0], usual[0], narrow[0], narrow[1], usual[1], wide[1], range[1]];
            assert.ok(
              ends.every((end, at) => at === 0 || ends[at - 1] <= end),
              String(ends),
            );
            covered[Math.floor((5 * rank) / y.length)] += +(usual[0] <= y[row] && y[row] <= usual[1]);
          });
        assert.ok(Math.min(...covered) >= (0.85 * y.length) / 5, String(covered));
        if (name !== 'mostly-zero') assert.ok(intervals.levels[1].coverage < 0.94);
      });
    }
  }
});
