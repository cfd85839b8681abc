import assert from 'node:assert/strict';
import fc from 'fast-check';
import { partialDependence } from '../../../src/core/explain/regions/dependence';
import { decisionRegions, featuresByGain } from '../../../src/core/explain/regions/regions';
import { atDepths, stepCurves, treeAndForests } from '../../../src/core/explain/regions/step-curves';
import { typicalRow } from '../../../src/core/explain/regions/typical-row';
import { Draws } from '../../../src/core/random';
import { childFor, classCounts, featureOf, isLeaf } from '../../../src/core/model/tree';
import { matrixReader } from '../../../src/core/prepare/features/matrix';
import { dependenceChart } from '../../../webview/tabs/explain/dependence-chart';
import { regionsChart } from '../../../webview/tabs/regions/regions-chart';
import { stepsChart } from '../../../webview/tabs/regions/steps-chart';
import { renderChart, theme } from '../../support/render-chart';
import { serialRunner } from '../../support/serial-runner';
import { openSession, textSource, toCsv, trainOn } from '../../support/session';

const COLUMNS = ['day', 'kind', 'size', 'weight'];
const frame = { theme, width: 450 };
const near = (actual, expected) => assert.ok(Math.abs(actual - expected) < 1e-9, `${actual} is not ${expected}`);
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** A date without parts, a category and two numbers, one with gaps. No classes means a number to predict. */
function table(seed, classes, rows = 80, kinds = 4) {
  const draws = new Draws().restart(seed);
  const cells = Array.from({ length: rows }, () => {
    const [day, kind, size, weight] = [1 + draws.below(28), draws.below(kinds), draws.fraction(), draws.below(50)];
    const score = day / 28 + (kind % 2) + 2 * size + weight / 50 + draws.fraction();
    const y = classes === 0 ? score : `c${Math.floor(1.3 * score) % classes}`;
    return [`${1990 + day}-02-01`, `k${kind}`, size, draws.below(9) ? weight : '', y];
  });
  return toCsv([...COLUMNS, 'y'], cells);
}

/** One prepared row down each tree in turn. */
function predict(run, row, trees = run.model().trees) {
  const classes = run.problem.target.classes.length;
  const votes = trees.map((tree) => {
    let node = 0;
    while (!isLeaf(tree, node)) node = childFor(tree, node, row[featureOf(tree, node)]);
    return classes ? classCounts(tree, node, classes).map((count) => count / tree.weight[node]) : [tree.value[node]];
  });
  return votes[0].map((_, output) => mean(votes.map((vote) => vote[output])));
}

const typicalValues = (run) => typicalRow(run.features, run.problem.train).map(({ value }) => value);

const runs = fc
  .record({
    seed: fc.nat(1000),
    classes: fc.constantFrom(0, 2, 3),
    model: fc.constantFrom('tree', 'forest'),
    maxDepth: fc.constantFrom(2, 5, 'none'),
    splitter: fc.constantFrom('best', 'random'),
  })
  .map(({ classes, ...settings }) => () => {
    const session = openSession(textSource(table(settings.seed, classes)), { anyDepth: true });
    return session.run({ target: 'y', features: COLUMNS, trees: 4, ...settings }, serialRunner());
  });
const check = (...property) => fc.assert(fc.asyncProperty(...property), { seed: 1, numRuns: 25 });

describe('a typical row', () => {
  it('has the medians and modes of the training rows alone', async () => {
    const text = toCsv(
      ['day', 'kind', 'size', 'part', 'y'],
      Array.from({ length: 40 }, (_, row) =>
        row < 20
          ? [`2020-01-${10 + row}`, row < 12 ? 'b' : 'a', row < 16 ? row * row : '', 'train', row % 7]
          : ['2021-01-01', 'a', 1000 + row, 'test', row % 7],
      ),
    );
    const features = ['day', 'kind', 'size'];
    const run = await trainOn(text, { target: 'y', features, splitBy: 'marker', splitColumn: 'part', maxDepth: 1 });
    assert.deepEqual(
      typicalRow(run.features, run.problem.train)
        .slice(0, 3)
        .map(({ text }) => text),
      ['2020-01-19', 'b', String((49 + 64) / 2)],
    );
  });
});

describe('decision regions', () => {
  it('tile the plane, each with what the trees predict inside it', () =>
    check(
      runs,
      fc.shuffledSubarray([0, 1, 2, 3], { minLength: 2, maxLength: 2 }),
      fc.boolean(),
      async (grow, pair, one) => {
        const run = await grow();
        const regions = decisionRegions(run, COLUMNS[pair[0]], COLUMNS[pair[1]], one ? 2 : null);
        const trees = one ? [run.model().trees.at(2) ?? run.tree(0)] : undefined;
        assert.ok(regions.exact);
        const area = ([x, y]) => (x[1] - x[0]) * (y[1] - y[0]);
        near(regions.patches.reduce((sum, { x, y }) => sum + area([x, y]), 0) / area(regions.spans), 1);
        for (const { x, y, predicted, values } of regions.patches) {
          for (const share of [0.01, 0.4, 0.99]) {
            const row = typicalValues(run);
            [x, y].forEach(([from, to], axis) => {
              const place = from + share * (to - from);
              row[pair[axis]] = COLUMNS[pair[axis]] === 'kind' ? Math.round(place) : place;
            });
            const expected = predict(run, row, trees);
            const value = expected[predicted?.index ?? 0];
            near(value, Math.max(...expected));
            near(value, Math.min(values[1], Math.max(values[0], value)));
          }
        }
      },
    ));

  it('are the leaves of a tree of two columns', async () => {
    const run = await trainOn(table(1, 3), { target: 'y', features: ['day', 'size'], maxDepth: 'none' });
    const { patches, held } = decisionRegions(run, 'day', 'size', null);
    assert.equal(patches.length, run.leaves);
    near(mean(patches.map(({ rows }) => rows)) * patches.length, 60);
    assert.deepEqual(held, []);
  });

  it('hold a column at another value when asked, if it is one of its choices', async () => {
    const run = await trainOn(table(1, 0, 200), { target: 'y', features: ['kind', 'size', 'weight'], maxDepth: 5 });
    const holding = (text) => decisionRegions(run, 'size', 'weight', null, [{ name: 'kind', text }]);
    for (const level of [0, 1]) {
      const { patches, held } = holding(`k${level}`);
      assert.equal(held[0].text, `k${level}`);
      for (const { x, y, values } of patches) near(values[0], predict(run, [level, mean(x), mean(y)])[0]);
    }
    assert.deepEqual(holding('gone'), decisionRegions(run, 'size', 'weight', null));
  });

  it('follow the threshold', async () => {
    const run = await trainOn(table(1, 2), { target: 'y', model: 'forest', trees: 5, threshold: 1 });
    const predicted = decisionRegions(run, 'day', 'size', null).patches.map((patch) => patch.predicted.index);
    assert.deepEqual(new Set(predicted), new Set([1 - run.problem.target.positive]));
  });

  it('stay few for a deep forest, and say that they follow a grid', async () => {
    const run = await trainOn(table(1, 0, 600), { target: 'y', model: 'forest', trees: 30, minSplit: 2 });
    const { patches, exact } = decisionRegions(run, 'size', 'weight', null);
    assert.equal(exact, false);
    assert.ok(patches.length <= 5000);
  });

  it('leave the band of pooled levels empty', async () => {
    const run = await trainOn(table(1, 2, 300, 20), { target: 'y', maxDepth: 4 });
    const { patches, spans } = decisionRegions(run, 'kind', 'size', null);
    assert.equal(Math.max(...patches.map(({ x }) => x[1])), spans[0][1] - 1);
  });

  it('begin with the column that matters most, and refuse one that the model lacks', async () => {
    const run = await trainOn(table(1, 0, 400), { target: 'y', maxDepth: 'none' });
    assert.deepEqual(
      featuresByGain(run.fit)
        .slice(0, 2)
        .map(({ name }) => name),
      ['size', 'kind'],
    );
    assert.throws(() => decisionRegions(run, 'size', 'y', null), /does not use "y"/);
  });

  it('are drawn with a shape for each class, over any types of column', async () => {
    const run = await trainOn(table(1, 3), { target: 'y', maxDepth: 3 });
    for (const up of ['kind', 'size', null]) {
      const regions = decisionRegions(run, 'day', up, null);
      const chart = await renderChart(regionsChart(regions, frame));
      assert.equal(chart.marks('rect').length, regions.patches.length);
      assert.equal(chart.marks('symbol').length, 80);
      assert.equal(new Set(chart.marks('symbol').map(({ shape, fill }) => shape + fill)).size, 3);
      assert.equal(new Set(chart.marks('symbol').map(({ shape }) => shape)).size, 3);
    }
  });

  it('writes each class on the side that predicts it', async () => {
    const rows = Array.from({ length: 40 }, (_, row) => [row / 2, (row % 5) / 2, row < 20 ? 'low' : 'high']);
    const run = await trainOn(toCsv(['x', 'z', 'y'], rows), { target: 'y', maxDepth: 1, testSize: 0 });
    const names = (await renderChart(regionsChart(decisionRegions(run, 'x', 'z', null), frame))).marks('text');
    assert.deepEqual(
      names
        .filter(({ stroke }) => !stroke)
        .sort((a, b) => a.x - b.x)
        .map(({ text }) => text),
      ['low', 'high'],
    );
  });
});

describe('step curves', () => {
  const settings = { target: 'y', features: ['size'], testSize: 0 };

  it('are those of trees grown to each depth, with their errors', async () => {
    const text = table(2, 0);
    const points = text
      .trim()
      .split('\n')
      .slice(1)
      .map((line) => line.split(',').map(Number));
    const run = await trainOn(text, { ...settings, maxDepth: 'none' });
    const steps = await stepCurves(run, await atDepths(run, [1, 2, 5], serialRunner()), 'size', serialRunner());
    for (const { maxDepth, edges, predictions, errors } of steps.curves) {
      const alone = await trainOn(text, { ...settings, maxDepth });
      assert.equal(predictions.length, alone.leaves);
      for (const [, , size] of points) {
        near(predictions[edges.findIndex((edge) => edge >= size) - 1], predict(alone, [size])[0]);
      }
      near(errors.train, mean(points.map(([, , size, , y]) => (y - predict(alone, [size])[0]) ** 2)));
    }
    const corners = steps.curves.reduce((sum, { edges }) => sum + edges.length, 0);
    assert.equal((await renderChart(stepsChart(steps, frame))).marks('line').length, corners);
  });

  it('set a tree against forests of the same depth, whichever the model is', async () => {
    for (const model of ['tree', 'forest']) {
      const run = await trainOn(table(2, 0), { ...settings, model, trees: 7, maxDepth: 3 });
      const rivals = await treeAndForests(run, serialRunner());
      assert.deepEqual(
        rivals.map(({ settings, depth }) => `${settings.trees} of depth ${depth}`),
        ['1 of depth 3', '10 of depth 3', '100 of depth 3'],
      );
    }
  });
});

describe('partial dependence', () => {
  it('is the prediction of each training row with the column replaced, and their mean', () =>
    check(runs, fc.nat(3), async (grow, feature) => {
      const run = await grow();
      const { values, means, curves, output } = await partialDependence(run, COLUMNS[feature], 1, serialRunner());
      const read = matrixReader(run.features, run.problem.train.columns);
      const altered = (row, value) => predict(run, read(Uint32Array.of(row)).values.with(feature, value));
      assert.ok(values.length >= 4 && curves.length === 50);
      values.forEach((value, at) => {
        const all = Array.from(run.problem.train.rows, (row) => altered(row, value));
        means.forEach((curve, index) => near(curve[at], mean(all.map((prediction) => prediction[index]))));
        for (const { row, predictions } of curves) near(predictions[at], altered(row, value)[output]);
      });
    }));

  it('samples the same training rows each time, and leaves their order alone', async () => {
    const run = await trainOn(table(3, 0, 800), { target: 'y', maxDepth: 4 });
    const rows = run.problem.train.rows.slice();
    const first = await partialDependence(run, 'size', 0, serialRunner());
    assert.deepEqual(first.rows, { averaged: 300, training: 600 });
    assert.deepEqual(await partialDependence(run, 'size', 0, serialRunner()), first);
    assert.deepEqual([...run.problem.train.rows], [...rows]);
  });

  it('is drawn for one class or all, over any type of column', async () => {
    const run = await trainOn(table(3, 3), { target: 'y', maxDepth: 4 });
    for (const column of COLUMNS) {
      const result = await partialDependence(run, column, 2, serialRunner());
      for (const allClasses of [false, true]) {
        const chart = await renderChart(dependenceChart(result, { allClasses, stepped: true }, frame));
        assert.equal(chart.marks('symbol').length, result.values.length * (allClasses ? 3 : 1));
      }
    }
  });
});
