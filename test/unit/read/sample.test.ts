import assert from 'node:assert/strict';
import { join } from 'node:path';
import iconv from 'iconv-lite';
import { Cancelled } from '../../../src/core/errors';
import { cancel } from '../../../src/core/parallel';
import { Draws } from '../../../src/core/random';
import { drawRows } from '../../../src/core/read/sample/reservoir';
import { sampleCsv } from '../../../src/core/read/sample/sample-csv';
import { sampleRowFile } from '../../../src/core/read/sample/sample-grid';
import { openColumns } from '../../../src/core/read/typed/open-columns';
import { packCells } from '../../../src/core/read/typed/typed-cells';
import { readTable } from '../../../src/runtime/files/read';
import { serialRunner } from '../../support/serial-runner';
import { cellsOf, codesOf, contentOf, read } from './reading';

const sampleOf = (bytes, reading, runner = serialRunner()) =>
  readTable({ kind: 'bytes', bytes, name: 'data.csv', version: '1' }, { columns: [], ...reading }, runner);

/** Streams a text in pieces of random sizes, as if it were far larger than its head. */
function streamed(text, reading, draws) {
  const bytes = Buffer.from(text);
  async function* pieces() {
    for (let at = 0; at < bytes.length;) yield bytes.subarray(at, (at += 1 + draws.below(200)));
  }
  const stream = { pieces: pieces(), check: () => {} };
  return sampleCsv(stream, { columns: [], ...reading }, serialRunner(), { headBytes: 2 ** 15, reportBytes: 0 });
}

/** A file with all that may lie around and among its rows, and each row of data as it was written. */
function messyFile(draws) {
  const pick = (...choices) => choices[draws.below(choices.length)];
  const [delimiter, end, quote] = [pick(',', ';', '\t'), pick('\n', '\r\n', '\r'), pick('""', '\\"')];
  const header = ['key', 'note', 'x', 'y'].join(delimiter);
  const records = [...pick([], ['Survey of 2020', '']), header];
  const rows = [];
  let [line, counted] = [1, 0];
  const nextLine = () => {
    while (counted < records.length) line += records[counted++].split(end).length;
    return line;
  };
  for (let row = 0, count = 2500 + draws.below(1000); row < count; row++) {
    const odd = ['', '# a remark', header, `"key"${header.slice(3)}`, Array(4).fill('""').join(delimiter)];
    if (row > 70 && draws.below(25) === 0) records.push(pick(...odd, Array(6).fill('9').join(delimiter)));
    const [note, written] = pick(
      ['plain', 'plain'],
      ['é€😀', 'é€😀'],
      [`two${delimiter}parts`, `"two${delimiter}parts"`],
      ['say "a" now', `"say ${quote}a${quote} now"`],
      ...(row > 70 ? [['two lines', `"two${end}lines"`]] : []),
    );
    const key = row > 70 && draws.below(50) === 0 ? 'key' : `k${row}`;
    rows.push({ line: nextLine(), key, note, x: String(row) });
    records.push([key, written, row, draws.below(9)].join(delimiter));
  }
  records.push(...pick([], ['', 'Source: a survey'], [['Total', '', '', 999].join(delimiter)]));
  return { text: pick('', '\ufeff') + records.join(end) + pick('', end, end + end), rows };
}

const column = (table, name) =>
  cellsOf(
    table,
    table.columns.find((each) => each.name === name),
  );
const setAside = (table) => table.notices.filter(({ code }) => /-(rows|header)$/.test(code) && code !== 'sampled-rows');
const plain = (rows) => ['id,x', ...Array.from({ length: rows }, (_, row) => `r${row},${row % 7}`)].join('\n');

describe('a sample of the rows', () => {
  it('has the drawn rows of a messy file, in order and on their lines, however the stream is cut', async () => {
    for (let seed = 0; seed < 15; seed++) {
      const draws = new Draws().restart(seed);
      const { text, rows } = messyFile(draws);
      const sample = 100 + draws.below(2000);
      const table = await streamed(text, { sample, seed }, draws);
      const expected = Array.from(drawRows(rows.length, sample, seed), (row) => rows[row]);
      const [keys, notes, xs] = ['key', 'note', 'x'].map((name) => column(table, name));
      const got = [...table.lines].map((line, at) => ({
        line,
        key: keys[at],
        note: notes[at].replace(/\s*[\r\n]+/, ' ').replace('\t', ' '),
        x: xs[at],
      }));
      assert.deepEqual(
        got,
        expected.map((row) => ({ ...row, note: row.note.replace('\t', ' ') })),
        `seed ${seed}`,
      );
      assert.equal(table.sampledFrom, rows.length);
      assert.deepEqual(setAside(table), setAside(await read(text)), `seed ${seed}`);
    }
  });

  it('is the whole table when it is as large as the file, or larger', async () => {
    for (let seed = 0; seed < 6; seed++) {
      const draws = new Draws().restart(seed);
      const { text, rows } = messyFile(draws);
      const sample = rows.length + (seed % 2);
      const whole = await read(text);
      assert.deepEqual(await streamed(text, { sample }, draws), whole);
      assert.deepEqual(await sampleOf(Buffer.from(text), { sample }), whole);
    }
  });

  it('gives every set of rows the same chance over the seeds', () => {
    const counts = new Map();
    for (let seed = 0; seed < 35_000; seed++) {
      const set = drawRows(7, 3, seed).join();
      counts.set(set, (counts.get(set) ?? 0) + 1);
    }
    assert.equal(counts.size, 35);
    // Chi-squared with 34 degrees of freedom passes 65.2 once in a thousand times.
    assert.ok([...counts.values()].reduce((sum, count) => sum + (count - 1000) ** 2 / 1000, 0) < 65.2);
  });

  it('spreads evenly over a long file', () => {
    const tenths = new Array(10).fill(0);
    for (const row of drawRows(2_000_000, 10_000, 3)) tenths[Math.floor(row / 200_000)]++;
    assert.ok(tenths.reduce((sum, count) => sum + (count - 1000) ** 2 / 1000, 0) < 27.9);
  });

  it('reads other encodings, and names the line that does not fit', async () => {
    const text = `${plain(200)}\nré,1`;
    const expected = contentOf(await sampleOf(Buffer.from(text), { sample: 199 }));
    for (const encoding of ['windows-1252', 'utf-16le']) {
      assert.deepEqual(contentOf(await sampleOf(iconv.encode(text, encoding), { sample: 199, encoding })), expected);
    }
    await assert.rejects(sampleOf(iconv.encode(text, 'windows-1252'), { sample: 5 }), /Line 202 is not UTF-8/);
  });

  it('refuses a quote that is never closed, drawn or not', async () => {
    const text = `${plain(9000)}\n"open,1\nr,2`;
    await assert.rejects(streamed(text, { sample: 5 }, new Draws()), /on line 9002 is never closed/);
  });

  it("never draws a report's subtotals", async () => {
    const regions = ['North', 'South', 'East', 'West'].flatMap((name) => [
      `${name},1`,
      `${name},2`,
      `${name},4`,
      `${name} total,7`,
    ]);
    const table = await sampleOf(Buffer.from(['region,sales', ...regions, 'Centre,3'].join('\n')), { sample: 12 });
    assert.equal(table.sampledFrom, 13);
    assert.ok(codesOf(table).includes('subtotal-rows') && !column(table, 'sales').includes('7'));
  });

  describe('of a large file with totals', () => {
    /** Groups of rows, each followed by a row with this label, and with the group's sum unless `value` is given. */
    function groups(count, size, label, value) {
      return Array.from({ length: count }, (_, group) => {
        const rows = Array.from({ length: size }, (_, row) => [`shop ${row % 5}`, 1 + ((group + row) % 7)]);
        return [...rows, [label, value ?? rows.reduce((sum, [, sales]) => sum + sales, 0)]];
      }).flat();
    }
    const closing = [['shop 1', 1]];
    for (const [name, rows, isTotal] of [
      ['skips the totals of small groups', [...groups(8000, 2, 'Total'), ...closing], ([label]) => label === 'Total'],
      ['skips totals past its first rows', [...groups(2, 20_500, 'Total'), ...closing], ([, sales]) => sales > 7],
      ['skips an unlabelled total in the last row', groups(1, 24_000, 'shop 1'), ([, sales]) => sales > 7],
      ['keeps "Total" as a common label', [...groups(8000, 2, 'Total', 500), ...closing], () => false],
      ['keeps "Total" as a rare label', [...groups(2, 20_500, 'Total', 9), ...closing], () => false],
    ]) {
      it(name, async () => {
        const reading = { columns: [], sample: rows.length - 100 };
        const kept = drawRows(rows.length, reading.sample).filter((row) => !isTotal(rows[row]));
        assert.equal(kept.length < reading.sample, name.startsWith('skips'));
        const readLines = async (lines) => {
          const columns = [0, 1].map((field) => packCells(Array.from(lines, (line) => rows[line - 1][field])));
          return openColumns(['shop', 'sales'], [{ lines, columns }], []);
        };
        for (const table of [
          await streamed(['shop,sales', ...rows].join('\n'), reading, new Draws()),
          await sampleRowFile({ rowCount: rows.length, read: readLines }, reading, serialRunner()),
        ]) {
          assert.deepEqual(table.sampled.rows, kept);
          assert.deepEqual(
            column(table, 'sales'),
            Array.from(kept, (row) => String(rows[row][1])),
          );
        }
      });
    }
  });

  it('draws the same rows from a file of typed rows as from its text, with or without a footer', async () => {
    for (const footer of [[], [['Total', 90_000]]]) {
      const rows = [...Array.from({ length: 30_000 }, (_, row) => [`r${row}`, row % 7]), ...footer];
      const readLines = async (lines) => {
        assert.ok(lines.length < 1000);
        const columns = [0, 1].map((field) => packCells(Array.from(lines, (line) => rows[line - 1][field])));
        return openColumns(['id', 'x'], [{ lines, columns }], []);
      };
      const reading = { columns: [], sample: 500, seed: 9 };
      const table = await sampleRowFile({ rowCount: rows.length, read: readLines }, reading, serialRunner());
      assert.equal(table.sampledFrom, 30_000);
      assert.deepEqual(contentOf(table), contentOf(await sampleOf(Buffer.from(['id,x', ...rows].join('\n')), reading)));
    }
  });

  it("draws the rows of a CSV file's twins", async () => {
    const [csv, ...twins] = await Promise.all(
      ['csv', 'xlsx', 'parquet'].map((ending) => {
        const path = join(import.meta.dirname, `../../fixtures/formats/plants.${ending}`);
        return readTable({ kind: 'file', path, name: path, version: '1' }, { columns: [], sample: 20 }, serialRunner());
      }),
    );
    assert.equal(csv.rowCount, 20);
    // Each format spells true and false in its own case.
    const cellsIn = (table) => JSON.stringify(contentOf(table)).toLowerCase();
    for (const twin of twins) assert.equal(cellsIn(twin), cellsIn(csv));
  });

  it('stops reading when it is cancelled', async () => {
    const runner = serialRunner();
    async function* endless() {
      yield Buffer.from(`${plain(100)}\n`);
      for (let piece = 0; piece < 1000; piece++) {
        if (piece === 10) cancel(runner.cancelled);
        yield Buffer.from('r,1\n'.repeat(100));
      }
      assert.fail('It read on.');
    }
    const stream = { pieces: endless(), check: () => {} };
    await assert.rejects(
      sampleCsv(stream, { columns: [], sample: 5 }, runner, { headBytes: 500, reportBytes: 0 }),
      Cancelled,
    );
  });
});
