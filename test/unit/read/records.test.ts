import assert from 'node:assert/strict';
import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import { Cancelled, InputError } from '../../../src/core/errors';
import { cancel } from '../../../src/core/parallel';
import { readTable } from '../../../src/runtime/files/read';
import { serialRunner } from '../../support/serial-runner';
import { cellsOf, codesOf, contentOf, read, TINY_CHUNKS } from './reading';

const refuses = (content, message, reading = {}) =>
  assert.rejects(read(content, reading), { name: 'InputError', message });
const secondColumn = (table) => cellsOf(table, table.columns[1]);

describe('quotes and lines', () => {
  it('keeps stray quotes inside cells', async () => {
    const table = await read('n,name\n1,5" pipe\n2,"Big" Joe\n3, "Big" Al \n4,"a ""b"", c"\n', {}, TINY_CHUNKS);
    assert.deepEqual(secondColumn(table), ['5" pipe', '"Big" Joe', '"Big" Al', 'a "b", c']);
  });

  it('refuses a quote that would swallow rows up to the next quoted cell', () =>
    refuses('n,name\n1,a\n2,"b\n3,c\n4,"d"\n5,e\n', /line 3 is never closed/));

  it('names the line where an unclosed quote starts, far into a file', () =>
    refuses(`n,name\n${'1,a\n'.repeat(50_000)}2,"b\n${'3,c\n'.repeat(50_000)}`, /line 50002 is never closed/));

  it('counts a quoted CRLF as one line', async () => {
    const table = await read('n,note\r\n1,"a\r\nb"\r\n2,c\r\n\r\n3,"d\ne\rf"\r\n4,g', {}, TINY_CHUNKS);
    assert.deepEqual([...table.lines], [2, 4, 6, 9]);
    assert.deepEqual(secondColumn(table), ['a\r\nb', 'c', 'd\ne\rf', 'g']);
  });

  it('fills short rows and sets long ones aside, naming their lines', async () => {
    const table = await read('a,b,c\n1,2,3\n4,5\n6,7,8,9\n3,1,2\n5,5,5\n');
    assert.deepEqual(cellsOf(table, table.columns[2]), ['3', '', '2', '5']);
    assert.deepEqual(
      table.notices.map(({ code, lines }) => [code, lines]),
      [
        ['long-rows', [4]],
        ['short-rows', [3]],
      ],
    );
  });

  it('refuses short rows that would be padded to far more cells than the file has bytes', () => {
    const names = Array.from({ length: 1000 }, (_, index) => `c${index}`);
    const full = `${names.map((_, index) => index % 7).join()}\n`;
    return refuses(
      `${names.join()}\n${full.repeat(70)}${'1,2\n'.repeat(3000)}`,
      /shorter than the 1,000 columns of line 1/,
    );
  });

  it('refuses a file in which many rows are too long', () =>
    refuses(`a,b\n${'1,x\n2,y\n3,y,z\n'.repeat(9)}`, /more cells than the 2 columns on lines 4, 7/));

  it('takes the delimiter that it is given', async () => {
    assert.deepEqual(secondColumn(await read('a b\n1 "x y"\n', { delimiter: ' ' })), ['x y']);
    assert.deepEqual(secondColumn(await read('a;c\tb\n1;2\tx\n', { delimiter: '\\t' })), ['x']);
    await refuses('a,b\n1,2\n', /delimiter cannot be "::"/, { delimiter: '::' });
  });

  it('treats no name or value as special', async () => {
    const words = ['<img src=x>', 'a.b[0]', '__proto__', 'constructor', '"', '\\', '$(zap)'];
    const rows = [words.map((_, index) => index + 0.5), words.map((_, index) => index)];
    assert.deepEqual(
      (await read(stringify([words, ...rows]))).columns.map(({ name }) => name),
      words,
    );
    assert.deepEqual(secondColumn(await read(stringify([['n', 'x'], ...words.map((word) => [1, word])]))), words);
  });
});

describe('encodings', () => {
  const withCell = (...bytes) => Buffer.concat([Buffer.from('n,x\n1,a\n2,'), Buffer.from(bytes), Buffer.from('\n')]);
  const cases = [
    [['windows1252', 'windows-1252', 'cp1252', 'latin1', 'iso88591'], withCell(0x80, 0xe9), '€é'],
    [['windows1251', 'CP1251'], withCell(0xc4, 0xe0), 'Да'],
    [['koi8r', 'KOI8-R'], withCell(0xe4, 0xc1), 'Да'],
    [['cp866'], withCell(0x84, 0xa0), 'Да'],
    [['shiftjis', 'Shift_JIS'], withCell(0x93, 0xfa), '日'],
    [['utf8', 'utf8bom', 'UTF-8'], Buffer.from('\ufeffn,x\n1,a\n2,é\n'), 'é'],
    [['utf16le', 'utf-16'], Buffer.from('\ufeffn\tx\r\n1\ta\r\n2\t日\r\n', 'utf16le'), '日'],
    [['utf16be'], Buffer.from('\ufeffn,x\n1,a\n2,é\n', 'utf16le').swap16(), 'é'],
  ];
  for (const [names, bytes, cell] of cases) {
    it(`reads ${names.join(', ')}`, async () => {
      for (const encoding of names) {
        const table = await read(bytes, { encoding });
        assert.deepEqual([table.columns[0].name, ...secondColumn(table)], ['n', 'a', cell]);
      }
    });
  }

  // Rows of 13 units put a boundary between pieces at every place in a row, inside the emoji and the CRLF too.
  const longRows = Array.from({ length: 9000 }, (_, row) => `${1000 + row}\t日😀é${'ab'[row % 2]}c\r\n`);

  it('reads a long UTF-16 file as its UTF-8 twin', async () => {
    const text = `\ufeffn\tx\r\n${longRows.join('')}`;
    const table = await read(Buffer.from(text, 'utf16le'), { encoding: 'utf16le' });
    assert.deepEqual(contentOf(table), contentOf(await read(Buffer.from(text))));
    assert.equal(table.rowCount, longRows.length);
  });

  it('names the line of half a character in a long UTF-16 file', () =>
    refuses(Buffer.from(`n\tx\r\n${longRows.join('')}1\t\ud83d!\r\n`, 'utf16le'), /Line 9002 is not UTF-16LE/, {
      encoding: 'utf16le',
    }));

  it('names the line and the settings where bytes do not fit', async () => {
    await refuses(withCell(0xe9), /Line 3 is not UTF-8.*with --encoding/);
    await refuses(Buffer.concat([Buffer.from('1,a\n'.repeat(70_000)), withCell(0xe9)]), /Line 70003 is not UTF-8/);
    await refuses(Buffer.from('\ufeffn,x\n1,a\n', 'utf16le'), /UTF-16.*--encoding/);
    await refuses(Buffer.from('n,x\n1,a\n'), /not UTF-16LE/, { encoding: 'utf16le' });
    await refuses(Buffer.from('\ufeffn,x\n1,é\n'), /not WINDOWS-1252/, { encoding: 'windows1252' });
    await refuses(withCell(65), /encoding "klingon" is not supported/, { encoding: 'klingon' });
  });
});

describe('refusals', () => {
  it('refuses an empty file', () => Promise.all(['', '\ufeff', '\n \n,,\n'].map((text) => refuses(text, /is empty/))));
  it('refuses a header alone', () => refuses('a,b\n\n', /no rows of data/));
  it('refuses a binary file', () => refuses(Buffer.from('PK\x03\x04\x14\0\x06\0'), /Line 1 holds binary data/));
  it('refuses too many columns', () => refuses(`${'a,'.repeat(50_000)}a\n1\n`, /Line 1 has 50,001 cells/));
  it('refuses an endless line', () =>
    refuses(`a\tb\n${'x'.repeat(2 ** 25 + 1)}`, /row on line 2 is longer/, { delimiter: '\t' }));
  it('refuses a missing file', () => refuses({ path: 'no/such.csv' }, /no file "no\/such.csv"/));
  it('refuses a folder', () => refuses({ path: import.meta.dirname }, /is a folder/));

  it('stops when cancelled', async () => {
    const runner = serialRunner();
    cancel(runner.cancelled);
    const source = { kind: 'text', text: 'a,b\n1,2\n', name: 'a.csv', version: '1' };
    await assert.rejects(readTable(source, { columns: [] }, runner), Cancelled);
  });
});

describe('any file', () => {
  it('gives back the cells that csv-stringify wrote', () => {
    const inner = fc.string({ unit: fc.constantFrom('a', 'é', '😀', '"', ',', ';', '\n', '\r\n', '\r', ' ', '\t') });
    const rows = fc.array(
      inner.map((text) => `<${text}>`),
      { minLength: 1, maxLength: 12 },
    );
    const dialect = fc.record({
      delimiter: fc.constantFrom(',', ';', '\t', '|'),
      record_delimiter: fc.constantFrom('\n', '\r\n', '\r'),
    });
    const property = fc.asyncProperty(rows, dialect, async (cells, options) => {
      const text = stringify([['n', 'x'], ...cells.map((cell) => [1, cell])], { ...options, quoted_match: /[\r\n]/ });
      const table = await read(text, { columns: [{ name: 'x', type: 'text' }] }, TINY_CHUNKS);
      assert.deepEqual(secondColumn(table), cells);
    });
    return fc.assert(property, { seed: 1, numRuns: 200 });
  });

  const outcome = (content, chunkSize) =>
    read(content, {}, chunkSize).then(
      (table) => {
        assert.ok(table.rowCount > 0 && table.columns.length > 0);
        assert.ok(table.lines.every((line, row) => line > (table.lines[row - 1] ?? 0)));
        assert.equal(new Set(table.columns.map(({ name }) => name)).size, table.columns.length);
        return [contentOf(table), [...table.lines], codesOf(table)];
      },
      (error) => {
        if (!(error instanceof InputError)) throw error;
        return error.message;
      },
    );
  const sameInChunks = async (content) => assert.deepEqual(await outcome(content, TINY_CHUNKS), await outcome(content));
  const CELLS = [
    '1',
    '-2.5',
    '1,5',
    '1.234',
    '007',
    '1e3',
    '',
    ' ',
    'NA',
    '?',
    'a',
    'A ',
    'Total',
    '#',
    '3/4/2020',
    '2020-03-04 05:06:07',
    '\u00a0',
  ];

  it('is a table or a clear error, whatever the chunk size', async () => {
    const soup = fc.string({ unit: fc.constantFrom(...CELLS, ...',,,;\t""\n\n\n\r', 'sep='), maxLength: 60 });
    const row = fc.array(fc.constantFrom(...CELLS), { minLength: 2, maxLength: 3 }).map((cells) => cells.join(';'));
    const grid = fc.array(row, { maxLength: 15 }).map((rows) => rows.join('\n'));
    const runs = Number(process.env.FUZZ_RUNS ?? 1000);
    await fc.assert(fc.asyncProperty(fc.oneof(soup, grid, fc.uint8Array()), sameInChunks), { seed: 2, numRuns: runs });
  });
});
