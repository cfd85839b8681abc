import assert from 'node:assert/strict';
import iconv from 'iconv-lite';
import { cellsOf, codesOf, contentOf, read } from './reading';

describe('rows far longer than a chunk', function () {
  this.timeout(60_000);
  const notes = Array.from({ length: 14 }, (_, row) => `${row} "да",\n${'щи '.repeat(100_000 + row)}и`);
  const rows = notes.map((note, row) => `k${row % 2},${row * row},"${note.replaceAll('"', '""')}"`);
  const text = ['kind,size,note', ...rows, '', 'Total,819,', 'Source: a kitchen'].join('\n');

  for (const encoding of ['utf-8', 'windows-1251', 'utf-16le']) {
    it(`are whole, and so is their footer: ${encoding}`, async () => {
      const table = await read(iconv.encode(text, encoding), { encoding });
      assert.ok(cellsOf(table, table.columns[2]).every((cell, row) => cell === notes[row]));
      assert.deepEqual(
        [...table.lines],
        [...notes.keys()].map((row) => 2 + 2 * row),
      );
      assert.deepEqual(table.notices.find(({ code }) => code === 'footer-rows').lines, [31, 32]);
    });
  }

  it('may hold a line feed where rows end in carriage returns', async () => {
    const table = await read(`a,note\r1,"${'x'.repeat(100_000)}\nend"\r${'2,hi\r'.repeat(30)}`);
    assert.equal(table.rowCount, 31);
    assert.equal(table.lines.at(-1), 33);
  });

  it('are refused at the line of a byte that does not fit', async () => {
    const bytes = iconv.encode(text, 'utf-8');
    bytes[bytes.indexOf('k1,169') + 100_000] = 0xff;
    await assert.rejects(read(bytes), /Line 29 is not UTF-8/);
  });
});

describe('the limit on a row', function () {
  this.timeout(60_000);
  const MB = 2 ** 20;
  const rowsOf = (count) => `k,${'x'.repeat(1021)}\n`.repeat(count);
  const longRow = `k,${'x'.repeat(2 * MB)}\n`;

  it('is 16 MB, however small the rest of the file', async () => {
    const table = await read(`a,b\n${longRow}${rowsOf(3)}`, { header: true });
    assert.equal(cellsOf(table, table.columns[1])[0].length, 2 * MB);
    await assert.rejects(
      read(`a,b\n${rowsOf(1024)}k,${'x'.repeat(40 * MB)}\n`),
      /row on line 1026 is longer than the limit of 16 MB/,
    );
  });

  it('does not count the empty rows that follow', async () => {
    assert.equal((await read(`a,b\n1,2\n${',\n'.repeat(MB)}3,4\n`)).rowCount, 2);
  });

  it('leaves apart two huge labels that differ only near their ends', async () => {
    const cells = ['a', 'b', 'a'].map((last) => `${'x'.repeat(200_000)}${last}`);
    const table = await read(['k,note', ...cells.map((cell, row) => `${row},${cell}`)].join('\n'));
    assert.deepEqual([...table.columns[1].codes], [1, 2, 1]);
    assert.deepEqual(codesOf(table), []);
  });
});

describe('runs of empty rows', function () {
  this.timeout(60_000);

  it('do not hide the notes between them', async () => {
    const rows = Array.from({ length: 500 }, (_, row) => `${row % 7},${row % 3},${row % 5}\n`).join('');
    const table = await read(
      `a,b,c\n${rows}${',,\n'.repeat(40_000)}Source: a survey\n${',,\n'.repeat(1_200_000)}Made in May\n`,
    );
    assert.equal(table.rowCount, 500);
  });

  it('are passed over, whatever they hold and whatever ends the row before', async () => {
    const table = await read('a,b\n1,"x" \n,\n\n , \r\n,\n2,y\n,\n\n3,"z" ,\n,\n,');
    assert.deepEqual(contentOf(table), contentOf(await read('a,b\n1,x\n2,y\n3,z')));
    assert.deepEqual([...table.lines], [2, 7, 10]);
    assert.deepEqual(codesOf(table), []);
  });
});
