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

  it('are refused at the line of a byte that does not fit', async () => {
    const bytes = iconv.encode(text, 'utf-8');
    bytes[bytes.indexOf('k1,169') + 100_000] = 0xff;
    await assert.rejects(read(bytes), /Line 29 is not UTF-8/);
  });
});

describe('runs of empty rows', () => {
  it('are passed over, whatever they hold and whatever ends the row before', async () => {
    const table = await read('a,b\n1,"x" \n,\n\n , \r\n,\n2,y\n,\n\n3,"z" ,\n,\n,');
    assert.deepEqual(contentOf(table), contentOf(await read('a,b\n1,x\n2,y\n3,z')));
    assert.deepEqual([...table.lines], [2, 7, 10]);
    assert.deepEqual(codesOf(table), []);
  });
});
