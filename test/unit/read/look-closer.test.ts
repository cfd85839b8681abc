import assert from 'node:assert/strict';
import iconv from 'iconv-lite';
import { encodingName } from '../../../src/core/read/encoding';
import { cellsOf, codesOf, read, readColumn } from './reading';

const count = (length, cell) => Array.from({ length }, (_, row) => cell(row));

describe('codes for missing values', () => {
  const scores = (code) => count(30, (row) => (row % 10 === 4 ? code : `${1 + (row % 7)}.5`));
  const blanked = scores('');

  for (const code of ['-999', '-9999', '9999', '-99', '-999.9']) {
    it(`finds ${code} among small numbers`, async () => {
      const { cells, notices } = await readColumn(scores(code));
      assert.deepEqual(cells, blanked);
      assert.deepEqual(notices[0].fixes[0].patch, { keepCodes: ['x'] });
    });
  }

  it('keeps one that the user wants, or that lies among the other values', async () => {
    const table = await read(['x,y', ...scores('-999').map((cell) => `${cell},a`)].join('\n'), { keepCodes: ['x'] });
    assert.deepEqual(cellsOf(table, table.columns[0]), scores('-999'));
    for (const cells of [
      ['999', '999', '15', '400', '720'],
      ['-999', '-999', '-310', '250', '40'],
    ]) {
      assert.deepEqual((await readColumn(cells)).cells, cells);
    }
  });

  it("takes the user's, in numbers and in labels", async () => {
    const table = await read('n,g\n1,a\n-8.0,refused\n3,b\nrefused,-8\n5,a\n', { missingCode: ['-8', 'refused'] });
    assert.deepEqual(
      table.columns.map((column) => cellsOf(table, column)),
      [
        ['1', '', '3', '', '5'],
        ['a', '', 'b', '', 'a'],
      ],
    );
  });
});

describe('cells that only look like numbers', () => {
  it('keeps lists of answers as labels, and half stars as numbers', async () => {
    assert.equal((await readColumn(['1', '4', '2,4', '1,3', '2', '1,2,4', '3'])).type, 'category');
    assert.deepEqual((await readColumn(['1', '2,5', '4', '3,5', '5', '4,5'])).cells, [
      '1',
      '2.5',
      '4',
      '3.5',
      '5',
      '4.5',
    ]);
    assert.equal((await readColumn(['1,3', '1,7', '2,3', '2', '3,3', '1'])).type, 'number');
  });

  it('names ranges among measurements, and reads the rest', async () => {
    const cells = count(40, (row) => (row % 5 === 0 ? ['10-15', '80+', '<5'][row % 3] : String(20 + row)));
    const column = await readColumn(cells);
    assert.deepEqual(
      column.cells,
      cells.map((cell, row) => (row % 5 === 0 ? '' : cell)),
    );
    assert.match(column.notices[0].message, /8 cells .* "10-15"/);
  });

  it('never reads a cell in another unit as the bare number', async () => {
    const { cells, notices } = await readColumn([...count(20, (row) => `$${row + 1}`), '€7', '8 USD']);
    assert.deepEqual(cells.slice(19), ['20', '', '8']);
    assert.match(notices.at(-1).message, /not a number in \$.*"€7"/);
  });

  it('does not take unmarked amounts and credits for the same sign', async () => {
    const { type, notices } = await readColumn(['12.50', '8.00', '40.00 CR', '3.20', '9.99']);
    assert.equal(type, 'category');
    assert.match(notices[0].message, /marked CR/);
  });
});

describe('one day of each month', () => {
  const months = count(24, (row) => [2021 + Math.floor(row / 12), String(1 + (row % 12)).padStart(2, '0')]);
  const expected = months.map(([year, month]) => `${year}-${month}-05`);

  it('is read as months, whichever part comes first', async () => {
    assert.deepEqual((await readColumn(months.map(([year, month]) => `05/${month}/${year}`))).cells, expected);
    assert.deepEqual(
      (
        await readColumn(
          months.map(([year, month]) => `${month}/05/${year}`),
          undefined,
          ';',
        )
      ).cells,
      expected,
    );
  });
});

describe('a backslash before a closing quote', () => {
  it('is text in a cell of several lines', async () => {
    const table = await read('path,n\n"first\nC:\\data\\",1\nplain,2\n');
    assert.deepEqual(cellsOf(table, table.columns[0]), ['first\nC:\\data\\', 'plain']);
    assert.deepEqual(codesOf(table), []);
  });
});

describe('the extended East Asian encodings', () => {
  // The codes are those of Microsoft's table for code page 949 and of HKSCS-2008.
  for (const [encoding, bytes, letter] of [
    ['cp949', [0x8c, 0x63], '똠'],
    ['cp949', [0xa1, 0x41], '좥'],
    ['big5hkscs', [0x87, 0x40], '䏰'],
  ]) {
    it(`read ${letter} in ${encoding}`, async () => {
      const table = await read(Buffer.concat([Buffer.from('n,x\n1,a\n2,'), Buffer.from(bytes)]), { encoding });
      assert.equal(cellsOf(table, table.columns[1])[1], letter);
    });
  }

  it('read every Korean syllable', async () => {
    const syllables = count(11_172, (at) => String.fromCharCode(0xac00 + at));
    const table = await read(iconv.encode(['n,x', ...syllables.map((one) => `1,${one}`)].join('\n'), 'cp949'), {
      encoding: 'cp949',
    });
    assert.deepEqual(cellsOf(table, table.columns[1]), syllables);
  });
});

describe("the editor's names of encodings", () => {
  it('become the usual ones', () => {
    assert.deepEqual(
      ['utf8bom', 'utf16be', 'windows1250', 'iso885915', 'shiftjis', 'koi8u', 'euckr', 'cp850'].map((id) =>
        encodingName(id),
      ),
      ['utf-8', 'utf-16be', 'windows-1250', 'iso-8859-15', 'shift_jis', 'koi8-u', 'euc-kr', 'cp850'],
    );
  });
});
