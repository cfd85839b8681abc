import assert from 'node:assert/strict';
import { AVERAGE } from '../../../src/core/model/ensemble';
import { StagedVote } from '../../../src/core/model/predict/staged-vote';
import {
  asksCategory,
  featureOf,
  isLeaf,
  leftChild,
  levelGoesRight,
  missingGoesRight,
  thresholdOf,
} from '../../../src/core/model/tree';
import { matrixReader } from '../../../src/core/prepare/features/matrix';
import { randomStream } from '../../support/random-table';
import { toCsv, trainOn } from '../../support/session';

async function trained(seed, missingShare) {
  const random = randomStream(seed);
  const cell = (value) => (random() < missingShare ? null : value);
  const rows = Array.from({ length: 1500 }, () => {
    const [x, few, many] = [random() - 0.5, Math.floor(5 * random()), Math.floor(70 * random())];
    return [cell(x), cell(`few${few}`), cell(`many${many}`), x + (few % 2) + (many % 3) + random()];
  });
  const experiment = { target: 'y', model: 'forest', trees: 3, maxFeatures: 2, minLeaf: 1 };
  const { features, fit, problem } = await trainOn(toCsv(['x', 'few', 'many', 'y'], rows), experiment);
  const read = matrixReader(features, problem.test.columns);
  return { features, trees: fit.forest.trees, read: (count) => read(problem.test.rows.subarray(0, count)) };
}

function naiveValue(tree, row, { maxDepth, minSplit }) {
  let node = 0;
  for (let depth = 0; depth < maxDepth && !isLeaf(tree, node) && tree.weight[node] >= minSplit; depth++) {
    const value = row[featureOf(tree, node)];
    const byValue = () =>
      asksCategory(tree, node) ? levelGoesRight(tree, node, value) : value > thresholdOf(tree, node);
    node = leftChild(tree, node) + (Number.isNaN(value) ? missingGoesRight(tree, node) : byValue());
  }
  return tree.value[node];
}

const stages = [
  { trees: 3, maxDepth: Infinity, minSplit: 0 },
  { trees: 3, maxDepth: Infinity, minSplit: 20 },
  { trees: 2, maxDepth: 4, minSplit: 20 },
  { trees: 3, maxDepth: 7, minSplit: 0 },
];

describe('walking rows down trees', () => {
  for (const count of [1, 53, 300]) {
    it(`reaches the nodes that the questions lead to, for two jobs that take turns on ${count} rows`, async () => {
      const jobs = [await trained(1, 0.1), await trained(2, 0)].map(({ features, trees, read }) => {
        const matrix = read(count);
        return { trees, matrix, vote: new StagedVote(matrix, features, { classCount: 0 }, stages, AVERAGE) };
      });
      for (let index = 0; index < 3; index++) for (const { trees, vote } of jobs) vote.add(trees[index]);
      for (const { trees, matrix, vote } of jobs) {
        assert.ok(trees.some(({ sets }) => sets.length > 0));
        const rows = Array.from({ length: count }, (_, row) => matrix.values.subarray(3 * row, 3 * row + 3));
        const meanOf = (row, stage) =>
          trees.slice(0, stage.trees).reduce((sum, tree) => sum + naiveValue(tree, row, stage), 0) / stage.trees;
        assert.deepEqual(
          vote.predictions.map((predictions) => [...predictions]),
          stages.map((stage) => rows.map((row) => meanOf(row, stage))),
        );
      }
    });
  }
});
