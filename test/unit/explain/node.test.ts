import assert from 'node:assert/strict';
import fc from 'fast-check';
import { heldOutResult } from '../../../src/core/explain/nodes/held-out';
import { rowsAtNode } from '../../../src/core/explain/nodes/node-rows';
import { criterionChart, nodeBarsChart } from '../../../webview/tabs/tree/inspector/node-charts';
import { editAt, withEdit } from '../../../webview/tabs/tree/inspector/edits';
import { randomStream, randomTable } from '../../support/random-table';
import { renderChart, theme } from '../../support/render-chart';
import { serialRunner } from '../../support/serial-runner';
import { fileSource, openSession, textSource, toCsv } from '../../support/session';
import { describeWithSharedData, sharedFile } from '../../support/shared-data';
import { mean, meets, naiveCurve, naiveImpurity, sum } from './node-oracle';

const NAMES = ['a', 'b', 'c', 'd'];
const opening = { room: { levels: 99, ends: 999 } };
const close = (actual, expected) =>
  assert.ok(Math.abs(actual - expected) <= 1e-6 * Math.max(1, expected), `${actual} is not ${expected}`);
const check = (tables, test) => fc.assert(fc.asyncProperty(tables, test), { seed: 5, numRuns: 15 });

function inspector(source, experiment) {
  const session = openSession(typeof source === 'string' ? textSource(source) : source);
  const job =
    (name) =>
    (input = {}) =>
      session.job(name, { experiment, tree: 0, path: '', opening, ...input });
  const run = () => session.run(experiment, serialRunner());
  return { view: job('treeView'), column: job('nodeColumn'), splits: job('nodeSplits'), run };
}

const ruled = (data, { rule }) => data.filter((row) => rule.every((clause) => meets(row, NAMES, clause)));

describe('a node', () => {
  for (const missing of ['keep', 'impute']) {
    it(`has a rule, with one clause a column, that picks exactly its rows (missing values: ${missing})`, () =>
      check(randomTable({ classes: 3 }), async ({ data, text, experiment }) => {
        const { view, run } = inspector(text, { ...experiment, missing });
        const trained = await run();
        for (const node of (await view()).nodes) {
          assert.equal(new Set(node.rule.map((clause) => clause[0])).size, node.rule.length);
          assert.equal(ruled(data, node).length, node.rows);
          const positions = rowsAtNode(trained, 0, node.path, trained.problem.train);
          assert.deepEqual(
            [...positions].map((row) => data[row]),
            ruled(data, node),
          );
        }
      }));
  }

  for (const classes of [0, 3]) {
    it(`is scored on the test rows that meet its rule (${classes} classes)`, () =>
      check(randomTable({ classes, missing: false, levels: 2 }), async ({ data, experiment }) => {
        const marked = [
          ...data.map((row) => [...row, 'train']),
          ...data.map((row, i) => [...row.slice(0, 4), data.at(i - 1)[4], 'test']),
        ];
        const text = toCsv([...NAMES, 'y', 'set'], marked);
        const tree = await inspector(text, {
          ...experiment,
          splitBy: 'marker',
          splitColumn: 'set',
          testSize: 0.25,
        }).view();
        for (const node of tree.nodes) {
          const y = ruled(marked.slice(data.length), node).map((row) => row[4]);
          const { outcome, heldOut } = node;
          assert.equal(heldOut.rows, y.length);
          if (classes > 0)
            close(heldOut.score, mean(y.map((label) => Number(label === tree.target.classes[outcome.predicted]))));
          else close(heldOut.score, Math.sqrt(mean(y.map((value) => (value - outcome.mean) ** 2))));
        }
      }));
  }

  it("in a forest holds its tree's draws, and is scored on the rows that were not drawn", () =>
    check(randomTable({ classes: 2 }), async ({ data, text, experiment }) => {
      const { view, column, run } = inspector(text, { ...experiment, model: 'forest', trees: 3 });
      const tree = await view({ tree: 2 });
      const { bits, wordsPerTree } = (await run()).fit.forest.bags;
      const drawn = sum(
        [...bits.slice(2 * wordsPerTree)].map((word) => (word >>> 0).toString(2).replaceAll('0', '').length),
      );
      assert.deepEqual([tree.heldOut, tree.nodes[0].heldOut.rows], ['outOfBag', data.length - drawn]);
      for (const { path, rows, impurity } of tree.nodes) {
        const shown = await column({ tree: 2, path, column: 'a', criterion: 'gini' });
        assert.equal(sum(shown.bars.map((bar) => bar.rows)) + shown.missing, rows);
        close(shown.unsplit, impurity);
      }
    }));

  it('fails where held-out rows prefer another class, or the mean of the node above', () => {
    const context = { target: { classes: ['a', 'b'], positive: 1 }, decision: { classWeights: null, threshold: null } };
    const fails = (outcome, parent, ...y) => heldOutResult(context, outcome, parent, Float64Array.from(y)).fails;
    const classes = { kind: 'classes', counts: [1, 9], predicted: 1 };
    assert.deepEqual(
      [[], [0, 1], [0, 0, 1]].map((y) => fails(classes, null, ...y)),
      [false, false, true],
    );
    const [leaf, parent] = [10, 0].map((mean) => ({ kind: 'number', mean, spread: 1 }));
    assert.deepEqual(
      [11, 20, 3].map((y) => fails(leaf, parent, y)),
      [false, false, true],
    );
  });

  it("opens the way to a row's leaf, even through a closed node", () =>
    check(randomTable({ classes: 3 }), async ({ data, text, experiment }) => {
      const { nodes, rowPath } = await inspector(text, experiment).view({
        row: 7,
        opening: { room: { levels: 0, ends: 1 }, closed: [''] },
      });
      const leaf = nodes.find(({ path }) => path === rowPath);
      assert.equal(leaf.question, null);
      assert.ok(ruled(data, leaf).includes(data[7]));
    }));
});

describe('the splits that a node could make', () => {
  const cases = [
    [0, 'squared-error', 'none'],
    [2, 'gini', 'none'],
    [3, 'entropy', 'none'],
    [3, 'misclassification', 'none'],
    [3, 'gini', 'balanced'],
  ];
  for (const [classes, criterion, classWeight] of cases) {
    it(`have the impurity that trying each one gives (${criterion}, weights: ${classWeight})`, () =>
      check(randomTable({ classes }), async ({ data, text, experiment }) => {
        const { view, column, splits } = inspector(text, { ...experiment, criterion, classWeight, maxDepth: 1 });
        const weightOf = (y) => (classWeight === 'none' ? 1 : 1 / data.filter((row) => row[4] === y).length);
        for (const node of (await view()).nodes.filter(({ impurity }) => impurity > 0)) {
          const rows = ruled(data, node);
          const expected = naiveCurve(rows, 0, criterion, weightOf);
          const { curve } = await column({ path: node.path, column: 'a', criterion });
          assert.deepEqual(
            curve.map(({ threshold }) => threshold),
            expected.map(({ threshold }) => threshold),
          );
          curve.forEach(({ impurity }, index) => close(impurity, expected[index].impurity));

          const offered = (await splits({ path: node.path })).candidates.find((candidate) => candidate.column === 'a');
          const byPresence = naiveImpurity(rows, (row) => row[0] === null, criterion, weightOf);
          const gaps = rows.some((row) => row[0] === null) ? [byPresence] : [];
          if (expected.length > 0)
            close(offered.impurity, Math.min(...expected.map(({ impurity }) => impurity), ...gaps));
        }
      }));
  }

  it('are made as the curve promises when forced, for numbers and categories', () =>
    check(randomTable({ classes: 3, missing: false }), async ({ text, experiment }) => {
      const { view, column } = inspector(text, experiment);
      for (const name of ['a', 'b']) {
        const shown = await column({ column: name, criterion: 'gini' });
        for (const point of shown.curve.slice(0, 3)) {
          const { nodes, edited } = await view({
            experiment: { ...experiment, maxDepth: 1, edits: [editAt('', shown, point)] },
          });
          assert.deepEqual(edited, ['']);
          close(sum(nodes.slice(1).map(({ rows, impurity }) => rows * impurity)) / nodes[0].rows, point.impurity);
        }
      }
    }));

  const random = randomStream(3);
  const rows = Array.from({ length: 2000 }, () => [random(), random(), random()].map((value) => +value.toFixed(5)));
  const mirrored = rows.flatMap(([a, b, noise]) => [
    [a, b, noise, a + b > 1],
    [b, a, noise, a + b > 1],
  ]);
  const twins = () => inspector(toCsv(['a', 'b', 'noise', 'y'], mirrored), { target: 'y', testSize: 0, maxDepth: 1 });

  it('win about equally often where two columns are equally good, never for noise, and alike every time', async () => {
    const result = await twins().splits();
    const [first, second, noise] = result.candidates;
    assert.deepEqual([first.wins + second.wins, noise.column, noise.wins], [result.resamples, 'noise', 0]);
    // Four standard deviations of a hundred fair tosses.
    assert.ok(Math.abs(first.wins - 50) <= 20, `${first.wins} wins`);
    assert.deepEqual(await twins().splits(), result);
  });

  it('are thinned without losing the least, and drawn with no bar across the cut', async () => {
    const { view, column } = twins();
    const { question } = (await view()).nodes[0];
    const shown = await column({ column: question.column, criterion: 'gini' });
    assert.equal(shown.thresholds, new Set(mirrored.map(([a]) => a)).size - 1);
    assert.ok(shown.curve.length < 250);
    assert.ok(shown.curve.some(({ label }) => question.answers[0].label.endsWith(` ${label}`)));
    assert.ok(
      shown.bars.every(({ from, to }) => Math.min(shown.cut.threshold - from, to - shown.cut.threshold) < 1e-4),
    );
    const frame = { theme, width: 400 };
    assert.equal((await renderChart(criterionChart(shown, true, frame))).tooltips.length, shown.curve.length);
    const bars = await renderChart(nodeBarsChart(shown, { name: 'y', classes: ['false', 'true'] }, frame));
    assert.equal(sum(bars.marks('rect').map(({ datum }) => datum.rows)), mirrored.length);
    assert.deepEqual(bars.texts('axis-label').slice(-2), ['true', 'false']);
  });

  it('are charted for dates and categories in a regression', async () => {
    const data = rows
      .slice(0, 200)
      .map(([a, b]) => [`2020-0${1 + Math.floor(9 * a)}-15`, `<img ${Math.floor(4 * b)}>`, a + b]);
    const { column } = inspector(toCsv(['day', 'kind', 'y'], data), { target: 'y', testSize: 0 });
    for (const [name, levels] of [
      ['day', 9],
      ['kind', 4],
    ]) {
      const shown = await column({ column: name, criterion: 'squared-error' });
      const frame = { theme, width: 400 };
      assert.equal(
        (await renderChart(nodeBarsChart(shown, { name: 'y', classes: [] }, frame))).tooltips.length,
        levels,
      );
      assert.equal((await renderChart(criterionChart(shown, true, frame))).tooltips.length, levels - 1);
    }
  });

  it('replace the edits at and below the node, and no others', () => {
    const edits = ['', 'L', 'LR', 'R'].map((path) => ({ path, column: 'a' }));
    assert.deepEqual(withEdit(edits, { path: 'L' }), [edits[0], edits[3], { path: 'L' }]);
  });
});

describeWithSharedData('telling Gentoo penguins from the rest', () => {
  const experiment = {
    target: 'species',
    positive: 'Gentoo',
    features: ['bill_depth_mm', 'body_mass_g'],
    missing: 'drop-any',
    stratify: false,
    seed: 1,
    maxDepth: 2,
  };
  const penguins = () => inspector(fileSource(sharedFile('course/penguins.csv')), experiment);

  it('misclassifies 11 of 249 rows at best by bill depth, and 15 by body mass', async () => {
    for (const [column, wrong, labels] of [
      ['bill_depth_mm', 11, ['16.35', '16.45', '16.55']],
      ['body_mass_g', 15, ['4,325', '4,525']],
    ]) {
      const { minima } = await penguins().column({ column, criterion: 'misclassification' });
      assert.deepEqual(
        minima.map(({ label }) => label),
        labels,
      );
      for (const { impurity } of minima) close(impurity, wrong / 249);
    }
  });

  it('marks only the edits that take effect', async () => {
    const edits = [{ path: '', column: 'body_mass_g' }, { path: 'L' }, { path: 'LL' }, { path: 'R', column: 'gone' }];
    const { nodes, edited } = await penguins().view({ experiment: { ...experiment, edits } });
    assert.deepEqual(edited, ['', 'L']);
    assert.deepEqual(
      nodes.slice(0, 3).map(({ question }) => question?.column),
      ['body_mass_g', undefined, 'bill_depth_mm'],
    );
  });
});
