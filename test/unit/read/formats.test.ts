import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { checkUnpackedSize } from '../../../src/core/read/limits';
import { columnLetters } from '../../../src/core/table/origin';
import { trainedColumn } from '../../../src/core/table/trained-column';
import { readAsTrained, readTable } from '../../../src/runtime/files/read';
import { serialRunner } from '../../support/serial-runner';
import { openSession } from '../../support/session';
import { describeWithSharedData, sharedFile } from '../../support/shared-data';
import { workbook } from '../../support/workbook';
import { cliPath } from '../cli/run-cli';
import { cellsOf, codesOf, contentOf, read } from './reading';

const fixture = (name) => readFileSync(join(import.meta.dirname, '../../fixtures/formats', name));
const sourceOf = (name, bytes) => ({ kind: 'bytes', bytes, name, version: '1' });
const readFile = (name, bytes = fixture(name), reading = {}) =>
  readTable(sourceOf(name, bytes), { columns: [], ...reading }, serialRunner());
const readSheet = (rows, reading = {}) => readFile('data.xlsx', workbook({ Data: rows }), reading);
const byName = (table) => Object.fromEntries(contentOf(table).map(({ name, type, cells }) => [name, [type, ...cells]]));
const keyed = (cells) => [['key', 'x'], ...cells.map((cell, row) => [`k${row % 2}`, cell])];
const messageOf = (table, code) => table.notices.find((notice) => notice.code === code).message;

describe('files that are not plain text', () => {
  before(cliPath);

  it('gives the same table from every format', async () => {
    const upper = (table) => JSON.stringify(contentOf(table)).toUpperCase();
    const text = upper(await readFile('plants.csv'));
    assert.equal(upper(await readFile('plants.xlsx')), text);
    assert.equal(upper(await readFile('plants.parquet')), text);
    assert.equal(upper(await readFile('plants.csv.gz', gzipSync(fixture('plants.csv')))), text);
  });

  describe('a workbook', () => {
    for (const epoch of ['1900', '1904', 'iso']) {
      it(`has its dates and times when they are stored as ${epoch}`, async () => {
        assert.deepEqual(byName(await readFile(`dates-${epoch}.xlsx`)), {
          day: ['date', '2024-03-04', '1950-01-02'],
          moment: ['date', '2021-07-01 00:00:07', '2021-07-01 23:59:59'],
          time: ['category', '00:05:00', '14:30:01'],
          span: ['category', '30:00:00', '01:30:00'],
        });
      });
    }

    it("knows LibreOffice's mark of the 1904 calendar, and the days before March 1900", async () => {
      const rows = keyed([59, 61, 366].map((day) => ({ attributes: 's="1"', xml: `<v>${day}</v>` })));
      assert.deepEqual(byName(await readSheet(rows)).x, ['date', '1900-02-28', '1900-03-01', '1900-12-31']);
      const table = await readFile('mac.xlsx', workbook({ Data: rows }, 'date1904="true"'));
      assert.deepEqual(byName(table).x, ['date', '1904-02-29', '1904-03-02', '1905-01-01']);
    });

    it('reads cells that do not say where they are', async () => {
      const unplaced = (value) => ({ at: null, xml: `<v>${value}</v>` });
      const table = await readSheet([['a', 'b', 'c'], [1, 2, 3].map(unplaced), [], [null, 5, unplaced(6)]]);
      assert.deepEqual(byName(table), { a: ['number', '1', ''], b: ['number', '2', '5'], c: ['number', '3', '6'] });
      assert.deepEqual([...table.lines], [2, 4]);
    });

    it('keeps the value of a numeric cell among text with decimal commas', async () => {
      const table = await readSheet(keyed([1.234, '2,5', '1.234,5', 3.2021, 'NA', '1.234']));
      assert.deepEqual(byName(table).x, ['number', '1.234', '2.5', '1234.5', '3.2021', '', '1234']);
      assert.deepEqual(codesOf(table), []);
    });

    it('takes stored values for formulas, errors for missing and long digits for codes', async () => {
      const error = { attributes: 't="e"', xml: '<f>1/0</f><v>#DIV/0!</v>' };
      assert.deepEqual(byName(await readSheet(keyed([{ xml: '<f>1+2</f><v>3</v>' }, error, 5]))).x, [
        'number',
        '3',
        '',
        '5',
      ]);
      const ids = ['9007199254740993', '9007199254740995'];
      const table = await readSheet(keyed(ids.map((id) => ({ xml: `<v>${id}</v>` }))));
      assert.deepEqual(byName(table).x, ['category', ...ids]);
    });

    it('warns of formulas that were never calculated, and not of those that give an empty text', async () => {
      const codes = async (cell) => codesOf(await readSheet(keyed([1, cell, 5])));
      assert.deepEqual(await codes({ xml: '<f>1+2</f><v />' }), ['uncalculated-formulas']);
      assert.deepEqual(await codes({ xml: '<f>1+2</f>' }), ['uncalculated-formulas']);
      assert.deepEqual(await codes({ attributes: 't="str"', xml: '<f>""</f><v></v>' }), []);
      assert.deepEqual(await codes({ xml: '<f>1+2</f><v>3</v>' }), []);
    });

    it('reads numeric cells as labels or as missing where the user says so', async () => {
      const rows = keyed([1.5, -999, 'NA', 20]);
      const asLabels = await readSheet(rows, { columns: [{ name: 'x', type: 'category' }] });
      assert.deepEqual(byName(asLabels).x, ['category', '1.5', '-999', 'NA', '20']);
      assert.deepEqual(byName(await readSheet(rows, { missingCode: ['-999'] })).x, ['number', '1.5', '', '', '20']);
    });

    const names = ['plot', 'a', 'b', 'c'];
    const plots = Array.from({ length: 8 }, (_, row) => [`p${row}`, row + 1, row === 5 ? 'oops' : 2 * row, 7]);
    const report = [
      ['Trial'],
      [],
      names,
      ...plots.slice(0, 4),
      [],
      names,
      ...plots.slice(4),
      ['Total', 36, 46, 56],
    ].map((cells) => [null, null, ...cells]);

    it('finds a table anywhere on its sheet, and names rows and cells as the sheet does', async () => {
      const table = await readSheet(report);
      assert.deepEqual(Object.keys(byName(table)), names);
      assert.deepEqual([...table.lines], [4, 5, 6, 7, 10, 11, 12, 13]);
      assert.match(messageOf(table, 'stray-values'), /"oops" in cell E11 of the sheet "Data"\./);
      assert.match(messageOf(table, 'footer-rows'), /^Skipped row 14 of the sheet "Data"/);
      assert.deepEqual([0, 25, 26, 701, 702].map(columnLetters), ['A', 'Z', 'AA', 'ZZ', 'AAA']);
    });

    it('answers the jobs that place rows and notices', async () => {
      const session = openSession(sourceOf('data.xlsx', workbook({ Data: report })));
      const experiment = { target: 'a', features: ['b'], task: 'regression', testSize: 0, maxDepth: 1 };
      const notices = await session.job('notices', { experiment });
      assert.deepEqual(notices.find(({ code }) => code === 'stray-values').lines, [11]);
      const facts = (line) => session.job('rowFacts', { experiment, at: { line, inTestFile: false } });
      assert.equal((await facts(10)).targetText, '5');
      assert.equal(await facts(8), null);
    });

    it('sets aside notes that start with a lone word, as in its CSV twin', async () => {
      const rows = [names, ...plots, ['Counted', null, null, null], [null, 'by hand', null, null]];
      assert.equal((await readSheet(rows)).rowCount, 8);
      assert.equal((await read(rows.join('\n'))).rowCount, 8);
      assert.equal((await readSheet(rows.slice(0, -1))).rowCount, 9);
    });

    it('passes over notes, charts and empty sheets', async () => {
      const table = await readFile('notes.xlsx');
      assert.deepEqual([table.origin.sheet, table.rowCount], ['Data', 4]);
      assert.match(messageOf(table, 'other-sheets'), /no table was found in "About"\./);
    });

    it('reads a hidden sheet only by name', async () => {
      const sheets = { 'Old > new': keyed([1, 2]), Data: keyed([3, 4, 5]), Lookup: keyed([6, 7, 8, 9]) };
      const states = { 'Old > new': 'hidden', Lookup: 'veryHidden' };
      const bytes = workbook(sheets, '', states);
      const table = await readFile('data.xlsx', bytes);
      assert.deepEqual([table.rowCount, table.origin.sheets, codesOf(table)], [3, ['Data'], []]);
      assert.equal((await readFile('data.xlsx', bytes, { sheet: 'Lookup' })).rowCount, 4);
      const onlyHidden = workbook({ ...sheets, Data: [] }, '', states);
      await assert.rejects(readFile('data.xlsx', onlyHidden), /Only hidden sheets have cells; choose "Old > new" or/);
    });

    it('asks which of several tables to read', async () => {
      const bytes = workbook({ Spring: keyed([1, 2]), Notes: [['Ask Ann']], Autumn: keyed([3, 4, 5]) });
      await assert.rejects(readFile('data.xlsx', bytes), ({ message, notices }) => {
        assert.match(message, /choose "Spring" or "Autumn" with --sheet\./);
        return (assert.deepEqual(notices[0].fixes[1].patch, { sheet: 'Autumn' }), true);
      });
      assert.equal((await readFile('data.xlsx', bytes, { sheet: 'autumn' })).rowCount, 3);
      await assert.rejects(readFile('data.xlsx', bytes, { sheet: 'Winter' }), /no sheet "Winter"; choose "Spring"/);
    });

    it('is read as a model that was trained on percentages and decimal commas', async () => {
      const trained = (await read('share;mass\n7%;1.200,5\n35%;3,25\n60%;2.400\n')).columns.map(trainedColumn);
      const rows = [
        ['share', 'mass'],
        [0.073, 1.234],
        [0.5, '2,5'],
        [0.25, 'NA'],
      ];
      const { table } = await readAsTrained(
        sourceOf('new.xlsx', workbook({ Data: rows })),
        trained,
        {},
        serialRunner(),
      );
      assert.deepEqual(byName(table), { share: ['number', '7.3', '50', '25'], mass: ['number', '1.234', '2.5', ''] });
    });

    it('finds a label that is a time, however the training file wrote it', async () => {
      const trained = (await read('time,x\n0:05,1\n2:30:01 PM,2\n')).columns.map(trainedColumn);
      const source = sourceOf('new.xlsx', fixture('dates-1900.xlsx'));
      const { table } = await readAsTrained(source, trained, {}, serialRunner());
      assert.deepEqual(cellsOf(table, table.columns[0]), ['0:05', '2:30:01 PM']);
    });
  });

  describe('a Parquet file', () => {
    it('keeps each type, and leaves nested columns out with a notice', async () => {
      const table = await readFile('types.parquet');
      assert.deepEqual(byName(table), {
        id: ['category', '9007199254740993', '9007199254740992', '7'],
        unsigned: ['category', '18446744073709551615', '', '9223372036854775808'],
        single: ['number', '5.1', '', '-0.003'],
        price: ['number', '1.234', '-0.3', ''],
        exact: ['number', '123456.789', '-0.3', ''],
        key: ['category', '12345678901234567890123', '', '5'],
        flag: ['category', 'TRUE', '', 'FALSE'],
        day: ['date', '2024-03-04', '1950-01-02', ''],
        zoned: ['date', '2024-01-01 12:00:00', '', ''],
        nanos: ['date', '2023-11-14 22:13:20.123', '1969-12-31 23:59:59', ''],
        time: ['category', '14:30:00', '00:00:01.500', ''],
        level: ['category', 'b', 'a', ''],
        raw: ['category', 'old', '0xff', ''],
        nothing: ['category', '', '', ''],
      });
      assert.match(messageOf(table, 'nested-columns'), /"tags" and "point"/);
      assert.deepEqual([...table.lines], [1, 2, 3]);
      assert.deepEqual(byName(await readFile('int96.parquet')).nanos, byName(table).nanos);
    });

    it('has the index of a pandas frame where its CSV twin has it', async () => {
      assert.deepEqual(contentOf(await readFile('indexed.parquet')), contentOf(await read(',x\na,3\nb,1\nc,2\n')));
    });
  });

  describe('refusals', () => {
    const compound = (stream) =>
      Buffer.concat([Buffer.from('d0cf11e0a1b11ae1', 'hex'), Buffer.from(stream, 'utf16le')]);
    const half = (bytes) => bytes.subarray(0, bytes.length / 2);
    function oversized() {
      const bytes = Buffer.from(workbook({ Data: keyed([1, 2]) }));
      // The last entry of the directory claims a gigabyte, unpacked.
      const entry = bytes.lastIndexOf('PK\x01\x02');
      bytes.writeUInt16LE(0, entry + 10);
      bytes.writeUInt32LE(2 ** 30, entry + 24);
      return bytes;
    }
    const cases = [
      ['old.xls', () => compound('Workbook'), /old \.xls format; save it as/],
      ['locked.xlsx', () => compound('EncryptedPackage'), /encrypted; .* without the password/],
      ['cut.xlsx', () => half(fixture('plants.xlsx')), /damaged/],
      ['nothing.xlsx', () => Buffer.of(), /damaged/],
      ['blank.xlsx', () => workbook({ Data: [] }), /is empty/],
      ['names.xlsx', () => workbook({ Data: [['a', 'b']] }), /"Data" has no rows of data/],
      ['large.xlsx', oversized, /unpacks to more than the limit of 500 MB/],
      ['far.xlsx', () => workbook({ Data: [[{ at: 'XFD900000', xml: '<v>1</v>' }]] }), /column XFD and row 900000/],
      ['cut.parquet', () => half(fixture('plants.parquet')), /damaged/],
      ['zeroed.parquet', () => fixture('plants.parquet').fill(0, 4, 600), /damaged/],
      ['locked.parquet', () => Buffer.from('PARE....PARE'), /encrypted/],
      ['cut.csv.gz', () => half(gzipSync(fixture('plants.csv'))), /damaged or cut short/],
    ];
    for (const [name, bytes, message] of cases) {
      it(`says what is wrong with ${name}`, () =>
        assert.rejects(readFile(name, bytes()), { name: 'InputError', message }));
    }

    it('counts the cells of a Parquet file, which may take no room', () => {
      assert.throws(() => checkUnpackedSize(40_000_000, 100, 5000), /unpacks to more than the limit of 2 GB/);
    });
  });

  describeWithSharedData('as other programs write them', () => {
    // The shapes are those that pandas reads, without the notes around the tables of deaths.xlsx.
    for (const [name, sheet, rows, columns] of [
      ['deaths.xlsx', 'arts', 10, 6],
      ['deaths.xlsx', 'other', 10, 6],
      ['embedded-chartsheet.xlsx', 'quakes', 1000, 5],
      ['iris-google-doc.xlsx', undefined, 150, 5],
      ['penguins_raw.parquet', undefined, 344, 18],
      ['vic_elec.parquet', undefined, 52_608, 6],
    ]) {
      it(`reads ${name} ${sheet ?? ''}`, async () => {
        const table = await readFile(name, readFileSync(sharedFile(`other-formats/${name}`)), { sheet });
        assert.deepEqual([table.rowCount, table.columns.length], [rows, columns]);
      });
    }
  });
});
