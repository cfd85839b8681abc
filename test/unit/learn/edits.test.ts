import assert from 'node:assert/strict';
import fc from 'fast-check';
import { childFor, featureOf, isLeaf, leftChild, thresholdOf } from '../../../src/core/model/tree';
import { randomTable } from '../../support/random-table';
import { trainOn } from '../../support/session';

const tables = randomTable({ classes: 0, missing: false });
const check = (...parts) => fc.assert(fc.asyncProperty(tables, ...parts), { seed: 8, numRuns: 20 });
const shape = (tree, node = 0) =>
  isLeaf(tree, node)
    ? tree.weight[node]
    : [
        featureOf(tree, node),
        thresholdOf(tree, node),
        ...[0, 1].map((side) => shape(tree, leftChild(tree, node) + side)),
      ];

describe('an edited tree', () => {
  it('splits where it is told to, and ignores a threshold with every row on one side', () =>
    check(fc.integer({ min: -14, max: 14 }), async ({ data, text, experiment }, quarter) => {
      const threshold = quarter / 4;
      const tree = (await trainOn(text, { ...experiment, edits: [{ path: '', column: 'C', threshold }] })).tree(0);
      const left = data.filter((row) => row[2] <= threshold).length;
      if (left === 0 || left === data.length) assert.deepEqual(tree, (await trainOn(text, experiment)).tree(0));
      else assert.deepEqual([featureOf(tree, 0), tree.weight[1]], [2, left]);
    }));

  it('takes the best split of a column that is named alone', () =>
    check(async ({ text, experiment }) => {
      const forced = await trainOn(text, { ...experiment, maxDepth: 1, edits: [{ path: '', column: 'a' }] });
      assert.deepEqual(forced.tree(0), (await trainOn(text, { ...experiment, maxDepth: 1, features: ['a'] })).tree(0));
    }));

  it('sends the named levels right', () =>
    check(async ({ data, text, experiment }) => {
      const level = data[0][1];
      fc.pre(data.some((row) => row[1] !== level));
      const run = await trainOn(text, { ...experiment, edits: [{ path: '', column: 'b', levels: [level] }] });
      assert.equal(childFor(run.tree(0), 0, run.features[1].levels.indexOf(level)), 2);
      assert.equal(run.tree(0).weight[2], data.filter((row) => row[1] === level).length);
    }));

  it('prunes one branch and leaves the other as it was', () =>
    check(async ({ text, experiment }) => {
      const whole = (await trainOn(text, experiment)).tree(0);
      const pruned = (await trainOn(text, { ...experiment, edits: [{ path: 'L' }] })).tree(0);
      assert.deepEqual(shape(pruned), shape(whole).with(2, whole.weight[1]));
    }));
});
