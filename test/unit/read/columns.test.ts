import assert from 'node:assert/strict';
import fc from 'fast-check';
import { formatDate } from '../../../src/core/table/cell-text';
import { levelList } from '../../../src/core/table/levels';
import { isMissingSpelling } from '../../../src/core/cells/missing';
import { cellsOf, codesOf, read, readColumn, TINY_CHUNKS } from './reading';

const counting = (length) => Array.from({ length }, (_, index) => String((index * 7) % 31));
const applying = (notice) => {
  const { type, decimal, dateOrder } = notice.fixes[0].patch.columns[0];
  return { type, decimal, dateOrder };
};

describe('numbers', () => {
  it('are exactly what Number() gives', () => {
    const decimal = fc.tuple(fc.integer(), fc.nat(12)).map(([whole, places]) => (whole / 10 ** places).toFixed(places));
    const short = fc.integer({ min: -40_000, max: 40_000 }).map((whole) => String(whole / 100));
    const double = fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value.toExponential());
    const column = fc.oneof(...[decimal, short, double].map((cell) => fc.array(cell, { minLength: 1, maxLength: 4 })));
    const property = fc.asyncProperty(column, async (cells) => {
      const { values } = (await readColumn(cells)).column;
      assert.deepEqual(
        [...values],
        cells.map((cell) => Number(cell) + 0),
      );
    });
    return fc.assert(property, { seed: 3, numRuns: 500 });
  });

  it('keep the ends of each integer range', async () => {
    for (const end of [127, 128, 32_767, 32_768, 2 ** 31 - 1, 2 ** 31]) {
      assert.deepEqual([...(await readColumn([-end, '', end])).column.values], [-end, NaN, end]);
    }
  });

  it('widen when a late cell needs it', async () => {
    const table = await read(`k,x\n${'a,$1.5\n'.repeat(9)}b,$0.1\n`, {}, TINY_CHUNKS);
    assert.deepEqual([...table.columns[1].values], [...Array(9).fill(1.5), 0.1]);
  });

  it('take single precision only where it is exact', async () => {
    assert.ok((await readColumn(['1', '0.5', ''])).column.values instanceof Float32Array);
    assert.ok((await readColumn(['1', '0.1'])).column.values instanceof Float64Array);
    assert.ok((await readColumn(['1', '16777217'])).column.values instanceof Float64Array);
  });

  it('offer a choice where every value is like 1,234', async () => {
    const cells = ['1,234', '12,500'];
    const first = await readColumn(cells);
    assert.deepEqual([first.cells, first.codes], [['1234', '12500'], ['ambiguous-number']]);
    const second = await readColumn(cells, applying(first.notices[0]));
    assert.deepEqual([second.cells, second.codes], [['1.234', '12.5'], []]);
    assert.deepEqual((await readColumn(cells, undefined, ';')).cells, ['1.234', '12.5']);
    assert.deepEqual((await readColumn(['1.234', '12.500'])).codes, []);
  });

  it('take their format from the whole column', async () => {
    const table = await read(`k;x\n${'a;1.234\n'.repeat(100)}b;2.000,5\n`, {}, TINY_CHUNKS);
    assert.deepEqual([...new Set(table.columns[1].values)], [1234, 2000.5]);
    assert.deepEqual(codesOf(table), []);
  });

  it('name stray words with their lines', async () => {
    const { column, notices } = await readColumn(counting(60).with(10, 'ten').with(30, '-').with(31, 'Inf'));
    assert.deepEqual([column.type, column.missing, notices[0].lines], ['number', 3, [12, 32, 33]]);
    assert.match(notices[0].message, /"ten", "-" and "Inf" on lines 12, 32 and 33/);
  });

  it('are not made of mixed currencies or measures', async () => {
    assert.deepEqual((await readColumn(['$5', '€6'])).codes, ['mixed-column']);
    assert.equal((await readColumn(['5 kg', '500 g'])).type, 'category');
  });
});

describe('dates', () => {
  const spellings = [
    ['2020-03-25 10:00:01', Date.UTC(2020, 2, 25, 10, 0, 1)],
    ['Mar-2018', Date.UTC(2018, 2, 1)],
    ['2018-03', Date.UTC(2018, 2, 1)],
    ['05-Mar-98', Date.UTC(1998, 2, 5)],
    ['March 5th, 2020', Date.UTC(2020, 2, 5)],
    ['3/25/2020 12:30 AM', Date.UTC(2020, 2, 25, 0, 30)],
    ['25.03.20 14:05', Date.UTC(2020, 2, 25, 14, 5)],
    ['2020-03-25T10:00:01.250-05:30', Date.UTC(2020, 2, 25, 15, 30, 1, 250)],
  ];
  for (const [cell, time] of spellings) {
    it(`include ${cell}`, async () => {
      const { column } = await readColumn([cell]);
      assert.deepEqual([column.type, column.values[0]], ['date', time]);
    });
  }

  it('exclude what only looks like one', async () => {
    for (const cell of [
      '2021-02-29',
      '2021-13-01',
      '2021-02-30 10:00:00',
      '1.2.10',
      'may',
      'MAR18',
      '10-20',
      '13/13/2020',
    ]) {
      assert.equal((await readColumn([cell])).type, 'category', cell);
    }
  });

  it('offer a choice where days and months are all under 13', async () => {
    const first = await readColumn(['01/02/2024', '03/04/2024']);
    assert.deepEqual([first.cells, first.codes], [['2024-01-02', '2024-03-04'], ['ambiguous-date']]);
    const second = await readColumn(['01/02/2024', '03/04/2024'], applying(first.notices[0]));
    assert.deepEqual([second.cells, second.codes], [['2024-02-01', '2024-04-03'], []]);
  });

  it('are written with a time only when they have one', () => {
    assert.equal(formatDate(Date.UTC(1960, 0, 2)), '1960-01-02');
    assert.equal(formatDate(Date.UTC(2020, 0, 2, 3, 4)), '2020-01-02 03:04:00');
  });
});

describe('labels', () => {
  it('keep NA and None as levels, and say what else is missing', async () => {
    const { cells, codes } = await readColumn(['NA', 'None', '', '?', 'N/A', 'null', '#REF!', 'Nan', 'Brick']);
    assert.deepEqual([cells, codes], [['NA', 'None', '', '', '', '', '', 'Nan', 'Brick'], ['missing-labels']]);
    assert.deepEqual(['NA', ' n/a', '', 'None', 'no'].map(isMissingSpelling), [true, true, true, false, false]);
  });

  it('lose their padding, whatever its bytes', async () => {
    assert.deepEqual((await readColumn(['\u00a0é a\u3000', ' b\t'])).cells, ['é a', 'b']);
  });

  it('keep their case in short codes', async () => {
    for (const cells of [
      ['a', 'A', 'other'],
      ['AA', 'Aa', 'aa'],
    ])
      assert.deepEqual((await readColumn(cells)).cells, cells);
    assert.deepEqual((await readColumn(['no', 'No', 'no', 'si'])).cells, ['no', 'no', 'no', 'si']);
  });

  it('include codes, with their text intact in chunks that hold only digits', async () => {
    const cells = [...counting(40), '250.80', 'V57', 'E909', 'V45'];
    const table = await read(`k,x\n${cells.map((cell) => `a,${cell}\n`).join('')}`, {}, TINY_CHUNKS);
    assert.deepEqual(cellsOf(table, table.columns[1]), cells);
    assert.deepEqual((await readColumn(['08123', '90210'])).cells, ['08123', '90210']);
    const long = ['12345678901234567890', '12345678901234567891'];
    assert.deepEqual((await readColumn(long)).cells, long);
  });

  it('are text where they hardly repeat', async () => {
    assert.equal((await readColumn(counting(30).map((n) => `person ${n}`))).type, 'text');
    assert.equal((await readColumn(counting(300).map((n) => `person ${n}`))).type, 'category');
  });

  it('are in code point order', () => {
    const label = fc.string({ unit: fc.constantFrom('a', 'B', 'é', '\uff5e', '😀'), minLength: 1 });
    const property = fc.asyncProperty(fc.array(label, { minLength: 1, maxLength: 300, size: 'max' }), async (cells) => {
      const read = await readColumn(cells, { type: 'text' });
      const points = (text) => [...text].map((letter) => letter.codePointAt(0).toString(16).padStart(6, '0')).join('');
      const sorted = [...new Set(cells)].sort((a, b) => (points(a) < points(b) ? -1 : 1));
      assert.deepEqual([levelList(read.column.levels), read.cells], [sorted, cells]);
    });
    return fc.assert(property, { seed: 4, numRuns: 30 });
  });
});

describe('a type that the user sets', () => {
  it('keeps the text of numbers and dates read as labels', async () => {
    assert.deepEqual((await readColumn(['1.50', '1.5', '2'], { type: 'category' })).cells, ['1.50', '1.5', '2']);
    assert.deepEqual((await readColumn(['Mar-2018'], { type: 'text' })).cells, ['Mar-2018']);
  });

  it('makes unreadable cells missing, with a notice', async () => {
    const numbers = await readColumn(['007', 'V57', 'x'], { type: 'number' });
    assert.deepEqual([numbers.cells, numbers.codes], [['7', '', ''], ['stray-values']]);
    const dates = await readColumn(['2020-01-31', 'soon', '5'], { type: 'date' });
    assert.deepEqual([dates.cells, dates.codes], [['2020-01-31', '', ''], ['stray-values']]);
  });

  it('reads digits as dates', async () => {
    assert.deepEqual((await readColumn(['20200131', '1999'], { type: 'date' })).cells, ['2020-01-31', '1999-01-01']);
  });

  it('says why when no cell fits', () =>
    assert.rejects(readColumn(['a', 'b'], { type: 'number' }), { name: 'InputError', message: /"x" has no number/ }));

  it('finds its column by a loose name, an exact one first, and reports one that is gone', async () => {
    const columns = [' my  AGE', 'B', 'gone'].map((name) => ({ name, type: 'category' }));
    const table = await read('My age,b,B\n1,2,3\n', { columns });
    assert.deepEqual(
      table.columns.map(({ type }) => type),
      ['category', 'number', 'category'],
    );
    assert.deepEqual(table.notices[0].fixes[0].patch.columns, columns.slice(0, 2));
  });
});
