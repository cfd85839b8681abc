import assert from 'node:assert/strict';
import { cellsOf, codesOf, contentOf, read, readColumn, TINY_CHUNKS } from './reading';

const subtotalLines = async (text) => (await read(text)).notices.find(({ code }) => code === 'subtotal-rows')?.lines;

describe('totals among the rows', () => {
  it('are set aside, with a notice that names their lines', async () => {
    const text = 'region,sales\nEast,10\nEast,15.5\nEast Total,25.5\nWest,7\nWest,\nWest,9\nSubtotal,16\nNorth,4\n';
    assert.deepEqual(await subtotalLines(text), [4, 8]);
    const table = await read(text);
    assert.deepEqual(cellsOf(table, table.columns[0]), ['East', 'East', 'West', 'West', 'West', 'North']);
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

describe('two stray quotes in one column', () => {
  const fileWith = (cellAt) =>
    ['n,item,y', ...Array.from({ length: 40 }, (_, row) => `${row % 7},${cellAt(row) ?? 'nut'},${row % 2}`)].join('\n');

  it('are warned of where they make one row of several', async () => {
    const text = fileWith((row) => ({ 10: '"bolt', 14: 'pipe 5"' })[row]);
    for (const table of [await read(text), await read(text, {}, TINY_CHUNKS)]) {
      assert.equal(table.rowCount, 36);
      assert.deepEqual(
        table.notices.map(({ code, lines }) => [code, lines]),
        [['joined-rows', [12]]],
      );
    }
  });

  it('are not a note of two lines, or addresses that all have the shape of rows', async () => {
    assert.deepEqual(codesOf(await read(fileWith((row) => (row === 10 ? '"one\ntwo"' : null)))), []);
    assert.deepEqual(codesOf(await read(fileWith((row) => `"Mayor, ${row % 3}\nLugo, Spain"`))), []);
  });
});

describe('one decimal comma among numbers like 1.234', () => {
  const cells = [...Array.from({ length: 40 }, (_, row) => `${1 + (row % 9)}.125`), '2,5'];

  it('does not make them thousands unasked', async () => {
    const { notices, codes } = await readColumn(cells);
    assert.deepEqual(codes, ['ambiguous-number']);
    const fixed = await readColumn(cells, notices[0].fixes[0].patch.columns[0]);
    assert.deepEqual(fixed.cells, [...cells.slice(0, -1), '']);
  });

  it('settles the format where there are many', async () => {
    const { cells: read, codes } = await readColumn(['1.125', '2,5', '3,75', '12']);
    assert.deepEqual([read, codes], [['1125', '2.5', '3.75', '12'], []]);
  });
});

it('reads 03.2021 as a month in a column that is called dates', async () => {
  assert.deepEqual((await readColumn(['03.2021', '10.2020'], { type: 'date' })).cells, ['2021-03-01', '2020-10-01']);
});
