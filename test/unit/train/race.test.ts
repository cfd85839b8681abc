import assert from 'node:assert/strict';
import { InputError } from '../../../src/core/errors';
import { takePatch } from '../../../src/core/train/tune/choice';
import { isClearLoser, leaderOf, projectedMean } from '../../../src/core/train/tune/race';
import { tuneChart } from '../../../webview/tabs/tune/tune-chart';
import { randomStream } from '../../support/random-table';
import { renderChart, theme } from '../../support/render-chart';
import { openSession, textSource, toCsv } from '../../support/session';
import { coppice, scratchFile } from '../cli/run-cli';

describe('the rule of a race', () => {
  const plus = (scores, gaps) => gaps.map((gap, fold) => scores[fold] + gap);

  it("drops a candidate once its gap is surely wider than the leader's final error", () => {
    // The leader's scores have a standard deviation of 10, so over 10 folds its error is 10 / √10 = 3.162.
    const leader = [90, 100, 110];
    // Gaps with a standard deviation of 1 are known to within 4.303 × √(1/3 - 1/10) = 2.078.
    assert.equal(isClearLoser(plus(leader, [4.25, 5.25, 6.25]), leader, 10), true);
    assert.equal(isClearLoser(plus(leader, [4.23, 5.23, 6.23]), leader, 10), false);
    // This one surely loses, but may be the simplest within one standard error.
    assert.equal(isClearLoser(plus(leader, [3, 3, 3]), leader, 10), false);
  });

  it('drops none on fewer than three scores, nor one that has every fold', () => {
    assert.equal(isClearLoser([9, 9, 9], [1, 1, 1], 10), true);
    assert.equal(isClearLoser([9, null, 9], [1, 1, 1], 10), false);
    assert.equal(isClearLoser([9, 9, 9], [1, 1, 1], 3), false);
  });

  it('gives no credit for easy folds', () => {
    const [early, full] = [
      [2, 2, 2],
      [1, 1, 1, 9, 8],
    ];
    assert.equal(leaderOf([early, full]), full);
    assert.equal(projectedMean(early, full), 4 + 1);
  });
});

describe('a long search', function () {
  this.timeout(200_000);
  const random = randomStream(5);
  const header = [...'abcdefgh', 'when', 'y'];
  const rows = Array.from({ length: 2000 }, (_, when) => {
    const x = Array.from({ length: 8 }, () => Math.floor(4 * random()));
    return [...x, when, x[0] * (1 + x[1] + x[2]) + 4 * random() > 8 ? 'yes' : 'no'];
  });
  const csv = toCsv(header, rows);
  const experiment = { target: 'y', model: 'forest', features: [...'abcdefgh'], testSize: 0, splitBy: 'random' };
  const values = { maxFeatures: [7, 8], maxDepth: [1, 4], trees: [150, 340] };
  const grid = Object.entries(values).map(([name, values]) => ({ name, values }));

  async function search(input, threads = 1, listeners = {}) {
    const session = openSession(textSource(csv), { threads });
    try {
      return await session.job('tune', { experiment, grid, ...input }, listeners);
    } finally {
      session.close();
    }
  }

  let raced;
  const partials = [];
  before(async () => (raced = await search({}, 1, { onPartial: (result) => partials.push(result) })));

  it('drops the stumps, and chooses as the full search does', async () => {
    const full = await search({ allFolds: true });
    assert.ok(full.candidates.every(({ done, folds }) => done && folds === 10));
    assert.deepEqual([raced.best, raced.simplest], [full.best, full.simplest]);
    raced.candidates.forEach((candidate, index) => {
      const { settings, dropped, done, folds, score, error } = candidate;
      if (settings.maxDepth > 1) return assert.deepEqual(candidate, full.candidates[index]);
      assert.deepEqual([dropped, done, error], [true, false, null]);
      assert.ok(folds < 10 && score < raced.best.score - raced.best.error);
    });
  });

  it('ranks every candidate after the first round', () => {
    assert.ok(partials.some(({ candidates }) => candidates.every(({ folds, score }) => folds === 3 && score > 0.5)));
  });

  it('ends alike on any number of threads', async () => assert.deepEqual(await search({}, 3), raced));

  it('drops none where the folds are periods', async () => {
    const { candidates } = await search({ experiment: { ...experiment, splitBy: 'time', splitColumn: 'when' } });
    assert.ok(candidates.every(({ done }) => done));
  });

  it('says which were dropped in the chart, the report and the table', async () => {
    const { tooltips } = await renderChart(tuneChart(raced, raced.axes[0], { theme, width: 300 }));
    assert.equal(tooltips.filter((tooltip) => JSON.stringify(tooltip).includes('Dropped after')).length, 4);

    const taken = { ...experiment, ...takePatch(raced, raced.best, 'best') };
    const report = await openSession(textSource(csv)).job('reportText', { experiment: taken });
    assert.match(JSON.stringify(report), /of 8 candidates.*dropped 4 candidates early/);

    const flags = Object.entries(values).map(([name, list]) => `--grid ${name}=${list}`);
    const settings = '--target y --model forest --exclude when --test-size 0 --split-by random';
    const { stdout } = coppice('tune', scratchFile('race.csv', csv), `${settings} ${flags.join(' ')}`);
    assert.equal(stdout.match(/≈ 0\.\d+ .*dropped after \d folds/g).length, 4);
  });
});

describe('tuning on one group', () => {
  it('asks for more groups, since no setting spares it the folds', async () => {
    const rows = Array.from({ length: 60 }, (_, row) => [row % 7, row < 45 ? 'north' : 'south', row % 5]);
    const experiment = { target: 'y', task: 'regression', splitBy: 'group', splitColumn: 'site' };
    await assert.rejects(
      openSession(textSource(toCsv(['x', 'site', 'y'], rows))).job('tune', { experiment }),
      (error) =>
        error instanceof InputError && /only one value of "site".*; add rows with other values or/.test(error.message),
    );
  });
});
