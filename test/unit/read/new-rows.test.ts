import assert from 'node:assert/strict';
import fc from 'fast-check';
import { readNewCell, requireUsable } from '../../../src/core/read/trained/new-rows';
import { cellText } from '../../../src/core/table/cell-text';
import { trainedColumn } from '../../../src/core/table/trained-column';
import { readAs } from '../../support/read-as';
import { serialRunner } from '../../support/serial-runner';
import { textSource } from '../../support/session';
import { cellsOf, readColumn } from './reading';

const count = (length, cell) => Array.from({ length }, (_, row) => cell(row + 1));

/** Reads `cells` as the column that `training` gave. */
async function readNew(training, cells, { delimiter = ',', type, ...given } = {}) {
  const trained = trainedColumn((await readColumn(training, type && { type })).column);
  const text = [`key${delimiter}x`, ...cells.map((cell) => `k${delimiter}"${cell}"`)].join('\n');
  const table = await readAs(textSource(text), [trained], { header: true, ...given }, serialRunner());
  requireUsable(table, 'new.csv', ['x']);
  return { cells: cellsOf(table, table.columns[0]), said: table.notices.map(({ message }) => message).join('\n') };
}

describe('units in new rows', () => {
  const metres = count(30, (n) => `${n} km`);
  const shares = count(60, (n) => String(n / 100));
  const percents = count(60, (n) => `${n + 10}%`);

  it('names a cell in another unit, and reads the others', async () => {
    const { cells, said } = await readNew(metres, ['800 m', '2.5 km', '4']);
    assert.deepEqual(cells, ['', '2.5', '4']);
    assert.match(said, /not a number in km.*"800 m" on line 2/);
  });

  it('stops where most cells are, and says what was expected', async () => {
    await assert.rejects(readNew(metres, ['800 m', '20 m', '1 km']), /"x" held numbers in km in training.*"800 m"/);
    await assert.rejects(readNew(shares, ['8 kg', '9 kg']), /numbers without a unit/);
    await assert.rejects(
      readNew(
        count(30, (n) => `$${n}`),
        ['€8', '€9'],
      ),
      /numbers in \$/,
    );
    await assert.rejects(readNew(shares, ['low', 'high', '0.2']), /"low" and "high"/);
  });

  it('does not stop for what meant missing in training', async () => {
    const gappy = count(60, (n) => (n % 5 ? String(n) : 'not measured'));
    assert.deepEqual((await readNew(gappy, ['not measured', '-'])).cells, ['', '']);
    const coded = count(60, (n) => (n % 5 ? String(n % 7) : '-999'));
    assert.deepEqual((await readNew(coded, ['-999', '-999.0', '3'])).cells, ['', '', '3']);
  });

  it('turns percentages into the shares of training, and back, and says so', async () => {
    const asShares = await readNew(shares, ['7.3%', '0.2']);
    assert.deepEqual(asShares.cells, ['0.073', '0.2']);
    assert.match(asShares.said, /"7.3%", read as 0.073/);
    assert.deepEqual((await readNew(percents, ['0.25', '0.5'])).cells, ['25', '50']);
    assert.deepEqual((await readNew(percents, ['25', '50%'])).cells, ['25', '50']);
    assert.deepEqual(
      (
        await readNew(
          count(60, (n) => String(n + 20)),
          ['45%'],
        )
      ).cells,
      ['45'],
    );
    await assert.rejects(readNew(['0%', '0.5%', ...percents], ['0.25']), /could be 0.25% or 25%/);
  });

  it('reads a duration with hours as the minutes and seconds of training, and back', async () => {
    assert.deepEqual(
      (
        await readNew(
          count(40, (n) => `${n + 10}:30`),
          ['0:42:30', '42:30'],
        )
      ).cells,
      ['42:30', '42:30'],
    );
    assert.deepEqual(
      (
        await readNew(
          count(40, (n) => `0:${n + 10}:30`),
          ['42:30'],
        )
      ).cells,
      ['0:42:30'],
    );
    assert.deepEqual(
      (
        await readNew(
          count(23, (n) => `${n}:30`),
          ['14:30:00', '9:15:20'],
        )
      ).cells,
      ['14:30', '9:15:20'],
    );
  });
});

describe('ambiguous cells in new rows', () => {
  const thousands = count(40, (n) => String(2001 * n));
  const isoDates = count(28, (n) => `2022-05-${String(n).padStart(2, '0')}`);

  it('take the reading that fits the training column, aloud', async () => {
    const { cells, said } = await readNew(thousands, ['41.250', '41,250', '41250'], { delimiter: ';' });
    assert.deepEqual(cells, ['41250', '41250', '41250']);
    assert.match(said, /"41.250", read as 41250/);
    assert.deepEqual((await readNew(count(40, String), ['12,500'], { delimiter: ';' })).cells, ['12.5']);
  });

  it('are asked about where both readings fit', async () => {
    const wide = count(40, (n) => String(n ** 3 + 0.5));
    await assert.rejects(readNew(wide, ['1,250']), /could be 1.25 or 1250.*--decimal/);
    assert.deepEqual((await readNew(wide, ['1,250'], { decimal: 'point' })).cells, ['1250']);
    assert.deepEqual(await readNew(wide, ['1.250']), { cells: ['1.25'], said: '' });
  });

  it('follow the clear dates of their column, then training, and are asked about otherwise', async () => {
    const monthFirst = count(28, (n) => `05/${n}/2022`);
    assert.deepEqual(await readNew(monthFirst, ['04/09/2023']), { cells: ['2023-04-09'], said: '' });
    const { cells, said } = await readNew(monthFirst, ['04/09/2023', '25/09/2023']);
    assert.deepEqual(cells, ['2023-09-04', '2023-09-25']);
    assert.match(said, /read day first as 2023-09-04/);
    await assert.rejects(readNew(isoDates, ['04/09/2023']), /2023-09-04 or 2023-04-09.*--date-order/);
    assert.deepEqual((await readNew(isoDates, ['04/09/2023'], { dateOrder: 'dmy' })).cells, ['2023-09-04']);
  });
});

describe('labels in new rows', () => {
  it('are found after a spreadsheet or database has typed them', async () => {
    assert.deepEqual((await readNew(['00501', '07030', '00501', '90210'], ['501', '7030.0', '555'])).cells, [
      '00501',
      '07030',
      '555',
    ]);
    assert.deepEqual((await readNew(['3', '4', '3'], ['4.0', '3'], { type: 'category' })).cells, ['4', '3']);
    assert.deepEqual((await readNew(['yes', 'no', 'yes'], ['TRUE', 'No'])).cells, ['yes', 'no']);
  });
});

describe("the training file's own cells", () => {
  const spellings = [
    (n) => (n / 1000).toFixed(3),
    (n) => n.toLocaleString('en-US'),
    (n) => `${(n / 100).toLocaleString('de-DE', { minimumFractionDigits: 2 })} €`,
    (n) => (n / 1000).toFixed(3).replace('.', ','),
    (n) => `${n % 100}%`,
    (n) => `${n % 24}:${10 + (n % 50)}`,
    (n) => `${1 + (n % 28)}/${1 + (n % 12)}/2021`,
  ];

  it('have the same values again, in a file and one at a time', async () => {
    const numbers = fc.uniqueArray(fc.integer({ min: 1, max: 900_000 }), { minLength: 40, maxLength: 60 });
    const areTheSame = async (values, spelling) => {
      const cells = values.map(spellings[spelling]);
      const first = await readColumn(cells);
      assert.deepEqual((await readNew(cells, cells)).cells, first.cells);
      const trained = trainedColumn(first.column);
      assert.deepEqual(
        cells.map((cell) => cellText(readNewCell(trained, cell).column, 0)),
        first.cells,
      );
    };
    await fc.assert(fc.asyncProperty(numbers, fc.nat(spellings.length - 1), areTheSame), { seed: 3, numRuns: 70 });
  });
});
