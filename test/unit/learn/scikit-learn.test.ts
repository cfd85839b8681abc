import assert from 'node:assert/strict';
import { LOSSES } from '../../../src/core/criteria';
import { nodeRisks } from '../../../src/core/model/prune';
import { classCounts, featureOf, isLeaf, leftChild, missingGoesRight, thresholdOf } from '../../../src/core/model/tree';
import recorded from '../../fixtures/trees.json' with { type: 'json' };
import { serialRunner } from '../../support/serial-runner';
import { trainOn } from '../../support/session';

function assertClose(actual, expected, tolerance, where) {
  assert.ok(
    Math.abs(actual - expected) <= tolerance * Math.max(1, Math.abs(expected)),
    `${where}: ${actual}, not ${expected}`,
  );
}

/** Nodes in the order of scikit-learn's: each before its left branch, and that before its right one. */
function preorder(tree, node = 0, path = 'root') {
  if (isLeaf(tree, node)) return [{ node, path }];
  const left = leftChild(tree, node);
  return [{ node, path }, ...preorder(tree, left, `${path} L`), ...preorder(tree, left + 1, `${path} R`)];
}

function assertSameNode({ features, fit }, tree, { node, path }, { mean, variance, risk, ...expected }) {
  const actual = { rows: tree.weight[node] };
  if (expected.counts) actual.counts = classCounts(tree, node, expected.counts.length);
  if (!isLeaf(tree, node)) {
    actual.column = features[featureOf(tree, node)].name;
    actual.threshold = thresholdOf(tree, node) === Infinity ? null : thresholdOf(tree, node);
    if ('missingGoesRight' in expected) actual.missingGoesRight = missingGoesRight(tree, node);
  }
  assert.deepEqual({ path, ...actual }, { path, ...expected });
  if (expected.counts) return;
  assertClose(tree.value[node], mean, 1e-9, `mean at ${path}`);
  assertClose(tree.variance[node], variance, 1e-6, `variance at ${path}`);
  if (risk !== undefined) assertClose(nodeRisks(tree, fit.costing)[node], risk, 1e-6, `risk at ${path}`);
}

describe("a tree without ties equals scikit-learn's", () => {
  for (const { title, settings, csv, nodes, testPredictions } of recorded.cases) {
    it(`with ${title}`, async () => {
      const task = LOSSES[settings.criterion].task;
      const experiment = { target: 'y', task, features: ['x0', 'x1', 'x2', 'x3'], ...settings };
      const run = await trainOn(csv, experiment);
      const tree = run.tree(0);
      preorder(tree).forEach((place, index) => assertSameNode(run, tree, place, nodes[index]));
      assert.equal(tree.size, nodes.length);

      if (!testPredictions) return;
      const predictions = await run.predictions('test', serialRunner());
      assert.equal(predictions.length, testPredictions.length);
      testPredictions.forEach((expected, index) =>
        assertClose(predictions[index], expected, 1e-9, `prediction ${index}`),
      );
    });
  }
});
