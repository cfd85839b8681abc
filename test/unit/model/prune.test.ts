import assert from 'node:assert/strict';
import fc from 'fast-check';
import { isLeaf, leftChild } from '../../../src/core/model/tree';
import { randomTable } from '../../support/random-table';
import { serialRunner } from '../../support/serial-runner';
import { trainOn } from '../../support/session';

/** The squared error per row and the leaf count of every way to prune the tree. */
function subtrees(tree, node = 0) {
  const asLeaf = { risk: (tree.variance[node] * tree.weight[node]) / tree.weight[0], leaves: 1 };
  if (isLeaf(tree, node)) return [asLeaf];
  const [left, right] = [0, 1].map((side) => subtrees(tree, leftChild(tree, node) + side));
  return [asLeaf, ...left.flatMap((a) => right.map((b) => ({ risk: a.risk + b.risk, leaves: a.leaves + b.leaves })))];
}

describe('cost-complexity pruning', () => {
  it('keeps the subtree of least cost among all of them, and predicts with it', () =>
    fc.assert(
      fc.asyncProperty(
        randomTable({ classes: 0 }),
        fc.integer({ min: 1, max: 120 }),
        async ({ text, experiment }, ccpAlpha) => {
          const whole = await trainOn(text, { ...experiment, maxDepth: 4 });
          const least = Math.min(...subtrees(whole.tree(0)).map(({ risk, leaves }) => risk + ccpAlpha * leaves));
          const pruned = await trainOn(text, { ...experiment, maxDepth: 4, ccpAlpha });
          const predictions = await pruned.predictions('train', serialRunner());
          const { y } = pruned.problem.train;
          const mse = y.reduce((sum, value, row) => sum + (value - predictions[row]) ** 2, 0) / y.length;
          assert.ok(Math.abs(mse + ccpAlpha * pruned.leaves - least) < 1e-3);
        },
      ),
      { seed: 6, numRuns: 40 },
    ));
});
