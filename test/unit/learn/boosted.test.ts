import assert from 'node:assert/strict';
import { boostedLoss } from '../../../src/core/learn/boosted/losses';
import { childFor, featureOf, isLeaf } from '../../../src/core/model/tree';
import { randomStream } from '../../support/random-table';
import { serialRunner } from '../../support/serial-runner';
import { openSession, textSource, toCsv, trainOn } from '../../support/session';
import { newCancelFlag } from '../../../src/core/parallel';

const RIDGE = 0.3;
const features = ['a', 'b', 'c'];
const base = { target: 'y', features, model: 'boosted', splitBy: 'random', testSize: 0 };
const sum = (values) => values.reduce((total, value) => total + value, 0);
const near = (actual, expected, within = 1e-9) =>
  assert.ok(Math.abs(actual - expected) <= within, `${actual} is not ${expected}`);

/** Three columns of whole numbers, some missing, and the target that `targetOf` makes of a signal. */
function rowsOf(seed, count, targetOf) {
  const random = randomStream(seed);
  return Array.from({ length: count }, () => {
    const [a, b, c] = features.map(() => Math.floor(20 * random()));
    const signal = a / 10 - 1 + Math.sin(b) + 2 * (random() - 0.5);
    return [a, b, random() < 0.15 ? NaN : c, targetOf(signal + (c > 12 ? 1 : 0), random)];
  });
}
const csvOf = (rows) =>
  toCsv(
    [...features, 'y'],
    rows.map((row) => row.map((cell) => (Number.isNaN(cell) ? '' : cell))),
  );

function leafOf(tree, row) {
  let node = 0;
  while (!isLeaf(tree, node)) node = childFor(tree, node, row[featureOf(tree, node)]);
  return node;
}

/** The leaves of a tree grown best first, by trying every question on every leaf. */
function naiveLeaves(rows, gradient, hessian, { maxLeaves, minLeaf }, ridge) {
  const worth = (group) => sum(group.map(gradient)) ** 2 / (group.length * hessian + ridge);
  const leaves = [rows];
  while (leaves.length < maxLeaves) {
    let best = { gain: 0 };
    for (const leaf of leaves) {
      for (const feature of features.keys()) {
        for (let cut = 0; cut < 20; cut++) {
          for (const isMissingLeft of [false, true]) {
            const goesLeft = (row) => (Number.isNaN(row[feature]) ? isMissingLeft : row[feature] <= cut);
            const sides = [leaf.filter(goesLeft), leaf.filter((row) => !goesLeft(row))];
            const gain = sum(sides.map(worth)) - worth(leaf);
            if (sides.every(({ length }) => length >= minLeaf) && gain > best.gain) best = { gain, leaf, sides };
          }
        }
      }
    }
    if (!best.leaf) break;
    leaves.splice(leaves.indexOf(best.leaf), 1, ...best.sides);
  }
  return leaves;
}

const median = (values) => {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
};

describe('boosted trees', () => {
  for (const [criterion, classCount, y] of [
    ['squared-error', 0, 1.7],
    ['poisson', 0, 3],
    ['entropy', 2, 1],
    ['entropy', 3, 2],
  ]) {
    it(`follow the slope and the curvature of their loss: ${criterion}, ${classCount} classes`, () => {
      const loss = boostedLoss(criterion, classCount);
      const start = classCount > 2 ? [0.4, -0.3, 0.9] : [0.4];
      const cells = (values) => values.map((value) => Float64Array.of(value));
      const [gradients, hessians] = [cells(start), cells(start)];
      loss.derive(Float64Array.of(y), cells(start), Int32Array.of(0), gradients, hessians);
      // Squared error and deviance are twice the loss that is derived, and many classes take shorter steps.
      const [times, caution] = [classCount === 0 ? 2 : 1, classCount > 2 ? 3 / 2 : 1];
      const step = 1e-4;
      start.forEach((score, output) => {
        const at = (shift) => loss.of(y, cells(start.with(output, score + shift)), 0) / times;
        near(gradients[output][0], (at(step) - at(-step)) / (2 * step), 1e-6);
        near(hessians[output][0], (caution * (at(step) - 2 * at(0) + at(-step))) / step ** 2, 1e-5);
      });
    });
  }

  const FIRST_TREES = {
    'squared error': { targetOf: (signal) => Number(signal.toFixed(3)), hessianAt: () => 1 },
    'absolute error': { criterion: 'absolute-error', targetOf: (signal) => Number(signal.toFixed(6)) },
    counts: {
      criterion: 'poisson',
      targetOf: (signal) => Math.round(5 * Math.exp(signal / 2)),
      hessianAt: (mean) => mean,
    },
    'two classes': { task: 'classification', targetOf: (signal) => +(signal > 0.5), hessianAt: (p) => p * (1 - p) },
  };
  for (const [name, { targetOf, hessianAt, ...settings }] of Object.entries(FIRST_TREES)) {
    it(`begin with the tree and the leaf values of a naive search: ${name}`, async () => {
      for (const seed of [1, 2, 3]) {
        const rows = rowsOf(seed, 300, targetOf);
        const plain = { trees: 1, learningRate: 0.5, maxLeaves: 5, minLeaf: 12 };
        const run = await trainOn(csvOf(rows), { ...base, task: 'regression', ...settings, ...plain });
        const ys = rows.map((row) => row[3]);
        const start = hessianAt ? sum(ys) / ys.length : median(ys);
        const gradient = (row) => (hessianAt ? start - row[3] : Math.sign(start - row[3]));
        const hessian = hessianAt?.(start) ?? 1;
        const events = ys.filter((y) => y > 0);
        const ridge = RIDGE * (settings.criterion === 'poisson' ? sum(events) / events.length : 1);
        const tree = run.tree(0);
        for (const leaf of naiveLeaves(rows, gradient, hessian, plain, ridge)) {
          const step = hessianAt
            ? -sum(leaf.map(gradient)) / (leaf.length * hessian + ridge)
            : median(leaf.map((row) => row[3] - start));
          for (const row of leaf) near(tree.value[leafOf(tree, row)], 0.5 * step);
        }
      }
    });
  }

  it('keep the least rows in every leaf, though the search counts hessians', async () => {
    const rows = rowsOf(4, 300, (signal) => (signal > 0.5 ? 'yes' : 'no'));
    const run = await trainOn(csvOf(rows), { ...base, trees: 40, learningRate: 0.5, maxLeaves: 20, minLeaf: 9 });
    for (const tree of run.model().trees) {
      const sizes = new Map();
      for (const row of rows) sizes.set(leafOf(tree, row), (sizes.get(leafOf(tree, row)) ?? 0) + 1);
      assert.ok(Math.min(...sizes.values()) >= 9);
    }
  });

  it('hold a direction in every tree, for every loss', async () => {
    for (const { targetOf, criterion, task = 'regression' } of Object.values(FIRST_TREES)) {
      const directed = { criterion, task, increasing: ['b'], decreasing: ['c'], trees: 6, maxLeaves: 12, minLeaf: 2 };
      const run = await trainOn(csvOf(rowsOf(5, 200, targetOf)), { ...base, ...directed });
      for (const tree of run.model().trees) {
        const at = (...row) => tree.value[leafOf(tree, row)];
        for (const [a, b, c] of rowsOf(6, 300, targetOf)) {
          assert.ok(at(a, b + 1, c) >= at(a, b, c) && at(a, b, c + 1) <= at(a, b, c));
        }
      }
    }
  });

  it('start from the weighted mean', async () => {
    const rows = rowsOf(7, 60, (signal) => Number(signal.toFixed(3)));
    const weighted = toCsv(
      [...features, 'y', 'w'],
      rows.map(([a, b, , y], row) => [a, b, 1 + (row % 5), y, row % 2 ? 3 : 1]),
    );
    const run = await trainOn(weighted, { ...base, weight: 'w', trees: 1, learningRate: 1, maxLeaves: 2 });
    const copies = rows.flatMap((row, index) => (index % 2 ? [row, row, row] : [row]));
    near(run.model().combination.base[0], sum(copies.map((row) => row[3])) / copies.length);
  });

  it('learn the same counts from an exposure in any unit', async () => {
    const rows = rowsOf(11, 300, (signal) => Math.max(0, Math.round(signal)));
    const countsIn = async (unit) => {
      const exposed = rows.map(([a, b, , y], row) => [a, b, row % 7, y, unit * (1 + (row % 3))]);
      const plain = { exposure: 'time', trees: 8, learningRate: 0.5, maxLeaves: 4 };
      const run = await trainOn(toCsv([...features, 'y', 'time'], exposed), { ...base, ...plain });
      return (await run.predictions('train', serialRunner())).map((rate) => rate * unit);
    };
    const [coarse, fine] = [await countsIn(1), await countsIn(2 ** 20)];
    assert.ok(new Set(coarse).size > 4);
    coarse.forEach((count, row) => near(fine[row], count, 1e-6));
  });

  it('score at chance on shuffled labels, in the folds and on the test rows', async () => {
    const rows = rowsOf(8, 1200, (_, random) => (random() < 0.5 ? 'yes' : 'no'));
    const run = await trainOn(csvOf(rows), { ...base, testSize: 0.4 });
    for (const [set, { y }] of Object.entries({ crossValidated: run.problem.train, test: run.problem.test })) {
      const predictions = await run.predictions(set, serialRunner());
      near(sum(Array.from(y, (label, row) => (predictions[2 * row + 1] - label) ** 2)) / y.length, 0.25, 0.008);
    }
  });

  it('stop and choose without the test rows, alike on any number of threads', async () => {
    const rows = rowsOf(9, 400, (signal) => Number(signal.toFixed(3)));
    const modelOf = async (testTarget, threads) => {
      const marked = rows.map(([a, b, c, y], row) => [
        a,
        b,
        c || '',
        ...(row % 4 ? [y, 'train'] : [testTarget(y), 'test']),
      ]);
      const session = openSession(textSource(toCsv([...features, 'y', 'part'], marked)), { threads });
      const experiment = { ...base, testSize: undefined, splitBy: 'marker', splitColumn: 'part' };
      const { trees } = (await session.run(experiment, session.runner(newCancelFlag()))).model();
      session.close();
      return trees.map(({ words, value }) => [...words, ...value]);
    };
    assert.deepEqual(await modelOf((y) => -5 * y, 3), await modelOf((y) => y, 1));
  });

  it('beat the baseline on 100 rows of 10 classes', async () => {
    const rows = rowsOf(10, 130, () => 0).map(([a, b, c]) => [a, b, c, `class${a >> 1}`]);
    const run = await trainOn(csvOf(rows), { ...base, testSize: 0.23 });
    const predictions = await run.predictions('test', serialRunner());
    const { y } = run.problem.test;
    assert.ok(sum(Array.from(y, (label, row) => predictions[10 * row + label])) / y.length > 0.5);
  });
});
