import assert from 'node:assert/strict';
import { isInBag } from '../../../src/core/model/bags';
import { childFor, featureOf, isLeaf, thresholdOf } from '../../../src/core/model/tree';
import { randomStream } from '../../support/random-table';
import { serialRunner } from '../../support/serial-runner';
import { openSession, textSource, toCsv, trainOn } from '../../support/session';

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const generate = (count, seed, row) => {
  const random = randomStream(seed);
  return Array.from({ length: count }, () => row(random));
};
const train = (header, rows, experiment) =>
  openSession(textSource(toCsv(header, rows))).job('train', { experiment: { target: 'y', ...experiment } });

describe('a forest', () => {
  it('predicts a row out of bag from exactly the trees that never drew it', async () => {
    const rows = generate(300, 1, (random) => [random(), random(), random()]);
    const run = await trainOn(toCsv(['a', 'b', 'y'], rows), { target: 'y', model: 'forest', trees: 4, testSize: 0 });
    const { trees, bags } = run.fit.forest;
    const valueFor = (tree, row, node = 0) =>
      isLeaf(tree, node) ? tree.value[node] : valueFor(tree, row, childFor(tree, node, row[featureOf(tree, node)]));
    const expected = rows.map((row, index) =>
      mean(trees.filter((_, tree) => !isInBag(bags, tree, index)).map((tree) => valueFor(tree, row))),
    );
    assert.deepEqual([...(await run.predictions('outOfBag', serialRunner()))], expected);
    assert.ok(expected.some(Number.isNaN));
    // The training rows' own predictions come from one walk with those out of bag.
    const fitted = rows.map((row) => mean(trees.map((tree) => valueFor(tree, row))));
    assert.deepEqual([...(await run.predictions('train', serialRunner()))], fitted);
    assert.deepEqual([...(await run.predictions('outOfBag', serialRunner()))], expected);
    // A bootstrap of n draws holds 1 - 1/e of the rows.
    const inBag = mean(trees.flatMap((_, tree) => rows.map((__, row) => isInBag(bags, tree, row))));
    assert.ok(Math.abs(inBag - 0.632) < 0.04);
    assert.ok(trees.every((tree) => tree.weight[0] === 300));
  });

  it('keeps its probabilities at the class shares under balanced weights, and finds more of the rare class', async () => {
    const rows = generate(3000, 2, (random) => ((x) => [x, random() < 0.2 * x ? 'yes' : 'no'])(random()));
    const experiment = { target: 'y', model: 'forest', trees: 20, minLeaf: 100, classWeight: 'balanced' };
    const run = await trainOn(toCsv(['x', 'y'], rows), experiment);
    const probabilities = (await run.predictions('test', serialRunner())).filter((_, index) => index % 2 === 1);
    assert.ok(Math.abs(mean([...probabilities]) - 0.1) < 0.02);
    const { found, positives } = (await train(['x', 'y'], rows, experiment)).metrics.test;
    assert.ok(found > positives / 2);
    assert.equal((await train(['x', 'y'], rows, { ...experiment, classWeight: 'none' })).metrics.test.found, 0);
  });

  it('keeps the resolution of a rare tail when it bins a large table', async () => {
    const rows = generate(80_000, 3, (random) => ((x) => [x, random(), x > 0.9995 ? 100 : 0])(random()));
    const settings = { target: 'y', task: 'regression', model: 'forest', trees: 3, maxFeatures: 2, testSize: 0.1 };
    const { metrics } = await train(['x', 'z', 'y'], rows, settings);
    assert.ok(metrics.outOfBag.r2 > 0.85, `R² is ${metrics.outOfBag.r2}`);
  });

  it('fits every row that it drew, and no other, on a table large enough to be copied in blocks', async function () {
    this.timeout(30_000);
    const header = [...Array.from({ length: 120 }, (_, column) => `x${column}`), 'y'];
    const rows = generate(40_000, 8, (random) =>
      header.map((name) => (name === 'y' ? random() : Math.floor(9 * random()))),
    );
    const run = await trainOn(toCsv(header, rows), {
      target: 'y',
      model: 'forest',
      trees: 1,
      maxFeatures: 10,
      testSize: 0,
    });
    const predictions = await run.predictions('train', serialRunner());
    assert.ok(
      rows.every((row, index) => (predictions[index] === row[120]) === (isInBag(run.fit.forest.bags, 0, index) === 1)),
    );
  });

  for (const task of ['regression', 'classification']) {
    it(`parts every row that it drew when it bins columns with missing values: ${task}`, async () => {
      const rows = generate(12_000, 10, (random) => [
        random(),
        random() < 0.3 ? null : random(),
        random() < 0.99 ? null : random(),
        Math.floor(4 * random()),
      ]);
      const experiment = { target: 'y', task, model: 'forest', trees: 1, maxFeatures: 2, testSize: 0 };
      const run = await trainOn(toCsv(['a', 'b', 'c', 'y'], rows), experiment);
      const predictions = await run.predictions('train', serialRunner());
      const isFitted = (y, row) => (task === 'regression' ? predictions[row] === y : predictions[4 * row + y] === 1);
      assert.ok(rows.every((row, index) => !isInBag(run.fit.forest.bags, 0, index) || isFitted(row[3], index)));
    });
  }

  it('is refused after one tree when it would not fit in memory', async () => {
    const text = toCsv(
      ['x', 'y'],
      generate(2000, 9, (random) => [random(), random()]),
    );
    const experiment = { target: 'y', model: 'forest', trees: 10_000, maxFeatures: 1, minLeaf: 1 };
    const growing = openSession(textSource(text)).run(experiment, { ...serialRunner(), memory: 1e8 });
    await assert.rejects(
      growing,
      /10,000 trees would take about 0\.\d+ GB, and this machine can spare 0\.1 GB; choose 1,\d00 trees/,
    );
  });

  it('finds no signal in a category with thousands of levels and a random target', async () => {
    const rows = generate(8000, 4, (random) => [
      `job${Math.floor(3000 * random() ** 3)}`,
      random(),
      random() < 0.5 ? 'a' : 'b',
    ]);
    const { metrics } = await train(['job', 'x', 'y'], rows, { model: 'forest', trees: 30, features: ['job', 'x'] });
    assert.ok(Math.abs(metrics.outOfBag.auc - 0.5) < 0.03 && Math.abs(metrics.test.auc - 0.5) < 0.04);
  });
});

describe('a tree', () => {
  it('prefers a weak real column to noise with many levels', async () => {
    const rows = generate(3000, 5, (random) =>
      ((x) => [`zip${Math.floor(100 * random())}`, x, 0.4 * x + 3 * random()])(random()),
    );
    const run = await trainOn(toCsv(['zip', 'x', 'y'], rows), { target: 'y', maxDepth: 1, testSize: 0 });
    assert.equal(run.features[featureOf(run.tree(0), 0)].name, 'x');
  });

  it('chooses a depth that finds a rare class, where accuracy would see no gain', async () => {
    const risk = (a, b) => (a > 0.5 && b > 0.5 ? 0.35 : 0.01);
    const rows = generate(2000, 6, (random) => ((a, b) => [a, b, +(random() < risk(a, b))])(random(), random()));
    assert.equal((await train(['a', 'b', 'y'], rows, {})).model.depth, 2);
  });

  it('stays exact under a large common offset of the target', async () => {
    const rows = generate(200, 7, (random) =>
      ((x) => [x, 1e12 + +(x > 30) + random() / 10])(Math.floor(50 * random())),
    );
    const run = await trainOn(toCsv(['x', 'y'], rows), { target: 'y', maxDepth: 1, testSize: 0 });
    assert.equal(thresholdOf(run.tree(0), 0), 30.5);
  });

  it('draws random thresholds evenly over the range, and still fits its rows', async () => {
    const text = toCsv(
      ['x', 'y'],
      Array.from({ length: 100 }, (_, x) => [x + 0.5, (x * 37) % 101]),
    );
    const run = await trainOn(text, {
      target: 'y',
      model: 'forest',
      trees: 300,
      minLeaf: 1,
      minSplit: 2,
      bootstrap: false,
      splitter: 'random',
      testSize: 0,
    });
    const roots = run.model().trees.map((tree) => thresholdOf(tree, 0));
    assert.ok(Math.abs(mean(roots) - 50) < 5 && Math.abs(mean(roots.map((root) => +(root < 25))) - 0.25) < 0.08);
    assert.deepEqual(await run.predictions('train', serialRunner()), run.problem.train.y);
  });
});
