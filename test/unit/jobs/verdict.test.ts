import assert from 'node:assert/strict';
import fc from 'fast-check';
import { verdictTitle } from '../../../src/core/evaluate/verdict';
import { correctedReach } from '../../../src/core/train/corrected-interval';
import { openSession, textSource, toCsv } from '../../support/session';

/** Rows of four numbers from 0 to 999, of which `make` gives the cells. */
function file(count, header, make) {
  const noise = fc.sample(fc.noBias(fc.nat(999)), { seed: 3, numRuns: 4 * count });
  const rows = Array.from({ length: count }, (_, row) => make(noise.slice(4 * row, 4 * row + 4), row));
  return openSession(textSource(toCsv(header, rows)));
}

const patients = (count) =>
  file(count, ['a', 'b', 'ill'], ([a, b, flip]) => [a, b, a > 600 !== flip < 200 ? 'Yes' : 'No']);
const ill = { target: 'ill' };

describe('the verdict', () => {
  it('owns up to a negative R² where a trend has carried the test rows away', async () => {
    const session = file(400, ['t', 'y'], ([noise], row) => [row, 10 * row + noise]);
    const experiment = { target: 'y', include: ['t'], splitBy: 'time', splitColumn: 't' };
    const { verdict, metrics } = await session.job('train', { experiment });
    assert.ok(metrics.test.r2 < 0 && metrics.test.rmse < metrics.baseline.rmse);
    assert.match(verdict.message, /R² is below 0/);
  });

  it('shares its baseline with the scores where folds by time leave the first rows out', async () => {
    const session = file(400, ['t', 'y'], ([noise], row) => [row, 10 * row + noise]);
    const experiment = { target: 'y', include: ['t'], splitBy: 'time', splitColumn: 't', testSize: 0 };
    const { metrics } = await session.job('train', { experiment });
    assert.ok(metrics.crossValidated.rows < 400);
    assert.equal(metrics.baseline.rows, metrics.crossValidated.rows);
  });

  it('goes by test rows on which the pattern is reversed, and says that cross-validation disagrees', async () => {
    const session = file(400, ['x', 'part', 'y'], ([x, noise], row) =>
      row < 300 ? [x, 'train', x + noise] : [x, 'test', 999 - x + noise],
    );
    const experiment = { target: 'y', splitBy: 'marker', splitColumn: 'part' };
    const { verdict, metrics } = await session.job('train', { experiment });
    assert.ok(metrics.test.rmse > metrics.baseline.rmse);
    assert.equal(verdict.code, 'no-better-than-baseline');
    assert.match(verdict.message, /worse than the baseline on the test rows.*disagree.*better in cross-validation/);
    assert.deepEqual((await session.job('evaluate', { experiment })).verdict, verdict);
    assert.ok((await session.job('reportText', { experiment })).includes(verdict.message));
  });

  it('tells good probabilities from useless decisions', async () => {
    const session = patients(600);
    const at = async (threshold) => (await session.job('train', { experiment: { ...ill, threshold } })).verdict;
    assert.equal((await at(0.5)).code, 'fine');
    assert.equal((await at(0)).code, 'no-better-than-baseline');
    assert.equal((await at(1)).code, 'no-better-than-baseline');
    assert.match((await at(1)).message, /probabilities beat the baseline.*finding 0 of/);
  });

  // A risk of 2% in a tenth of the rows, and none elsewhere, removes 1.8% of the Brier score and 32% of the log loss.
  it('credits the probabilities of a rare event, and not those of noise', async () => {
    const session = file(40_000, ['x', 'other', 'ill'], ([x, other], row) => [x, other, x < 100 && row % 50 === 0]);
    const from = async (column) =>
      (await session.job('train', { experiment: { ...ill, features: [column], maxDepth: 1 } })).verdict;
    assert.equal(verdictTitle(await from('x')), 'Useful probabilities, weak decisions');
    assert.equal(verdictTitle(await from('other')), 'No better than the baseline');
  });

  it('is suspect under a leak, and the report praises nothing', async () => {
    const session = file(400, ['a', 'bill', 'ill'], ([a, b]) => [a, b, b > 500 ? 'Yes' : 'No']);
    assert.equal((await session.job('train', { experiment: ill })).verdict.code, 'suspect');
    const text = await session.job('reportText', { experiment: ill });
    assert.match(text, /cannot be trusted/);
    assert.doesNotMatch(text, /discrimination|significantly|beats/);
  });
});

describe('a small study', () => {
  it('leads with cross-validation on all rows, which moves far less with the seed than the test score', async () => {
    const session = patients(110);
    const results = [];
    for (let seed = 0; seed < 8; seed++) results.push(await session.job('train', { experiment: { ...ill, seed } }));
    const spread = (rows) => {
      const scores = results.map(({ metrics }) => metrics[rows].accuracy);
      return Math.max(...scores) - Math.min(...scores);
    };
    assert.ok(spread('crossValidated') < spread('test') / 2);
    const [{ repetition, metrics }] = results;
    assert.deepEqual([repetition.leads, repetition.repeats, metrics.crossValidated.rows], [true, 10, 110]);
    // A fifth of the labels are flipped, so the true rule is right on 80%.
    assert.ok(repetition.intervals.accuracy[0] < 0.8 && repetition.intervals.accuracy[1] > 0.8);
    assert.equal((await session.job('scorecard', { experiment: ill })).rowSet, 'crossValidated');
    assert.match(await session.job('reportText', { experiment: ill }), /repeated 10 times.*On the 28 test rows/);
  });

  it('keeps groups whole in every repeat', async () => {
    const session = file(120, ['who', 'height', 'ill'], (_, row) => {
      const who = Math.floor(row / 4);
      return [`p${who}`, who, who % 2 ? 'Yes' : 'No'];
    });
    const experiment = { ...ill, splitBy: 'group', splitColumn: 'who', features: ['height'], maxDepth: 'none' };
    // Neighbours in height have opposite classes, so only a person's own rows could give the answer.
    assert.ok((await session.job('train', { experiment })).metrics.crossValidated.accuracy < 0.5);
  });

  it('leaves a larger study to its test rows, which asked-for repeats do not touch', async () => {
    const session = patients(400);
    assert.equal((await session.job('train', { experiment: ill })).repetition, null);
    const { repetition, metrics } = await session.job('train', { experiment: { ...ill, repeats: 3 } });
    assert.deepEqual([repetition.leads, repetition.repeats, metrics.crossValidated.rows], [false, 3, 300]);
  });

  it("has Nadeau and Bengio's interval", () => {
    // Two repeats of five folds: the variance is 0.1 / 9, and t on 9 degrees of freedom is 2.2622.
    const scores = Array.from({ length: 10 }, (_, fold) => (fold % 2 ? 0.9 : 0.7));
    assert.ok(Math.abs(correctedReach(scores, 5) - 2.2622 * Math.sqrt((1 / 10 + 1 / 4) * (0.1 / 9))) < 1e-4);
  });
});

describe('the report on how things were chosen', () => {
  const text = (settings) => patients(400).job('reportText', { experiment: { ...ill, ...settings } });

  it("gives the threshold's costs while it is the suggested one", async () => {
    const aims = { missCost: 5, falseAlarmCost: 1, top: 10 };
    const thresholdChoice = { threshold: 0.3, rule: 'cost', rowSet: 'crossValidated', aims };
    assert.match(
      await text({ threshold: 0.3, thresholdChoice }),
      /lowest cost \(5 for a miss and 1 for a false alarm\)/,
    );
    assert.match(await text({ threshold: 0.4, thresholdChoice }), /0\.4, a threshold set by hand/);
  });

  it('names the top columns while no other is used', async () => {
    const topColumns = { kept: ['a'], of: 2 };
    assert.match(await text({ features: ['a'], topColumns }), /top 1 of 2 by permutation importance/);
    assert.doesNotMatch(await text({ topColumns }), /top 1 of 2/);
  });
});
