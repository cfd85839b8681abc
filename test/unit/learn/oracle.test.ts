import assert from 'node:assert/strict';
import fc from 'fast-check';
import { childFor, classCounts, featureOf, isLeaf, leftChild, thresholdOf } from '../../../src/core/model/tree';
import { randomTable } from '../../support/random-table';
import { serialRunner } from '../../support/serial-runner';
import { trainOn } from '../../support/session';

const sum = (values) => values.reduce((total, value) => total + value, 0);
const targetOf = (row) => row[4];

/** Impurity times weight, straight from the definitions. */
function impurity(rows, criterion, weightOf) {
  const ys = rows.map(targetOf);
  if (criterion === 'squared-error') return sum(ys.map((y) => (y - sum(ys) / ys.length) ** 2));
  const weights = [...new Set(ys)].map((label) => ys.filter((y) => y === label).length * weightOf(label));
  const shares = weights.map((weight) => weight / sum(weights));
  if (criterion === 'gini') return sum(weights) * (1 - sum(shares.map((p) => p * p)));
  if (criterion === 'entropy') return sum(weights) * -sum(shares.map((p) => p * Math.log2(p)));
  return sum(weights) * (1 - Math.max(...shares));
}

/** Every way to send a node's rows left by one column. */
function* questions(rows, column) {
  const values = [...new Set(rows.map((row) => row[column]))];
  if (column % 2 === 1) {
    for (let subset = 1; subset < 1 << values.length; subset++)
      yield (row) => (subset >> values.indexOf(row[column])) & 1;
    return;
  }
  for (const value of values.filter((candidate) => candidate !== null)) {
    for (const missingLeft of [false, true]) yield (row) => (row[column] === null ? missingLeft : row[column] <= value);
  }
}

function leastImpurity(rows, columns, score, minLeaf) {
  const sides = columns.flatMap((column) =>
    [...questions(rows, column)].map((goesLeft) => [rows.filter(goesLeft), rows.filter((row) => !goesLeft(row))]),
  );
  return Math.min(
    ...sides.filter((pair) => pair.every((side) => side.length >= minLeaf)).map((pair) => sum(pair.map(score))),
  );
}

async function checkAgainstOracle({ data, text, experiment }, settings, columns = [0, 1, 2, 3]) {
  const run = await trainOn(text, { ...experiment, ...settings, features: columns.map((column) => 'abcd'[column]) });
  const { criterion, minLeaf, minSplit, classWeight } = run.settings;
  const { classes } = run.problem.target;
  const weightOf = (label) =>
    classWeight === 'balanced' ? 1 / data.filter((row) => targetOf(row) === label).length : 1;
  const score = (rows) => impurity(rows, criterion, weightOf);
  const tree = run.tree(0);
  const predictions = await run.predictions('train', serialRunner());

  const visit = (node, rows) => {
    assert.equal(tree.weight[node], rows.length);
    const counts = classes.map((label) => rows.filter((row) => targetOf(row) === label).length);
    if (classes.length > 0) assert.deepEqual(classCounts(tree, node, classes.length), counts);
    const least = leastImpurity(rows, columns, score, minLeaf);
    if (isLeaf(tree, node)) {
      assert.ok(score(rows) < 1e-9 || least === Infinity || rows.length < minSplit, 'a leaf could have been split');
      const expected = (classes.length > 0 ? counts : [sum(rows.map(targetOf))]).map((total) => total / rows.length);
      for (const row of rows) {
        expected.forEach((value, k) =>
          assert.ok(Math.abs(predictions[data.indexOf(row) * expected.length + k] - value) < 1e-9),
        );
      }
      return;
    }
    const feature = run.features[featureOf(tree, node)];
    const cell = (row) => row[columns[featureOf(tree, node)]];
    const prepared = (row) => (cell(row) === null ? NaN : (feature.levels?.indexOf(cell(row)) ?? cell(row)));
    const left = leftChild(tree, node);
    const sides = [left, left + 1].map((child) => rows.filter((row) => childFor(tree, node, prepared(row)) === child));
    assert.ok(Math.abs(sum(sides.map(score)) - least) < 1e-6, `node ${node} misses the best split`);
    assert.ok(rows.length >= minSplit && sides.every((side) => side.length >= minLeaf));
    if (feature.type === 'number') {
      const [below, above] = sides.map((side) => side.map(cell).filter((value) => value !== null));
      assert.equal(thresholdOf(tree, node), (Math.max(...below) + Math.min(...above)) / 2);
    }
    sides.forEach((side, index) => visit(left + index, side));
  };
  visit(0, data);
}

describe('a tree beside a naive oracle', () => {
  const cases = [{ classes: 0, settings: {} }];
  for (const criterion of ['gini', 'entropy', 'misclassification']) {
    for (const classes of [2, 4])
      for (const classWeight of ['none', 'balanced']) cases.push({ classes, settings: { criterion, classWeight } });
  }
  for (const { classes, settings } of cases) {
    const title =
      classes === 0 ? 'regression' : `${classes} classes, ${settings.criterion}, weights ${settings.classWeight}`;
    it(`takes the best split at every node: ${title}`, () =>
      fc.assert(
        fc.asyncProperty(randomTable({ classes }), (table) => checkAgainstOracle(table, settings)),
        { seed: 1, numRuns: 15 },
      ));

    it(`takes the best split that the node sizes allow: ${title}`, () =>
      fc.assert(
        fc.asyncProperty(
          randomTable({ classes, rows: 90 }),
          fc.integer({ min: 1, max: 5 }),
          fc.integer({ min: 2, max: 12 }),
          (table, minLeaf, minSplit) => checkAgainstOracle(table, { ...settings, minLeaf, minSplit }, [0, 2]),
        ),
        { seed: 2, numRuns: 8 },
      ));
  }
});
