import assert from 'node:assert/strict';
import fc from 'fast-check';
import { ShuffledWalk } from '../../../src/core/explain/importance/shuffled-walk';
import { childFor, featureOf, isLeaf } from '../../../src/core/model/tree';
import { matrixReader } from '../../../src/core/prepare/features/matrix';
import { randomTable } from '../../support/random-table';
import { trainOn } from '../../support/session';

function leafOf(tree, valueOf) {
  let node = 0;
  while (!isLeaf(tree, node)) node = childFor(tree, node, valueOf(featureOf(tree, node)));
  return node;
}

describe('the walk with shuffled columns', () => {
  it('equals walking every row again for every group of columns', async () => {
    const tables = randomTable({ classes: 0, rows: 700, levels: 40 });
    const property = fc.asyncProperty(tables, fc.nat(1000), async ({ text, experiment }, shift) => {
      const run = await trainOn(text, experiment);
      const tree = run.tree(0);
      const matrix = matrixReader(run.features, run.problem.train.columns)(run.problem.train.rows);
      const { values, rowCount, width } = matrix;
      const rows = Int32Array.from({ length: rowCount }, (_, i) => rowCount - 1 - i);
      const groupCount = shift % 2 ? width : Math.ceil(width / 2);
      const groupOf = Int32Array.from({ length: width }, (_, feature) => feature % groupCount);
      const distances = Int32Array.from({ length: groupCount }, (_, group) => (shift * (group + 1)) % rowCount);
      const lossOf = (leaf, row) => leaf * (row + 1);
      const loss = (shuffled) =>
        rows.reduce((sum, row, i) => {
          const from = (feature) => (groupOf[feature] === shuffled ? rows[(i + distances[shuffled]) % rowCount] : row);
          const leaf = leafOf(tree, (feature) => values[from(feature) * width + feature]);
          return sum + lossOf(leaf, row);
        }, 0);
      const expected = Float64Array.from(distances, (_, group) => (loss(group) - loss(-1)) / rowCount);
      assert.deepEqual(new ShuffledWalk(matrix, groupOf).lossRises(tree, { rows, distances }, lossOf), expected);
    });
    await fc.assert(property, { seed: 2, numRuns: 20 });
  });
});
