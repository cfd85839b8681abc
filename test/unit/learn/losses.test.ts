import assert from 'node:assert/strict';
import { baseline } from '../../../src/core/evaluate/baseline';
import { computeMetrics } from '../../../src/core/evaluate/metrics';
import { criterionCurve } from '../../../src/core/explain/nodes/criterion-curve';
import { randomStream } from '../../support/random-table';
import { toCsv, trainOn } from '../../support/session';

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** Each criterion's total on some targets, by its definition. */
const NAIVE = {
  'absolute-error': (y) => Math.min(...y.map((centre) => sum(y.map((value) => Math.abs(value - centre))))),
  poisson: (y) =>
    sum(y) > 0 ? 2 * sum(y.map((value) => (value ? value * Math.log((value * y.length) / sum(y)) : 0))) : Infinity,
};

const whole = { target: 'y', features: ['x'], splitBy: 'random', testSize: 0, maxDepth: 'none' };
const copiesOf = (rows) => rows.flatMap((row) => Array(row[2]).fill(row));

function weightedRows(seed) {
  const random = randomStream(seed);
  const below = (limit) => Math.floor(limit * random());
  return Array.from({ length: 50 }, () => [random() < 0.1 ? NaN : below(15), below(3) * below(40), 1 + below(4)]);
}

for (const criterion of Object.keys(NAIVE)) {
  describe(`the criterion ${criterion}`, () => {
    it('has the curve that its definition gives, with weights and missing values', () => {
      for (let seed = 1; seed <= 5; seed++) {
        const rows = weightedRows(seed);
        const [x, y, weights] = [0, 1, 2].map((at) => Float64Array.from(rows, (row) => row[at]));
        const copies = copiesOf(rows);
        const loss = (keeps) => NAIVE[criterion](copies.filter(([x]) => keeps(x)).map(([, y]) => y)) / copies.length;
        const { unsplit, cuts } = criterionCurve(x, y, { criterion, classCount: 0, classWeights: null }, 1, weights);
        assert.ok(Math.abs(unsplit - loss(() => true)) < 1e-9 && cuts.length > 8);
        for (const { below, impurity } of cuts) {
          const sides = [(x) => x <= below, (x) => x > below];
          const least = Math.min(...sides.map((side) => loss(side) + loss((x) => !side(x))));
          assert.ok(Math.abs(impurity - least) < 1e-9, `seed ${seed}, after ${below}`);
        }
      }
    });

    it('takes a weight of k as k copies', async () => {
      const rows = weightedRows(7).map(([x, ...rest]) => [x || 0, ...rest]);
      const header = ['x', 'y', 'w'];
      const weighted = await trainOn(toCsv(header, rows), { ...whole, criterion, weight: 'w' });
      const copied = await trainOn(toCsv(header, copiesOf(rows)), { ...whole, criterion });
      assert.deepEqual(weighted.tree(0).weight, copied.tree(0).weight);
      assert.deepEqual(weighted.tree(0).value, copied.tree(0).value);
    });
  });
}

describe('a regression with its own loss', () => {
  const tableOf = (y) =>
    toCsv(
      ['x', 'y'],
      y.map((value, x) => [x, value]),
    );

  it('refuses a negative count', () =>
    assert.rejects(trainOn(tableOf([3, 0, -2, 1, 5, 8]), { ...whole, criterion: 'poisson' }), /0 or more.*-2/));

  it('is judged beside the median under absolute error', async () => {
    const { problem } = await trainOn(tableOf([1, 2, 3, 5, 9, 100]), { ...whole, criterion: 'absolute-error' });
    assert.equal(baseline(problem, problem.train).predictions[0], 4);
  });

  it('does not peel off single rows where no cut moves a median', async () => {
    const y = Array.from({ length: 2000 }, (_, row) => +(row % 400 === 200));
    const run = await trainOn(tableOf(y), { ...whole, criterion: 'absolute-error' });
    assert.ok(run.depth <= 10, `five lone rows need ten cuts, not ${run.depth}`);
  });

  it('has a finite deviance where 0 was predicted for a count', () => {
    const target = { task: 'regression', classes: [], loss: 'poisson' };
    const scored = (predictions) => computeMetrics({ target, y: Float64Array.of(0, 4), predictions });
    assert.ok(Math.abs(scored([1, 2]).deviance - (4 * Math.LN2 - 1)) < 1e-12);
    assert.ok(Number.isFinite(scored([0, 0]).deviance));
  });
});
