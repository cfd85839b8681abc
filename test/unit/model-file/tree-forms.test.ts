import assert from 'node:assert/strict';
import { classCounts, leftChild } from '../../../src/core/model/tree';
import { TreeBuilder } from '../../../src/core/model/tree-builder';
import { Damaged } from '../../../src/core/model-file/damage';
import { packTrees } from '../../../src/core/model-file/trees/pack-trees';
import { COUNTED_LEAVES, formOf, LISTED_LEAVES, LISTED_NODES } from '../../../src/core/model-file/trees/tree-form';
import { shapeOf } from '../../../src/core/model-file/trees/tree-streams';
import { unpackTrees } from '../../../src/core/model-file/trees/unpack-trees';
import { randomStream } from '../../support/random-table';

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const mean = (rows, of) => sum(rows.map((row) => row.weight * of(row))) / sum(rows.map(({ weight }) => weight));
const median = (rows) => rows.map(({ y }) => y).sort((a, b) => a - b)[rows.length >> 1];

/** Random rows, parted at random. Each node is summed from its own rows, as a learner would. */
function randomTree(random, { classCount = 0, hasVariance = classCount === 0, weigh, estimate }) {
  const builder = new TreeBuilder(200, classCount, hasVariance);
  const fill = (node, depth, rows) => {
    const weight = sum(rows.map((row) => row.weight));
    if (classCount > 0) {
      const classes = [...new Set(rows.map(({ label }) => label))];
      const counts = classes.map((label) => sum(rows.map((row) => (row.label === label ? row.weight : 0))));
      builder.setCounts(node, weight, classes, counts, classes.length);
    } else {
      const centre = mean(rows, ({ y }) => y);
      const variance = rows.length > 1 ? mean(rows, ({ y }) => (y - centre) ** 2) : 0;
      builder.setValue(node, weight, estimate ? estimate(rows) : centre, variance);
    }
    if (rows.length <= 1 + 8 * random()) return;
    const left = builder.splitOrdered(node, depth, 0, false, random());
    const cut = 1 + Math.floor(random() * (rows.length - 1));
    fill(left, depth + 1, rows.slice(0, cut));
    fill(left + 1, depth + 1, rows.slice(cut));
  };
  const row = () => ({ weight: weigh(random()), y: 10 * random() - 5, label: Math.floor(random() * classCount) });
  fill(0, 0, Array.from({ length: 60 }, row));
  return builder.finish();
}

const whole = (draw) => 1 + Math.floor(3 * draw);
const real = (draw) => 10 ** (6 * draw - 4);
const halves = (draw) => whole(draw) / 2;
const shrunk = (rows) => sum(rows.map(({ y }) => y)) / (rows.length + 1);

const cases = [
  ['means of whole weights', { weigh: whole }, COUNTED_LEAVES],
  ['two classes of whole weights', { classCount: 2, weigh: whole }, COUNTED_LEAVES],
  ['five classes of whole weights', { classCount: 5, weigh: whole }, COUNTED_LEAVES],
  ['means of real weights', { weigh: real }, LISTED_LEAVES],
  ['means of weights above 2^32', { weigh: (draw) => 2 ** 32 * whole(draw) }, LISTED_LEAVES],
  ['two classes of real weights', { classCount: 2, weigh: real }, LISTED_LEAVES],
  ['two classes of half weights', { classCount: 2, weigh: halves }, LISTED_LEAVES],
  ['five classes of real weights', { classCount: 5, weigh: real }, LISTED_LEAVES],
  ['means without variances', { weigh: whole, hasVariance: false }, LISTED_LEAVES],
  ['medians', { weigh: whole, estimate: median }, LISTED_NODES],
  ['medians of real weights', { weigh: real, estimate: median }, LISTED_NODES],
  [
    'boosting steps for classes',
    { weigh: whole, hasVariance: false, estimate: shrunk, targetClasses: 3 },
    LISTED_NODES,
  ],
];

const numbersAt = (tree, node) => [
  tree.weight[node],
  ...tree.value.subarray(node, node + 1),
  ...(tree.classCount > 0 ? classCounts(tree, node, tree.classCount) : []),
];

function assertKept(copy, tree, storage, twin = 0, node = 0) {
  const left = leftChild(tree, node);
  const [actual, expected] = [numbersAt(copy, twin), numbersAt(tree, node)];
  const isExact = left === 0 || storage === LISTED_NODES;
  if (isExact) assert.deepEqual([actual, copy.variance[twin]], [expected, tree.variance[node]]);
  else {
    expected.forEach((number, i) => assert.ok(Math.abs(actual[i] - number) <= 1e-12 * (1 + expected[0])));
    if (tree.variance.length > 0) assert.ok(Math.abs(copy.variance[twin] / tree.variance[node] - 1) < 1e-5);
  }
  assert.equal(leftChild(copy, twin) === 0, left === 0);
  if (left > 0) for (const side of [0, 1]) assertKept(copy, tree, storage, leftChild(copy, twin) + side, left + side);
}

describe('packed trees', () => {
  for (const [name, kind, storage] of cases) {
    const shape = shapeOf([{ type: 'number' }], kind.targetClasses ?? kind.classCount ?? 0);
    const treesOf = (random) => Array.from({ length: 3 }, () => randomTree(random, kind));

    it(`keep ${name}`, () => {
      for (let seed = 1; seed <= 20; seed++) {
        const trees = treesOf(randomStream(seed));
        assert.equal(formOf(trees).storage, storage);
        const copies = unpackTrees(packTrees(trees, { shape, roundsVariances: false }), shape);
        assert.equal(copies.length, trees.length);
        copies.forEach((copy, index) => {
          assert.equal(copy.classCount, kind.classCount ?? 0);
          assertKept(copy, trees[index], storage);
        });
      }
    });

    it(`of ${name} are sound or refused when a byte changes`, () => {
      const random = randomStream(1);
      const below = (count) => Math.floor(random() * count);
      const parts = packTrees(treesOf(random), { shape, roundsVariances: true });
      const used = [...parts.keys()].filter((index) => parts[index].length > 0);
      let refused = 0;
      for (let trial = 0; trial < 50; trial++) {
        const index = used[below(used.length)];
        const changed = parts.with(index, parts[index].with(below(parts[index].length), below(256)));
        try {
          for (const { weight, value } of unpackTrees(changed, shape)) {
            assert.ok(weight.every((number) => number > 0) && value.every(Number.isFinite));
          }
        } catch (error) {
          if (!(error instanceof Damaged)) throw error;
          refused++;
        }
      }
      assert.ok(refused > 0);
    });
  }
});
