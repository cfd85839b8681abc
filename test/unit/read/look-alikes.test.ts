import assert from 'node:assert/strict';
import fc from 'fast-check';
import { readClock } from '../../../src/core/cells/clock';
import { formatClock } from '../../../src/core/numbers';
import { findColumn } from '../../../src/core/table/names';
import { codesOf, contentOf, read, readColumn, TINY_CHUNKS } from './reading';

const times = (count, make) => Array.from({ length: count }, (_, row) => make(row));
const two = (number) => String(number).padStart(2, '0');

/** The column `x`, which must not depend on where the chunks end. */
async function columnOf(cells) {
  const text = ['k;x', ...cells.map((cell, row) => `${row % 3};${cell}`)].join('\n');
  const [whole, cut] = [await read(text), await read(text, {}, TINY_CHUNKS)];
  assert.deepEqual([contentOf(cut), cut.notices], [contentOf(whole), whole.notices]);
  return { ...contentOf(whole)[1], codes: codesOf(whole), notices: whole.notices };
}

describe('clock times', () => {
  const quarters = times(48, (row) => `${8 + (row >> 2)}:${two(15 * (row % 4))}${row % 5 ? '' : ':00'}`);

  it('are numbers of hours, with a notice', async () => {
    const { type, codes } = await columnOf([...quarters, '1430']);
    assert.deepEqual([type, codes], ['number', ['clock-times', 'stray-values']]);
    const { column } = await readColumn([...quarters, '1430']);
    assert.deepEqual([...column.values], [...times(48, (row) => 8 + row / 4), NaN]);
  });

  it('are written as they were read', () => {
    for (const time of ['0:00', '9:10', '14:30', '100:05', '1:00:10', '1:02:30.5', '1:02:00.25', '23:59:59.999']) {
      assert.equal(formatClock(readClock(time)), time);
    }
  });

  it('are the same by the clock of 12 hours and of 24', () => {
    const property = fc.property(fc.nat(86_399), (second) => {
      const hour = Math.floor(second / 3600);
      const rest = `${two(Math.floor(second / 60) % 60)}:${two(second % 60)}`;
      assert.equal(readClock(`${hour}:${rest}`), second / 3600);
      assert.equal(readClock(`${hour % 12 || 12}:${rest} ${hour < 12 ? 'AM' : 'p. m.'}`), second / 3600);
    });
    fc.assert(property, { seed: 1 });
  });

  it('are not a few ratios, minutes among hours, or a slip among numbers', async () => {
    assert.equal((await columnOf(times(48, (row) => ['1:10', '1:20', '1:40'][row % 3]))).type, 'category');
    assert.notEqual((await columnOf([...times(30, (row) => `${30 + row}:10`), '1:02:03'])).type, 'number');
    assert.equal((await columnOf([...times(30, (row) => (row * 7) % 31), '12:30'])).cells.at(-1), '');
  });

  it('stay column names', async () => {
    const table = await read('site,08:00,09:00\nA,1,2\nB,4,3\nC,2,2\n');
    assert.equal(table.columns[1].name, '08:00');
  });
});

describe('words in place of numbers', () => {
  const withGaps = (word, make) => times(90, (row) => (row % 3 === 1 ? word : make(row)));
  const [measurement, rating] = [(row) => `${(row * 37) % 101},5`, (row) => 1 + (row % 5)];

  for (const [word, make] of [
    ...['нет данных', 'Sin datos', 'sem dados', 'no data', 'UNKNOWN'].map((word) => [word, rating]),
    ['nicht gemessen', measurement],
    ['pending', (row) => `${1930 + row}-03-25`],
  ]) {
    it(`are missing where a third of the cells say ${word}`, async () => {
      const [worded, clean] = [await columnOf(withGaps(word, make)), await columnOf(withGaps('', make))];
      assert.deepEqual([worded.type, worded.cells, worded.codes], [clean.type, clean.cells, ['stray-values']]);
      assert.ok(worded.notices[0].message.includes(word));
    });
  }

  it('are not the end of a scale, chromosomes, many labels, or a label among labels', async () => {
    assert.equal((await columnOf(withGaps('more', rating))).type, 'category');
    const chromosomes = times(96, (row) => (row % 24 < 22 ? 1 + (row % 24) : 'XY'[row % 2]));
    assert.deepEqual((await columnOf(chromosomes)).cells, chromosomes.map(String));
    const mixed = times(90, (row) => (row % 3 ? row : ['red', 'green', 'blue', 'grey'][row % 4]));
    assert.ok((await columnOf(mixed)).cells.includes('red'));
    assert.ok((await columnOf(withGaps('unknown', (row) => (row % 2 ? 'yes' : 'no')))).cells.includes('unknown'));
  });
});

describe('months written like 03.2021', () => {
  it('are dates', async () => {
    const months = times(36, (row) => [two(1 + ((row + 9) % 12)), 2019 + (row % 4)]);
    const dotted = await columnOf([...months.map((month) => month.join('.')), '']);
    assert.deepEqual(dotted, await columnOf([...months.map(([month, year]) => `${year}-${month}-01`), '']));
    assert.equal(dotted.type, 'date');
  });

  it('stay numbers, with the choice, where none has a leading zero', async () => {
    const cells = ['3.2021', '10.2020', '7.1999'];
    const { type, codes, notices } = await columnOf(cells);
    assert.deepEqual([type, codes], ['number', ['ambiguous-date']]);
    const [asDates, asNumbers] = await Promise.all(
      notices[0].fixes.map(({ patch }) => readColumn(cells, patch.columns[0])),
    );
    assert.deepEqual(asDates.cells, ['2021-03-01', '2020-10-01', '1999-07-01']);
    assert.deepEqual([asNumbers.type, asNumbers.codes], ['number', []]);
  });

  it('are not measurements with four decimals', async () => {
    const { cells, codes } = await columnOf(['3.2021', '03.2019', '5.7713', '1.2004']);
    assert.deepEqual([cells, codes], [['3.2021', '3.2019', '5.7713', '1.2004'], []]);
  });
});

describe('spaces without quotes', () => {
  for (const [what, text, clean] of [
    ['two columns and row names', 'x y\n1 u a\n2 v b\n3 u a\n', ',x,y\n1,u,a\n2,v,b\n3,u,a\n'],
    ['two columns after a filter', 'x y\n2 5 a\n7 4 b\n9 NA a\n', ',x,y\n2,5,a\n7,4,b\n9,,a\n'],
    ['a measurement and a class', 'x y\n5.1 a\n4 b\n7.2 a\n', 'x,y\n5.1,a\n4,b\n7.2,a\n'],
    ['two columns of counts', 'x y\n5 12\n4 300\n7 1\n', 'x,y\n5,12\n4,300\n7,1\n'],
    ['decimal commas', 'x z y\n5,1 2 a\n4,9 0,25 b\n7 1 a\n', 'x,z,y\n5.1,2,a\n4.9,0.25,b\n7,1,a\n'],
    ['two columns with decimal commas', 'x y\n1 5,1 a\n2 4,9 b\n3 7 a\n', ',x,y\n1,5.1,a\n2,4.9,b\n3,7,a\n'],
    ['one variable with decimal commas', '"x"\n"1" 5,1\n"2" 4,9\n"3" 7\n', ',x\n1,5.1\n2,4.9\n3,7\n'],
  ]) {
    it(`part ${what}`, async () => assert.deepEqual(contentOf(await read(text)), contentOf(await read(clean))));
  }

  for (const text of [
    'Full name\nJohn Smith\nAnn Lee\nJohn Doe\n',
    'Net weight\n5,5 kg\n7 kg\n2,25 kg\n',
    'Annual income\n12 000\n48 500\n31 250\n',
    'Date of birth\n5 March 1990\n17 May 1984\n2 June 2001\n',
  ]) {
    it(`leave ${text.split('\n')[0]} one column`, async () => {
      const table = await read(text);
      assert.deepEqual([table.columns.length, codesOf(table).includes('ambiguous-delimiter')], [1, false]);
    });
  }

  it('are named as the cause where they could be either', async () => {
    const text = 'age sex\n34 F\n51 M\n28 F\n';
    const table = await read(text);
    assert.deepEqual(codesOf(table), ['ambiguous-delimiter']);
    assert.throws(() => findColumn(table, 'sex'), /--delimiter space/);
    const fixed = await read(text, table.notices[0].fixes[0].patch);
    assert.deepEqual(contentOf(fixed), contentOf(await read(text.replaceAll(' ', ','))));
  });
});

describe('ordinary rows', () => {
  it('may hold a note of two lines with a comma in it', async () => {
    const rows = times(40, (row) => `${row % 7},${row === 9 ? '"Call back\nthanks, John"' : 'none'}`);
    assert.deepEqual(codesOf(await read(['n,note', ...rows].join('\n'))), []);
  });

  it('may end in a Máximo whose numbers are no maximum', async () => {
    const endingIn = async (last) =>
      (await read(`name,age,kg\nAna,51,60\nBo,34,82\nCy,28,75\nDi,40,58\n${last}\n`)).rowCount;
    assert.deepEqual([await endingIn('Máximo,30,'), await endingIn('Máximo,51,')], [5, 4]);
  });

  it('may follow a rating of Average with the same gap', async () => {
    const rows = ['Good,1,2', 'Average,3,4', 'Good,2,2', 'Poor,5,1', 'Good,4,4', 'Average,2,', 'Superb,7,'];
    assert.equal((await read(['rating,a,b', ...rows].join('\n'))).rowCount, 7);
  });
});
