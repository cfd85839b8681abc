import assert from 'node:assert/strict';
import fc from 'fast-check';
import { namesToOffer } from '../../../webview/shared/components/names-to-offer';
import { chosenReading, readingPatch } from '../../../webview/tabs/data/patches';
import { serialRunner } from '../../support/serial-runner';
import { openSession, textSource, toCsv } from '../../support/session';

const open = (header, rows) => openSession(textSource(toCsv(header, rows)));
const rowsOf = (count, make) => Array.from({ length: count }, (_, row) => make(row));
const page = (session, experiment, query = {}) =>
  session.job('dataColumns', { experiment, filter: '', start: 0, count: 25, ...query });
const sum = (counts) => counts.reduce((total, count) => total + count, 0);

describe('describing columns', () => {
  it('gives roles, missing counts and bars by class, with the target first', async () => {
    const rows = rowsOf(60, (row) => [row % 6 === 5 ? '' : row % 3, ['u', 'v'][+(row % 5 > 0)], 'ab'[row % 2]]);
    const { columns } = await page(open(['x', 'w', 'y'], rows), { target: 'y', testSize: 0, exclude: ['w'] });
    assert.deepEqual(
      columns.map(({ name, role, missing }) => `${name} ${role} ${missing}`),
      ['y target 0', 'x feature 10', 'w excluded 0'],
    );
    const bars = columns[1].distribution.bars.map(({ label, counts }) => `${label}: ${counts}`);
    assert.deepEqual(bars, ['0: 10,10', '1: 10,10', '2: 10,0']);
  });

  it('names the ends of clock times as times', async () => {
    const rows = rowsOf(48, (row) => [`${8 + (row >> 2)}:${11 + 14 * (row % 4)}`, 'ab'[row % 2]]);
    const { columns } = await page(open(['at', 'y'], rows), { target: 'y', testSize: 0 });
    assert.deepEqual(columns[1].distribution.ends, ['8:11', '19:53']);
  });

  it('counts each training row, and no test row, in the bar that spans its value', async () => {
    const values = fc.array(fc.integer({ min: -500, max: 500 }), { minLength: 60, maxLength: 90 });
    const property = fc.asyncProperty(values, fc.constantFrom(1, 8), async (xs, divisor) => {
      const rows = xs.map((x, row) => [x / divisor, row % 3, 'ab'[row % 2]]);
      const [session, experiment] = [open(['x', 'z', 'y'], rows), { target: 'y' }];
      const { train } = await session.problem(experiment, serialRunner());
      const { bars } = (await page(session, experiment)).columns[1].distribution;
      const trained = [...train.rows].map((row) => rows[row][0]);
      let seen = 0;
      for (const { to, counts } of bars) {
        seen += sum(counts);
        assert.ok(seen >= trained.filter((x) => x < to - 1e-9).length);
        assert.ok(seen <= trained.filter((x) => x < to + 1e-9).length);
      }
      assert.equal(seen, trained.length);
    });
    await fc.assert(property, { seed: 1, numRuns: 25 });
  });

  it('cuts a numeric target at its quartiles, and pools rare labels and small classes', async () => {
    const rows = rowsOf(200, (row) => [`k${row % 40}`, ((row * 37) % 100) + 1, row % 3]);
    const session = open(['k', 'y', 'z'], rows);
    const { groups, columns } = await page(session, { target: 'y', testSize: 0 });
    assert.deepEqual(
      groups.map(({ label }) => label),
      ['up to 25', '25 to 50', '50 to 75', 'over 75'],
    );
    const pooled = columns[1].distribution.bars.at(-1);
    assert.deepEqual([pooled.label, sum(pooled.counts)], ['11 others', 11 * 5]);
    assert.equal((await page(session, { target: 'k', testSize: 0 })).groups.at(-1).label, '29 smaller classes');
  });

  it('filters and pages, and suggests the column that tells the classes apart', async () => {
    const cell = (row, column) => ((row * 7 + column) % 11) + (column === 42 ? 8.5 * (row % 2) : 0);
    const rows = rowsOf(88, (row) => [...rowsOf(60, (column) => cell(row, column)), 'ab'[row % 2]]);
    const [session, experiment] = [open([...rowsOf(60, (column) => `Gene${column}`), 'y'], rows), { target: 'y' }];
    const last = await page(session, experiment, { filter: 'gene1', start: 100, count: 5 });
    assert.deepEqual([last.matches, last.start, last.columns.map(({ name }) => name)], [11, 10, ['Gene19']]);
    assert.equal((await session.job('dataChoices', { experiment })).suggested[0], 'Gene42');
  });
});

describe('suggesting columns', () => {
  it('passes over a column that nearly repeats a better one', async () => {
    const rows = rowsOf(120, (row) => {
      const size = ((row * 7) % 31) + 20 * (row % 2);
      return [size, 2 * size + (row % 3), (row * 5) % 17, 'ab'[row % 2]];
    });
    const session = open(['size', 'twin', 'noise', 'y'], rows);
    assert.equal((await session.job('dataChoices', { experiment: { target: 'y' } })).suggested[1], 'noise');
  });
});

describe('sampling points', () => {
  const rows = rowsOf(3000, (row) => [row % 10 === 0 ? '' : (row * 7) % 101, 'pqr'[row % 3], 'ab'[row % 2]]);
  const sample = (plot, seed = 0) =>
    open(['x', 'k', 'y'], rows).job('dataPoints', { experiment: { target: 'y', seed }, columns: ['x', 'k'], plot });

  it("carries each row's index, line, values and side of the split", async () => {
    const { test } = await open(['x', 'k', 'y'], rows).problem({ target: 'y' }, serialRunner());
    const { points, drawable, incomplete } = await sample('scatter');
    assert.deepEqual([new Set(points.map(({ row }) => row)).size, drawable, incomplete], [2000, 2700, 300]);
    for (const { row, line, values, group, test: isTest } of points) {
      assert.deepEqual(
        [line, values, group, isTest],
        [row + 2, [rows[row][0], row % 3], row % 2, test.rows.includes(row)],
      );
    }
  });

  it('follows the seed, and keeps test rows out of the pair plot', async () => {
    const { points } = await sample('pairs');
    assert.equal(points.filter(({ test }) => !test).length, 500);
    assert.deepEqual((await sample('pairs')).points, points);
    assert.notDeepEqual((await sample('pairs', 1)).points, points);
  });
});

describe("the Data tab's choices", () => {
  it("replaces or removes one column's reading and keeps the others", () => {
    const columns = [
      { name: 'a', decimal: 'comma' },
      { name: 'b', type: 'date' },
    ];
    assert.equal(chosenReading('number', columns[0]).label, 'Number 1.234,5');
    assert.deepEqual(readingPatch(columns, 'a', { type: 'text' }).columns, [columns[1], { name: 'a', type: 'text' }]);
    assert.deepEqual(readingPatch(columns, 'b').columns, [columns[0]]);
  });

  it('always offers the chosen columns', () => {
    assert.deepEqual(namesToOffer(['a1', 'b1', 'B2', 'b3'], ['a1'], 'b', 2), ['a1', 'b1', 'B2']);
  });
});
