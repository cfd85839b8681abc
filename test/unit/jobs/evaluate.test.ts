import assert from 'node:assert/strict';
import fc from 'fast-check';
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
  it('scores test rows, else out-of-bag rows, else cross-validated ones', async () => {
    const forest = { ...small, model: 'forest', trees: 40 };
    const cases = [
      [forest, 'test', 20],
      [{ ...forest, testSize: 0 }, 'outOfBag', 80],
      [{ ...forest, testSize: 0, bootstrap: false }, 'crossValidated', 80],
      [{ ...small, testSize: 0 }, 'crossValidated', 80],
      [{ ...forest, testSize: 0.05 }, 'crossValidated', 80],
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

  it('calls a stump underfitted and a full tree on noisy labels overfitted', async () => {
    const noise = fc.sample(fc.noBias(fc.nat(999)), { seed: 1, numRuns: 1800 });
    const noisy = Array.from({ length: 600 }, () => noise.splice(-3)).map(([a, b, flip]) => [
      a,
      b,
      (a > 300 && b > 300) !== flip < 150 ? 'Yes' : 'No',
    ]);
    const session = openSession(textSource(toCsv(['a', 'b', 'both'], noisy)));
    const kinds = [];
    for (const maxDepth of [1, 2, 'none'])
      kinds.push((await session.job('evaluate', { experiment: { target: 'both', maxDepth } })).verdict.code);
    assert.deepEqual(kinds, ['underfitted', 'fine', 'overfitted']);
  });

  it('traces each point of a regression to its row of the file', async () => {
    const { points } = await evaluate({ target: 'price', task: 'regression', features: ['size'] });
    assert.equal(points.length, 20);
    for (const { row, actual } of points) assert.equal(actual, rows[row][2]);
  });
});

describe('the other scoring jobs', () => {
  const job = (name, input, text = csv) => openSession(textSource(text)).job(name, input);

  it('cross-validate in training only where test rows are few', async () => {
    assert.equal((await job('train', { experiment: { ...small, testSize: 0.7 } })).metrics.crossValidated, null);
    const { test, crossValidated } = (await job('train', { experiment: { ...small, testSize: 0.05 } })).metrics;
    assert.deepEqual([test, crossValidated.rows, crossValidated.accuracy], [null, 80, 1]);
  });

  it('suggest the same thresholds whatever the test rows hold', async () => {
    const experiment = { target: 'small', features: ['price'], splitBy: 'marker', splitColumn: 'part' };
    const suggest = async (alter) => {
      const marked = rows.map((row, at) => (at < 20 ? [...alter(row), 'test'] : [...row, 'train']));
      return job('threshold', { experiment }, toCsv(['size', 'small', 'price', 'part'], marked));
    };
    const [plain, altered] = [await suggest((row) => row), await suggest(([size]) => [size, 'Yes', size + 0.5])];
    assert.deepEqual([plain.rowSet, plain.positives, plain.negatives], ['crossValidated', 15, 45]);
    assert.deepEqual(altered.suggestions, plain.suggestions);
  });

  it('refuse a threshold for numbers, and a cost of nothing', async () => {
    const experiment = { target: 'price', task: 'regression' };
    await assert.rejects(job('threshold', { experiment }), /needs exactly two classes/);
    await assert.rejects(job('threshold', { experiment: small, aims: { missCost: 0 } }), /miss-cost cannot be 0/);
  });

  it('sweep every measure at once as they would each alone', async () => {
    const experiment = { target: 'small', features: ['price'] };
    const { others } = await job('sweep', { experiment, everyMetric: true });
    // Eleven measures score classes, and accuracy is the one swept first.
    assert.equal(others.length, 11 - 1);
    for (const { metric, depths } of others)
      assert.deepEqual(depths, (await job('sweep', { experiment, metric })).depths);
  });
});
