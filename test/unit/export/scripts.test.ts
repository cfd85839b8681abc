import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import { exportPyspark } from '../../../src/core/export/pyspark/pyspark';
import { exportSklearn } from '../../../src/core/export/sklearn/sklearn';
import { exportTidymodels } from '../../../src/core/export/tidymodels/tidymodels';
import { itWithPandas, pythonJson } from '../../support/python-runner';
import { AWKWARD, awkwardSheet, deliveries, SCRIPT_CASES, subjectOf } from '../../support/script-cases';
import { toCsv, trainOn } from '../../support/session';

// scripts/check-scripts.ts runs these scripts. Here is what can be told from their text.

async function scriptsOf(text, experiment, name = 'data.csv') {
  const subject = subjectOf(await trainOn(text, experiment), name);
  return { python: exportSklearn(subject), r: exportTidymodels(subject), spark: exportPyspark(subject), subject };
}

const onSheet = (name) => scriptsOf(awkwardSheet(), SCRIPT_CASES.find((each) => each.name === name).experiment);

function assertHolds(script, ...parts) {
  for (const part of parts) assert.ok(script.includes(part), `${part} is not in\n${script}`);
}

describe('scripts that repeat an experiment', () => {
  it('read the file in its own dialect', async () => {
    const { python, r } = await onSheet('categories');
    assertHolds(python, 'range(3)', 'sep=";"', '2: "price"', 'numbers(raw["price"], decimal=",", thousands=".")');
    assertHolds(python, 'dates(raw["day"], dayfirst=True)', 'merged(labels(raw["if"]))');
    assertHolds(r, '";", skip = 3', '"price" = 3', 'dates(.raw[["day"]], "dmy")');
  });

  itWithPandas('skip lines that were set aside, and treat codes, NA and None as Coppice does', async function () {
    this.timeout(600_000);
    const rows = Array.from({ length: 40 }, (_, row) => [
      row === 1 ? -9 : row,
      ['NA', 'None', '', 'big'][row % 4],
      row % 3,
    ]);
    const text = toCsv(['x', 'kind', 'y'], [...rows.slice(0, 20), [], ['x', 'kind', 'y'], ...rows.slice(20)]);
    const path = join(mkdtempSync(join(tmpdir(), 'coppice-')), 'data.csv');
    writeFileSync(path, text);
    const { subject } = await scriptsOf(
      text,
      { target: 'y', task: 'regression', features: ['x', 'kind'], testSize: 0 },
      path,
    );
    subject.recipe.columns[0].missingCodes = [-9];
    const seen = '[len(raw := module["raw"]), int((data := module["data"]).x.isna().sum()), sorted(set(data.kind))]';
    const output = pythonJson(exportSklearn(subject), seen, { path, loader: 'pandas' });
    rmSync(dirname(path), { recursive: true });
    assert.deepEqual(JSON.parse(output.trim().split('\n').at(-1)), [40, 1, ['NA', 'big']]);
    assertHolds(exportTidymodels(subject), 'set_aside <- c(22, 23)', 'without(numbers(.raw[["x"]]), c(-9))');
  });

  itWithPandas('read a test file with its own decimal mark, order of dates, title and total', async function () {
    this.timeout(600_000);
    const folder = mkdtempSync(join(tmpdir(), 'coppice-'));
    const texts = { europe: deliveries('europe'), states: deliveries('states', 'Deliveries\n\n') };
    for (const [name, text] of Object.entries(texts)) writeFileSync(join(folder, name), text);
    const seen = `[[len(rows), rows.weight.iloc[0], rows.day.iloc[1], rows.day.iloc[12], rows.day.iloc[13]]
      for rows in (module["train"], module["test"])]`;
    const expected = (name) => {
      const weight = Number(/^d0[;,](\d+[.,]\d\d)/m.exec(texts[name])[1].replace(',', '.'));
      return [200, weight, ...['02-02', '01-13', '02-14'].map((day) => Date.parse(`2024-${day}`) / 1000)];
    };
    for (const [data, test] of [Object.keys(texts), Object.keys(texts).reverse()]) {
      const experiment = { target: 'cost', features: ['weight', 'day'], testFile: join(folder, test) };
      const path = join(folder, data);
      const { python } = await scriptsOf(texts[data], experiment, path);
      const output = pythonJson(python, seen, { path: join(folder, 'europe'), delimiter: ';', loader: 'pandas' });
      assert.deepEqual(JSON.parse(output.trim().split('\n').at(-1)), [data, test].map(expected));
    }
    rmSync(folder, { recursive: true });
  });

  it('boost with the same settings, and own up to one model in place of several', async () => {
    const { python, r } = await onSheet('boosted-counts');
    assertHolds(python, 'HistGradientBoostingRegressor(', 'loss="poisson"', 'max_iter=20,', 'max_leaf_nodes=4,');
    assertHolds(r, 'trees = 20, learn_rate = 0.2', 'max_leaves = 4', '"count:poisson"', 'DIRECTIONS <- c(price = 1)');
    assert.doesNotMatch(python + r, /Coppice averages|squared error, not|no monotonic/);
    const averaged = await onSheet('boosted');
    for (const script of [averaged.python, averaged.r]) assertHolds(script, 'One model is boosted on all');
  });

  it('read clock times as hours', async () => {
    const { python, r } = await onSheet('clock');
    assertHolds(python, 'def hours(cells)', 'hours(raw["time"])', 'dates(raw["month"])');
    assertHolds(r, 'hours <- function(cells)', 'hours(.raw[["time"]])', 'dates(.raw[["month"]])');
  });

  it('give R names that are plain, distinct and not reserved', async () => {
    const rows = Array.from({ length: 40 }, (_, row) => [row % 3, row % 5, row % 7, row % 4, row % 6, row % 2]);
    const features = ['if', 'a b', 'a-b', '2 €', 'вес'];
    const { r } = await scriptsOf(toCsv([...features, 'y'], rows), { target: 'y', features });
    const names = [...r.matchAll(/^ {4}(\S+) = numbers/gm)].map(([, name]) => name);
    assert.deepEqual(names, ['if_1', 'a_b', 'a_b_3', 'x2', 'column', 'y']);
  });

  it('split by each rule', async () => {
    assertHolds((await onSheet('stratified')).python, 'SEED = 3', 'test_size=0.25, random_state=SEED, stratify=');
    const marker = await onSheet('marker');
    assertHolds(marker.python, 'data["set"].isin(["test"])', 'THRESHOLD = 0.3', 'class_weight="balanced"');
    assertHolds(marker.r, 'data$set %in% c("test")', 'anti_join(test, train', 'POSITIVE <- "two\\nlines"');
    const groups = await onSheet('groups');
    assertHolds(groups.python, 'GroupShuffleSplit', 'Other groups are drawn', 'dropna(subset=[TARGET, *FEATURES])');
    assertHolds(groups.r, 'group_initial_split');
    assertHolds((await onSheet('folds')).r, 'train <- data', 'vfold_cv(train, v = 3');
  });

  it('cut a split by time after the last training time', async () => {
    const rows = Array.from({ length: 100 }, (_, row) => [1900 + row, row % 7, row % 2]);
    const experiment = { target: 'y', features: ['x'], splitBy: 'time', splitColumn: 'year', testSize: 0.2 };
    const { python, r } = await scriptsOf(toCsv(['year', 'x', 'y'], rows), experiment);
    assertHolds(python, 'is_test = data["year"] > 1979\n');
    assertHolds(r, 'is_test <- data$year > 1979\n');
  });

  it('merge, drop and order classes as the experiment did', async () => {
    const rows = Array.from({ length: 80 }, (_, row) => [row % 7, 'abcd'[row % 4]]);
    const experiment = { target: 'y', rename: [{ from: 'a', to: 'd' }], dropClasses: ['c'], positive: 'b' };
    const { python, r } = await scriptsOf(toCsv(['x', 'y'], rows), experiment);
    assertHolds(python, 'CLASSES = ["d", "b"]', 'POSITIVE = 1', '.map({"a": 0, "b": 1, "d": 0})');
    assertHolds(r, 'values <- c("a", "b", "d")', 'classes <- c("d", "b", "d")');
  });

  it('do not ask scikit-learn to stratify a class of one row', async () => {
    const rows = Array.from({ length: 80 }, (_, row) => [row % 7, row === 0 ? 'c' : 'ab'[row % 2]]);
    const { python } = await scriptsOf(toCsv(['x', 'y'], rows), { target: 'y' });
    assertHolds(python, 'random_state=SEED)', 'too few rows for scikit-learn to stratify');
  });

  it('write out automatic settings, and own up to those that cannot be repeated', async () => {
    const experiment = { target: AWKWARD.target, criterion: 'misclassification', edits: [{ path: 'L' }] };
    const { python, r, subject } = await scriptsOf(awkwardSheet(), { ...experiment, exclude: ['sales'] });
    const { maxDepth } = subject.model.settings;
    assertHolds(python, `max_depth=${maxDepth},`, 'no misclassification criterion', 'by hand are not repeated');
    assertHolds(r, `tree_depth = ${maxDepth},`, 'R draws other test rows');
  });

  it('give Spark plain names, the same split and classes, and say what it cannot repeat', async () => {
    const marker = (await onSheet('marker')).spark;
    assertHolds(marker, '.alias("size_cm_quit")', 'F.col("set").isin(["test"])', 'POSITIVE = 1  # "two\\nlines"');
    assert.doesNotMatch(marker, /toPandas|(data|train|test|rows|table)\.collect/);
    assertHolds((await onSheet('forest')).spark, 'numTrees=100,', 'maxDepth=30,', 'no deeper than 30');
    assertHolds((await onSheet('boosted')).spark, 'two classes only', 'for label in is_class');
    assertHolds(
      (await onSheet('boosted-counts')).spark,
      'maxDepth=2,',
      'in place of the poisson',
      'no monotonic constraints',
    );
  });

  it('read all the rows of a file that was sampled, and say so', async () => {
    const rows = Array.from({ length: 1200 }, (_, row) => [row % 7, row % 5]);
    const text = `Title\n\n${toCsv(['x', 'y'], [...rows, ['Total', 2400]])}`;
    const { python, r, spark } = await scriptsOf(text, { target: 'y', sample: 50 });
    for (const script of [python, r, spark]) assertHolds(script, "a random sample of the file's 1,200 rows");
    assertHolds(python, 'range(3)', 'nrows=1200');
    assertHolds(r, 'skip = 3', 'n_max = 1200');
    assertHolds(spark, 'lines.limit(3)', 'table.limit(1200)');
    assert.doesNotMatch((await scriptsOf(text, { target: 'y', sample: 5000 })).python, /random sample/);
  });

  it("keep users' text inside string literals, in comments too", async () => {
    const awkward = fc.array(fc.constantFrom(...'"\'\\\n\r#`{}()$ \u2028\u0085é'), { maxLength: 6 });
    const property = fc.asyncProperty(awkward, async (characters) => {
      const text = (role) => `${role} Z${characters.join('')}Z`;
      const rows = Array.from({ length: 60 }, (_, row) => [
        row === 7 ? text('stray') : row % 5,
        text(row % 4 ? 'train' : 'test'),
        text(row % 3 ? 'yes' : 'no'),
      ]);
      const csv = stringify([['x', 'set', 'y'].map(text), ...rows], { quoted_string: true });
      const { columns } = (await trainOn(csv, { target: text('y'), header: true })).problem.table;
      const [x, set, y] = columns.map(({ name }) => name);
      const split = { splitBy: 'marker', splitColumn: set, testValue: text('test') };
      const { python, r, spark } = await scriptsOf(
        csv,
        { target: y, features: [x], header: true, ...split },
        text('file'),
      );
      for (const script of [python, r, spark]) {
        assert.match(script, /Z/);
        assert.doesNotMatch(script, /[\r\u2028\u0085]/);
        assert.doesNotMatch(script.replace(/"(?:[^"\\\n]|\\.)*"/g, '').replaceAll('A-Z', ''), /Z/);
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 40 });
  });
});
