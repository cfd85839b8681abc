import assert from 'node:assert/strict';
import fc from 'fast-check';
import { experimentSchema } from '../../../src/core/experiment';
import { resolveSettings } from '../../../src/core/learn/settings';
import { foldPositions, foldsFor } from '../../../src/core/prepare/split/folds';
import { choose, takePatch } from '../../../src/core/train/tune/choice';
import { gridPoints, regularValues, valuesAround } from '../../../src/core/train/tune/grid';
import { planFits } from '../../../src/core/train/tune/plans';
import { keyOf, untuned } from '../../../src/core/train/tune/settings';
import { spreadPoints } from '../../../src/core/train/tune/spread';
import { tuneChart } from '../../../webview/tabs/tune/tune-chart';
import { randomStream } from '../../support/random-table';
import { renderChart, theme } from '../../support/render-chart';
import { serialRunner } from '../../support/serial-runner';
import { openSession, textSource, toCsv } from '../../support/session';

const HEADER = ['a', 'b', 'c', 'y', 'part'];

function noisyRows(seed, classes, count = 90) {
  const random = randomStream(seed);
  return Array.from({ length: count }, () => {
    const [a, b, level] = [random(), random(), Math.floor(4 * random())];
    const signal = (a + b * (level % 2) + random()) / 3;
    const y = classes === 0 ? (100 * signal).toFixed(2) : `class${Math.floor(signal * 7) % classes}`;
    return [a.toFixed(2), random() < 0.1 ? '' : b.toFixed(2), `level${level}`, y, 'train'];
  });
}

const sessionOn = (rows) => openSession(textSource(toCsv(HEADER, rows)));
const experimentWith = (settings) =>
  experimentSchema.parse({ target: 'y', features: ['a', 'b', 'c'], testSize: 0, folds: 3, ...settings });
const MARKED = { splitBy: 'marker', splitColumn: 'part', testSize: 0.25 };
const gridOf = (values) => Object.entries(values).map(([name, values]) => ({ name, values }));

describe('tuning', () => {
  const searches = {
    tree: { minLeaf: [1, 4], maxDepth: [2, 'none'], minSplit: [2, 12], ccpAlpha: [0, 0.012] },
    forest: { maxFeatures: [1, 3], maxDepth: [3, 'none'], minSplit: [4, 15], trees: [2, 7] },
  };
  for (const model of ['tree', 'forest']) {
    for (const [classes, classWeight] of [
      [0, 'none'],
      [2, 'balanced'],
      [3, 'none'],
    ]) {
      it(`scores each candidate as separate fits would: ${model}, ${classes} classes`, async () => {
        const rows = noisyRows(classes + 1, classes);
        const experiment = experimentWith({ model, classWeight, missing: 'impute' });
        const metric = classes === 0 ? 'mse' : 'brier';
        const grid = gridOf({ ...searches[model], ...(model === 'tree' && classes === 0 && { ccpAlpha: [0, 4] }) });
        const session = sessionOn(rows);
        const result = await session.job('tune', { experiment, metric, grid });
        assert.equal(result.candidates.length, 16);
        assert.ok(new Set(result.candidates.map(({ score }) => score)).size > 6);

        // Each fold becomes a file of its own, whose held-out rows are marked as test rows.
        const folds = foldsFor(experiment, await session.problem(experiment, serialRunner()));
        const files = [0, 1, 2].map((fold) => {
          const { heldOut } = foldPositions(folds, fold);
          return rows.map((row, index) => (heldOut.includes(index) ? row.with(4, 'test') : row));
        });
        for (const candidate of result.candidates) {
          const taken = { ...experiment, ...takePatch(result, candidate, 'picked') };
          let sum = 0;
          for (const file of files)
            sum += (await sessionOn(file).job('train', { experiment: { ...taken, ...MARKED } })).metrics.test[metric];
          assert.ok(Math.abs(sum / 3 - candidate.score) < 1e-9, JSON.stringify([candidate, sum / 3]));
          if (model === 'tree')
            assert.equal(candidate.leaves, (await sessionOn(rows).job('train', { experiment: taken })).model.leaves);
        }
      });
    }
  }

  it('is not steered by the test rows', async () => {
    const tuneWith = (seed) => {
      const testRows = noisyRows(seed, 2, 30).map((row) => row.with(4, 'test'));
      const experiment = experimentWith({ ...MARKED, missing: 'impute' });
      return sessionOn([...noisyRows(1, 2), ...testRows]).job('tune', { experiment });
    };
    assert.deepEqual(await tuneWith(2), await tuneWith(3));
  });

  it('never tunes a given setting, but tunes again what it set itself', async () => {
    const session = sessionOn(noisyRows(1, 2));
    const experiment = experimentWith({ maxDepth: 3 });
    const result = await session.job('tune', { experiment });
    assert.deepEqual(Object.keys(result.best.settings), ['minLeaf', 'criterion', 'ccpAlpha']);
    const taken = { ...experiment, ...takePatch(result, result.best, 'best') };
    assert.deepEqual(await session.job('tune', { experiment: taken }), result);
    assert.equal(untuned({ ...taken, minLeaf: 17 }).minLeaf, 17);
  });

  // The strongest pruning is a tenth of the root's Gini impurity, which for weights of 9 to 1 is 2 × 0.9 × 0.1.
  it('scales the pruning that it tries to the weighted classes', async () => {
    const rows = Array.from({ length: 100 }, (_, row) => [row % 7, row % 2 ? 'yes' : 'no', row % 2 ? 9 : 1]);
    const session = openSession(textSource(toCsv(['a', 'y', 'w'], rows)));
    const { axes } = await session.job('tuneSpace', { experiment: { target: 'y', weight: 'w', testSize: 0 } });
    assert.equal(axes.find(({ name }) => name === 'ccpAlpha').values.at(-1), 0.018);
  });

  it("leaves a forest's pilot nothing to choose in the refit", async () => {
    const session = sessionOn(noisyRows(1, 0));
    const experiment = experimentWith({ model: 'forest' });
    const result = await session.job('tune', { experiment, grid: gridOf({ 'max-depth': [4] }) });
    const run = await session.run({ ...experiment, ...takePatch(result, result.best, 'best') }, serialRunner());
    assert.deepEqual(run.fit.pilot, {});
    assert.deepEqual(run.settings, resolveSettings({ ...experiment, maxDepth: 4 }, run.problem));
  });

  it('streams, refines without repeating a candidate, and draws them all', async () => {
    const session = sessionOn(noisyRows(4, 0));
    const experiment = experimentWith({});
    const partials = [];
    const first = await session.job('tune', { experiment }, { onPartial: (result) => partials.push(result) });
    assert.equal(partials[0].best, null);
    const second = await session.job('tune', { experiment, grid: first.refinement, earlier: first.candidates });
    const keys = second.candidates.map(({ settings }) => keyOf(settings));
    assert.ok(keys.length > 20);
    assert.equal(new Set(keys).size, keys.length);
    assert.equal(second.best.score, Math.min(...second.candidates.map(({ score }) => score)));
    for (const axis of second.axes) {
      const chart = await renderChart(tuneChart(second, axis, { theme, width: 300 }));
      assert.equal(chart.tooltips.length, keys.length);
    }
  });

  it('grows one plan for each setting that does not nest, as large as its stages need', () => {
    const points = gridPoints(gridOf({ maxFeatures: [1, 2], minSplit: [5, 9], trees: [7, 11], maxDepth: [3, 4] }));
    const sizes = planFits(points.map((point) => ({ ...point, kind: 'forest' }))).plans.map(
      ({ settings: s, stages }) => [s.minSplit, s.trees, s.maxDepth, stages.length],
    );
    assert.deepEqual(sizes, [
      [5, 11, 4, 8],
      [5, 11, 4, 8],
    ]);
  });

  it('spreads different points over every value of each setting', () => {
    const levels = fc.integer({ min: 1, max: 8 }).map((length) => Array.from({ length }, (_, index) => index + 1));
    const check = (maxDepth, trees, count, seed) => {
      const points = spreadPoints(gridOf({ maxDepth, trees }), count, seed);
      assert.equal(new Set(points.map(keyOf)).size, Math.min(count, maxDepth.length * trees.length));
      assert.equal(new Set(points.map((point) => point.trees)).size, trees.length);
    };
    fc.assert(fc.property(levels, levels, fc.integer({ min: 8, max: 30 }), fc.nat(), check), { seed: 1, numRuns: 40 });
  });

  it('lays out regular and finer grids', () => {
    assert.deepEqual(regularValues('maxFeatures', 1, 3, 5), [1, 2, 3]);
    assert.deepEqual(regularValues('trees', 700, 1100, 5), [700, 800, 900, 1000, 1100]);
    assert.deepEqual(regularValues('ccpAlpha', 0.001, 0.1, 3), [0.001, 0.01, 0.1]);
    const axis = { name: 'maxDepth', values: [2, 6, 12, 'none'] };
    assert.deepEqual(valuesAround(axis, 6, Infinity), [4, 6, 9]);
    assert.deepEqual(valuesAround(axis, 12, 15), [9, 12, 15]);
    assert.deepEqual(valuesAround(axis, 'none', Infinity), [12, 'none']);
  });

  it('settles ties by loss and then size, and finds the simplest within one standard error', () => {
    const candidate = (score, loss, leaves, done = true) => ({ score, error: 0.02, loss, leaves, trees: 1, done });
    const all = [
      candidate(0.9, 0.2, 8),
      candidate(0.9, 0.1, 30),
      candidate(0.9, 0.1, 20),
      candidate(0.88, 0.3, 5),
      candidate(0.87, 0.3, 2),
      candidate(1, 0, 1, false),
    ];
    assert.deepEqual(choose(all, 'auc'), { best: all[2], simplest: all[3] });
    assert.deepEqual(choose(all, 'rmse'), { best: all[4], simplest: all[4] });
  });
});
