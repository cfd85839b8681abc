import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { bestAt, comparisonWarnings, differingSettings } from '../../../src/core/compare/differences';
import { MOST_RUNS_OF_A_FILE, SETTLED_MS, withRun } from '../../../src/core/compare/history';
import { experimentSchema } from '../../../src/core/experiment';
import { frame, unframe } from '../../../src/runtime/model-file/model-frame';
import { overlaidRocChart, residualSpreadChart } from '../../../webview/compare/comparison-charts';
import { renderChart, theme } from '../../support/render-chart';
import { openSession, textSource } from '../../support/session';
import { scratchFile } from '../cli/run-cli';

const penguins = readFileSync(join(import.meta.dirname, '../../../media/sample/penguins.csv'), 'utf8');
const cardOf = (settings, text = penguins) =>
  openSession(textSource(text)).job('scorecard', { experiment: { target: 'Species', maxDepth: 2, ...settings } });
const named = (...cards) => cards.map((card, index) => ({ name: `<b>${index}`, dataName: 'data.csv', card }));

describe('comparing models', () => {
  const warningsAgainst = async (...other) => comparisonWarnings(named(await cardOf({}), await cardOf(...other)));

  it('warns of other test rows, data or targets, and of nothing else', async () => {
    assert.deepEqual(await warningsAgainst({ model: 'forest', trees: 5, exclude: ['Island'] }), []);
    assert.deepEqual(await warningsAgainst({}, penguins.replace(/\r?\n/g, '\r\n')), []);
    assert.match((await warningsAgainst({ seed: 1 })).join('|'), /^The test rows differ[^|]*$/);
    assert.match((await warningsAgainst({}, penguins.replace('3750', '3751'))).join('|'), /^The data differs[^|]*$/);
    assert.match((await warningsAgainst({ target: 'Island' }))[0], /different columns \("Species" and "Island"\)/);
    assert.match((await warningsAgainst({ positive: 'Gentoo' }))[0], /different classes/);
    assert.match((await warningsAgainst({ testSize: 0 }))[0], /test rows differ: these are test and cross-validated/);
  });

  it('tells two test files of one length apart', async () => {
    // Another last digit makes them new birds.
    const lines = penguins.replace(/(\.\d),/g, '$15,').split('\n');
    const on = (name, first) =>
      cardOf({ testFile: scratchFile(name, [lines[0], ...lines.slice(first, first + 20)].join('\n')) });
    assert.match(comparisonWarnings(named(await on('t1.csv', 10), await on('t2.csv', 30)))[0], /test rows differ/);
  });

  it('lists only the settings that differ, and marks the better score', async () => {
    const cards = [
      await cardOf({ maxDepth: 1, exclude: ['Island'], maxFeatures: 5 }),
      await cardOf({ maxFeatures: 5 }),
    ];
    assert.deepEqual(
      differingSettings(cards).map(({ name, values }) => [name, ...values]),
      [
        ['exclude', 'Island', 'none'],
        ['max depth', '1', '2'],
        ['further columns', 'none', 'Island'],
      ],
    );
    // Two leaves cannot name three species.
    assert.deepEqual(bestAt(cards, 'accuracy'), [false, true]);
    assert.deepEqual(bestAt(cards, 'brier'), [false, true]);
    assert.deepEqual(bestAt([cards[0], cards[0]], 'accuracy'), [false, false]);
  });

  it("reads a run's own card from its saved model, without the trees", async () => {
    for (const target of ['Species', 'Body Mass (g)']) {
      const session = openSession(textSource(penguins));
      const [experiment, path] = [{ target, maxDepth: 2 }, scratchFile('card.coppice', '')];
      await session.job('save', { experiment, path });
      const file = frame(unframe(readFileSync(path), path).filter(({ tag }) => tag !== 'TREE'));
      const saved = await session.job('savedScorecard', { name: 'card.coppice', file });
      const { spread, sourceVersion, ...card } = JSON.parse(JSON.stringify(await cardOf(experiment)));
      assert.deepEqual(saved, { dataName: 'data.csv', card: { ...card, spread: spread && saved.card.spread } });
      // A file keeps five digits of each residual.
      spread?.forEach((residual, index) => assert.ok(Math.abs(saved.card.spread[index] / residual - 1) < 1e-4));
    }
  });

  it('draws a curve or a box for each model', async () => {
    const room = { theme, width: 420 };
    const roc = await renderChart(overlaidRocChart(named(await cardOf({}), await cardOf({ seed: 1 })), 'Adelie', room));
    assert.match(roc.texts('legend-label').join('|'), /^A <b>0 \(AUC 0\.\d+\)\|B <b>1 \(AUC/);
    const mass = await cardOf({ target: 'Body Mass (g)' });
    const boxes = (await renderChart(residualSpreadChart(named(mass, mass, mass), room))).marks('rect');
    assert.equal(boxes.filter(({ tooltip }) => tooltip).length, 3);
  });
});

describe('the history of runs', () => {
  const run = (id, time, settings, more = {}) => {
    const card = { experiment: experimentSchema.parse({ target: 'y', ...settings }), identity: { data: '', rows: '' } };
    return { id, time, card, data: 'a.csv', ...more };
  };
  const idsAfter = (...runs) =>
    runs.reduce((all, next, at) => withRun(all, next, runs[at - 1]?.id), []).map(({ id }) => id);

  it('passes over the steps of a slider, but not where it rested or another setting changed', () => {
    const steps = [1, 2, 3].map((maxDepth) => run(`d${maxDepth}`, maxDepth, { maxDepth }));
    assert.deepEqual(idsAfter(...steps), ['d3']);
    assert.deepEqual(idsAfter(...steps, run('late', SETTLED_MS + 3, { maxDepth: 4 })), ['late', 'd3']);
    assert.deepEqual(idsAfter(...steps, run('forest', 4, { model: 'forest' })), ['forest', 'd3']);
    assert.deepEqual(idsAfter({ ...steps[0], kept: true }, steps[1]), ['d2', 'd1']);
  });

  it('lists a repeat once, under its name', () => {
    const runs = withRun([run('b', 2, { seed: 1 }), run('a', 1, {}, { name: 'mine' })], run('again', 3, {}));
    assert.deepEqual(
      runs.map(({ id, name }) => name ?? id),
      ['mine', 'b'],
    );
  });

  it("drops a file's oldest runs, but no kept run and none of another file", () => {
    const many = Array.from({ length: 30 }, (_, at) => run(`r${at}`, at, { seed: at + 1 }));
    const ids = idsAfter(run('kept', 0, {}, { kept: true }), run('other', 0, {}, { data: 'b.csv' }), ...many);
    const newest = many.slice(-MOST_RUNS_OF_A_FILE).map(({ id }) => id);
    assert.deepEqual(ids, [...newest.reverse(), 'other', 'kept']);
  });
});
