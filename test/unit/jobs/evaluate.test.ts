import assert from 'node:assert/strict';
import { openSession, textSource, toCsv } from '../../support/session';

const rows = Array.from({ length: 80 }, (_, row) => [
  (row * 7) % 20,
  (row * 7) % 20 < 5 ? 'Yes' : 'No',
  (row * 13) % 31,
]);
const csv = toCsv(['size', 'small', 'price'], rows);
const small = { target: 'small', features: ['size'] };
const evaluate = (experiment, rowSet) => openSession(textSource(csv)).job('evaluate', { experiment, rowSet });

describe('the evaluate job', () => {
  it('scores test rows, else out-of-bag rows, else training rows', async () => {
    const forest = { ...small, model: 'forest', trees: 40 };
    const cases = [
      [forest, 'test', 20],
      [{ ...forest, testSize: 0 }, 'outOfBag', 80],
      [{ ...forest, testSize: 0, bootstrap: false }, 'train', 80],
      [{ ...small, testSize: 0 }, 'train', 80],
    ];
    for (const [experiment, rowSet, count] of cases) {
      const result = await evaluate(experiment, 'test');
      assert.deepEqual([result.rowSet, result.metrics.rows], [rowSet, count]);
    }
  });

  it('scores the rows that are asked for, with the curve of the positive class', async () => {
    const { confusion, classes, curves } = await evaluate(small, 'train');
    assert.deepEqual(confusion, [
      [45, 0],
      [0, 15],
    ]);
    assert.deepEqual(
      curves.map(({ classIndex, auc }) => [classes[classIndex], auc]),
      [['Yes', 1]],
    );
  });

  it('traces each point of a regression to its row of the file', async () => {
    const { points } = await evaluate({ target: 'price', task: 'regression', features: ['size'] });
    assert.equal(points.length, 20);
    for (const { row, actual } of points) assert.equal(actual, rows[row][2]);
  });
});
