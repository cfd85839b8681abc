import assert from 'node:assert/strict';
import { CRITERION_NAMES, LOSSES } from '../../../src/core/criteria';
import { packTrees } from '../../../src/core/model-file/trees/pack-trees';
import { shapeOf } from '../../../src/core/model-file/trees/tree-streams';
import { unpackTrees } from '../../../src/core/model-file/trees/unpack-trees';
import { childFor, classCounts, featureOf, isLeaf } from '../../../src/core/model/tree';
import { randomStream } from '../../support/random-table';
import { toCsv, trainOn } from '../../support/session';

const STEPS = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];

/** The target follows `up` and `down` on the whole, but waves against both. */
function wavyTable(seed, hasClasses) {
  const random = randomStream(seed);
  const step = () => Math.floor(10 * random());
  const cell = (value) => (random() < 0.1 ? '' : value);
  const rows = Array.from({ length: 160 }, () => {
    const [down, free, up] = [step(), step(), step()];
    const y = Math.max(0, Math.round(4 + (up - down) / 2 + 3 * Math.sin(2 * up + free) + 4 * (random() - 0.5)));
    return [cell(down), cell(free), cell(up), hasClasses ? (y > 4 ? 'high' : 'low') : y];
  });
  return toCsv(['down', 'free', 'up', 'y'], rows);
}

function valueAt(tree, row, depth) {
  let node = 0;
  for (; depth > 0 && !isLeaf(tree, node); depth--) node = childFor(tree, node, row[featureOf(tree, node)]);
  return tree.value[node];
}

/** How often a step along a constrained column goes the wrong way, at any depth and whatever the other columns hold. */
function countBreaches(tree, sign) {
  let breaches = 0;
  for (let depth = 1; depth <= tree.depth; depth++) {
    const at = (...row) => sign * valueAt(tree, row, depth);
    for (const free of [...STEPS, NaN]) {
      for (const other of [...STEPS, NaN]) {
        for (const step of STEPS) {
          breaches += +(at(other, free, step + 1) < at(other, free, step));
          breaches += +(at(step + 1, free, other) > at(step, free, other));
        }
      }
    }
  }
  return breaches;
}

const base = { target: 'y', features: ['down', 'free', 'up'], maxDepth: 'none', splitBy: 'random', testSize: 0 };
const constraints = { increasing: ['up'], decreasing: ['down'] };
const variants = [
  {},
  { ccpAlpha: 0.002, minLeaf: 2 },
  {
    edits: [
      { path: '', column: 'up', threshold: 4.5 },
      { path: 'L', column: 'up', threshold: 1.5 },
      { path: 'R', column: 'down' },
    ],
  },
  { model: 'forest', trees: 3 },
  { model: 'forest', trees: 3, splitter: 'random' },
];

describe('monotonic constraints', () => {
  for (const criterion of CRITERION_NAMES) {
    it(`hold under ${criterion} at every depth, pruned, edited and saved`, async () => {
      const { task } = LOSSES[criterion];
      const hasClasses = task === 'classification';
      // The positive class is the first, so its probability falls as the trees' values rise.
      const sign = hasClasses ? -1 : 1;
      const plain = { ...base, task, criterion, ...(hasClasses && { positive: 'high' }) };
      assert.ok(countBreaches((await trainOn(wavyTable(1, hasClasses), plain)).tree(0), sign) > 0);
      for (let seed = 0; seed < 2 * variants.length; seed++) {
        const classWeight = hasClasses && seed % 2 ? 'balanced' : 'none';
        const experiment = { ...plain, ...constraints, ...variants[seed % variants.length], classWeight, seed };
        const run = await trainOn(wavyTable(seed + 1, hasClasses), experiment);
        const trees = run.fit.forest.trees.map((_, index) => run.tree(index));
        const shape = shapeOf(run.features, run.problem.target.classes.length);
        const saved = unpackTrees(packTrees(trees, { shape, roundsVariances: false }), shape);
        for (const tree of [...trees, ...saved]) assert.equal(countBreaches(tree, sign), 0, `seed ${seed}`);
        assert.ok(countBreaches(trees[0], -sign) > 0, 'the constrained columns are used');
        assert.deepEqual(saved[0].observed.toSorted(), trees[0].observed.toSorted());
      }
    });
  }

  it('give both sides of a forced split against them one value, and keep the true counts', async () => {
    const rows = [...'bbbabaaa'].map((label, x) => [x, label]);
    const edits = [{ path: '', column: 'x', threshold: 3.5 }];
    const experiment = { ...base, features: ['x'], positive: 'b', increasing: ['x'], maxDepth: 1, edits };
    const tree = (await trainOn(toCsv(['x', 'y'], rows), experiment)).tree(0);
    assert.deepEqual([...tree.value], [0.5, 0.5, 0.5]);
    assert.deepEqual([...classCounts(tree, 1, 2), ...classCounts(tree, 2, 2)], [1, 3, 3, 1]);
  });

  it('leave a missing value free to lie on either side', async () => {
    const rows = STEPS.flatMap((x) => [
      [x, 10],
      ['', 2],
    ]);
    const experiment = { ...base, task: 'regression', features: ['x'], increasing: ['x'] };
    const tree = (await trainOn(toCsv(['x', 'y'], rows), experiment)).tree(0);
    assert.deepEqual([valueAt(tree, [3], 9), valueAt(tree, [NaN], 9)], [10, 2]);
  });

  it('keep a date whole, since its weekday could undo them', async () => {
    const day = (row) => new Date(Date.UTC(2020, 0, 1 + row)).toISOString().slice(0, 10);
    const csv = toCsv(
      ['day', 'y'],
      Array.from({ length: 200 }, (_, row) => [day(row), row + 50 * (row % 7)]),
    );
    const experiment = { ...base, features: ['day'], maxDepth: 2 };
    assert.ok((await trainOn(csv, experiment)).features.length > 1);
    assert.equal((await trainOn(csv, { ...experiment, increasing: ['day'] })).features.length, 1);
  });

  const table = toCsv(
    ['x', 'z', 'kind', 'y'],
    Array.from({ length: 30 }, (_, row) => [row % 7, row % 5, 'abc'[row % 3], (row * 7) % 23]),
  );
  for (const [settings, message] of [
    [{ increasing: ['kind'] }, /"kind" is a category column.*--increasing/],
    [{ target: 'kind', decreasing: ['x'] }, /--decreasing needs a number or two classes/],
    [{ increasing: ['w'] }, /no column "w"/],
    [{ increasing: ['x'], exclude: ['x'] }, /does not use "x"/],
    [{ increasing: ['x'], decreasing: ['X'] }, /in both --increasing and --decreasing/],
  ]) {
    it(`refuse ${JSON.stringify(settings)}`, () =>
      assert.rejects(trainOn(table, { target: 'y', ...settings }), message));
  }
});
