import assert from 'node:assert/strict';
import { cellsOf, codesOf, contentOf, read, TINY_CHUNKS } from './reading';

const subtotalLines = async (text) => (await read(text)).notices.find(({ code }) => code === 'subtotal-rows')?.lines;

describe('totals among the rows', () => {
  it('are kept, with a warning that names their lines', async () => {
    const text = 'region,sales\nEast,10\nEast,15.5\nEast Total,25.5\nWest,7\nWest,\nWest,9\nSubtotal,16\nNorth,4\n';
    assert.deepEqual(await subtotalLines(text), [4, 8]);
    assert.equal((await read(text)).rowCount, 8);
  });

  it('are found above their parts', async () => {
    assert.deepEqual(await subtotalLines('sex,n\nTotal,30\nM,12\nF,18\nTotal,9\nM,4\nF,5\n'), [2, 5]);
  });

  it('are not a label Total whose numbers add up to nothing', async () => {
    const text = 'eclipse,seconds\nPartial,70\nAnnular,31\nTotal,142\nPartial,12\nAnnular,55\nTotal,90\nPartial,8\n';
    assert.equal(await subtotalLines(text), undefined);
  });
});

describe('backslashes before quotes', () => {
  const cells = ['5" pipe', 'say "hi"', 'a 6"', 'plain'];
  for (const delimiter of [' ', '\t', ',']) {
    it(`are R's escapes, between cells parted by ${JSON.stringify(delimiter)}`, async () => {
      const rows = cells.map((cell, row) => `"${cell.replaceAll('"', '\\"')}"${delimiter}${row % 2}`);
      const table = await read([`"item"${delimiter}"n"`, ...rows].join('\n'), {}, TINY_CHUNKS);
      assert.deepEqual(cellsOf(table, table.columns[0]), cells);
    });
  }

  it('are text where the file makes sense as it stands', async () => {
    const table = await read('path,n\n"C:\\data\\",1\n"{""a"":""x\\""y""}",0\n');
    assert.deepEqual(cellsOf(table, table.columns[0]), ['C:\\data\\', '{"a":"x\\"y"}']);
  });
});

describe('one column of names', () => {
  it('keeps its unquoted commas', async () => {
    const cells = ['Smith, John', "O'Neil, Ann", 'Cher', 'King, Martin, Jr.'];
    const table = await read(['Full name', ...cells].join('\n'));
    assert.deepEqual(contentOf(table), [{ name: 'Full name', type: 'category', cells }]);
  });

  it('is not a padded table under a title', async () => {
    const table = await read('People\nName, City\nJohn, Paris\nAnn, Rome\n');
    assert.deepEqual(cellsOf(table, table.columns[1]), ['Paris', 'Rome']);
    assert.deepEqual(codesOf(table), ['title-rows']);
  });
});
