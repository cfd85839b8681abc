import assert from 'node:assert/strict';
import fc from 'fast-check';
import { errorIntervals } from '../../../src/core/report/error-intervals';
import { takePatch } from '../../../src/core/train/tune/choice';
import { predictionsName, suggestedName } from '../../../src/extension/files/suggested-name';
import { gatherReport, renderReport, reportHtml, reportText } from '../../../src/jobs/saved/report';
import { tune } from '../../../src/jobs/train/tune';
import { serialRunner } from '../../support/serial-runner';
import { openSession, textSource, toCsv, workerScript } from '../../support/session';

const contextFor = (text) => ({ session: openSession(textSource(text)), runner: serialRunner(), partial() {} });
const times = (count, row) => Array.from({ length: count }, (_, index) => row(index));

// The model answers "yes" where x is 1, which on the test rows gives TP 4, FP 1, FN 2 and TN 5.
const worked = (header = ['x', 'same', 'part', 'y'], [no, yes] = ['no', 'yes']) =>
  toCsv(header, [
    ...times(40, (row) => [row % 2, 7, 'train', row % 2 ? yes : no]),
    ...times(4, () => [1, 7, 'test', yes]),
    [1, 7, 'test', no],
    ...times(2, () => [0, 7, 'test', yes]),
    ...times(5, () => [0, 7, 'test', no]),
    [1, 7, 'train', ''],
  ]);
const marked = { target: 'y', splitBy: 'marker', splitColumn: 'part', include: ['x'] };
const paragraph = (settings = {}) => reportText({ experiment: { ...marked, ...settings } }, contextFor(worked()));

function mentions(text, ...phrases) {
  for (const phrase of phrases) assert.ok(text.includes(phrase), `"${phrase}" is not in: ${text}`);
}

describe("a report's paragraph", () => {
  it('accounts for every row and column, and gives the scores of a known matrix', async () => {
    mentions(
      await paragraph(),
      'data.csv (53 rows)',
      '"same" (constant)',
      '1 row without a value of "y" was left out',
      '"no" (n = 26) and "yes" (n = 26), with "yes" as positive',
      'as marked in "part" into 40 for training and 12 (23%) for testing',
      'accuracy was 75.0% (exact 95% CI 42.8% to 94.5%), sensitivity was 66.7%, specificity was 83.3%, kappa was 0.500',
      'not significantly above the no-information rate of 50.0% (one-sided binomial test, p = 0.073)',
    );
  });

  it('tells of tuning only while its settings are in force', async () => {
    const { basis } = await tune(
      { experiment: marked, grid: [{ name: 'min-leaf', values: [3] }] },
      contextFor(worked()),
    );
    const tuning = {
      metric: 'auc',
      folds: 5,
      candidates: 20,
      rule: 'one-se',
      score: 0.9,
      settings: { minLeaf: 3 },
      basis,
    };
    mentions(await paragraph({ tuning, minLeaf: 3 }), '5-fold cross-validated AUC', '20 candidates', '3 rows per leaf');
    assert.doesNotMatch(await paragraph({ tuning, minLeaf: 4 }), /candidates/);
  });

  it("drops tuning's score once the columns or the split have changed", async () => {
    const context = contextFor(worked());
    const search = await tune({ experiment: marked, grid: [{ name: 'min-leaf', values: [2, 3] }] }, context);
    const tuned = takePatch(search, search.best, 'best');
    mentions(await paragraph(tuned), 'of 2 candidates');
    mentions(await paragraph({ ...tuned, threshold: 0.3 }), 'of 2 candidates');
    for (const change of [
      { include: ['x', 'same'] },
      { splitBy: 'random', splitColumn: undefined, exclude: ['part'] },
    ]) {
      const text = await paragraph({ ...tuned, ...change });
      mentions(text, 'minimum leaf size was chosen by cross-validation in an earlier run');
      assert.doesNotMatch(text, /candidates/);
    }
  });

  it('owns up to the edits that shaped the tree, and to no others', async () => {
    mentions(await paragraph({ edits: [{ path: '', column: 'x' }] }), 'At 1 node, the split was forced or pruned');
    assert.doesNotMatch(await paragraph({ edits: [{ path: 'LLL', column: 'x' }] }), /by hand/);
  });

  it('names the variable that decides a number, and claims no test without test rows', async () => {
    const rows = times(200, (row) => [(row * 7) % 11, (row * 5) % 13, 10 * ((row * 5) % 13) + (row % 3) / 2]);
    const experiment = { target: 'y', model: 'forest', testSize: 0, center: true, include: ['noise', 'signal'] };
    const text = await reportText({ experiment }, contextFor(toCsv(['noise', 'signal', 'y'], rows)));
    mentions(text, 'All 200 rows', 'were centred', 'trial forests', 'On out-of-bag predictions', 'may be optimistic');
    assert.match(text, /leading variables? (was|were) "signal"/);
    assert.doesNotMatch(text, /test/);
  });
});

describe('the intervals of errors', () => {
  it('cover the true error about 95 times in 100', () => {
    // Errors that are uniform on 0 to 1 have a mean of 1/2 and a mean square of 1/3.
    const unit = fc.noBias(fc.integer({ min: 0, max: 1e6 })).map((value) => value / 1e6);
    const samples = fc.sample(fc.array(unit, { minLength: 60, maxLength: 60 }), { seed: 1, numRuns: 1000 });
    const intervals = samples.map((y) =>
      errorIntervals({ y: Float64Array.from(y), predictions: new Float64Array(60) }),
    );
    for (const [name, truth] of Object.entries({ mae: 1 / 2, rmse: Math.sqrt(1 / 3) })) {
      const covered = intervals.filter(({ [name]: [low, high] }) => low <= truth && truth <= high).length;
      assert.ok(covered > 925 && covered < 975, `${name}: ${covered}`);
    }
  });
});

describe('the HTML report', () => {
  it("is self-contained, and keeps users' text as text", async () => {
    const [column, target] = ['<script>a</script>', '</title><img src=x>'];
    const text = worked([column, 'same', 'part', target], ['<b>&no', '</svg><a href=y>']);
    const html = await reportHtml({ experiment: { ...marked, target, include: [column] } }, contextFor(text));
    assert.doesNotMatch(html, /<(script|img|image|a|b|link)\b|var\(|NaN|undefined/);
    assert.doesNotMatch(html.replaceAll('http://www.w3.org/', ''), /https?:/);
    mentions(html, '&lt;script>a', 'ROC curve', 'Confusion matrix', 'Permutation importance', 'The tree', '75.0%');
  });

  it('is the same from stored results', async () => {
    const context = contextFor(worked());
    const stored = JSON.stringify(await gatherReport({ experiment: marked }, context));
    assert.equal(
      await renderReport(JSON.parse(stored), workerScript),
      await reportHtml({ experiment: marked }, context),
    );
  });
});

describe('a suggested file name', () => {
  it('can be imported, if it is Python', () => {
    assert.equal(suggestedName('2024 sales-v1.2.csv', 'tree Python', 'py'), 'model_2024_sales_v1_2_tree_python.py');
  });

  it('for predictions keeps the ending of text, packed or not, and is otherwise a CSV', () => {
    const names = ['a.b.tsv', 'a.b.TSV.GZ', 'a.b.parquet', 'a.b.xlsx'].map((name) => predictionsName(name));
    assert.deepEqual(
      names,
      ['tsv', 'TSV', 'csv', 'csv'].map((ending) => `a.b-predictions.${ending}`),
    );
    assert.equal(predictionsName('sales.xlsx', '../Q1 <new>'), 'sales-q1-new-predictions.csv');
  });

  it("follows the data's name, and is one short name whatever the title", () => {
    assert.equal(suggestedName('my.birds.csv', 'R² against depth', 'png'), 'my.birds-r²-against-depth.png');
    const isSafe = (title) => /^data[^/\\:*?"<>|.]{0,41}\.svg$/u.test(suggestedName('data.csv', title, 'svg'));
    fc.assert(fc.property(fc.oneof(fc.string({ size: 'medium' }), fc.string({ unit: 'binary' })), isSafe), { seed: 1 });
  });
});
