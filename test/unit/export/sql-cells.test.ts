import assert from 'node:assert/strict';
import { exportSql } from '../../../src/core/export/sql/sql';
import { runSql, SQL_ENGINES, predictionsOf, tableOf } from '../../support/sql-runner';
import { categoryInput, numberInput, sketchedTree } from '../explain/sketched-tree';
import { modelOf } from './scoring-cases';

const stump = sketchedTree({ threshold: 1, left: [3, 1], right: [1, 3] });

function queryFor(type, format) {
  const feature = { ...numberInput('my x', []).feature, type, isClock: format.clock };
  return exportSql({ ...modelOf([feature], [stump]), columns: [{ name: 'my x', type, format }] });
}

/** The query, made to return what its trees are asked about in place of their answer. */
const readingOf = (query) =>
  query
    .replace(/,\s*coppice_votes AS[^]*?\nSELECT[^]*?\nFROM/, '\nSELECT source.*, scored.x1_my_x FROM')
    .replace('JOIN coppice_votes', 'JOIN coppice_inputs');

const utc = (text) => Date.parse(`${text}Z`);

const COLUMNS = [
  ['number', { shapes: ['99.99 CR'] }, { '17.25 DR': -17.25, '1,017.25Cr': 1017.25 }, ['-5 DR']],
  [
    'number',
    {},
    { '1.5': 1.5, ' -2e3 ': -2000, NA: null, '#DIV/0!': null, '-1.#IND': null },
    ['$5', '5 kg', '1,5', '6-9', '1.2.3'],
  ],
  [
    'number',
    { unit: '$', shapes: ['$9,999'], strayShapes: ['9-9'], missingCodes: ['-999'] },
    {
      '$1,200': 1200,
      '($12.50)': -12.5,
      '-$1,234,567.5': -1234567.5,
      '12,34,567': 1234567,
      '$ -': 0,
      '7': 7,
      '6-9': null,
      '-999.0': null,
    },
    ['€5', '$1,5', '(5', '16-19', '0,123'],
  ],
  ['number', { unit: 'm', shapes: ['9 m'] }, { '5 m': 5, '5\u00a0m': 5, '−5 m': -5 }, ['5 mm', '5 km']],
  [
    'number',
    { decimal: 'comma', unit: '%' },
    { '1.234,5': 1234.5, '1.234': 1234, '-1.234': -1234, '1 234,5 %': 1234.5, '1.5': 1.5 },
    ['1,234.5'],
  ],
  [
    'number',
    { clock: true },
    { '14:30': 14.5, '12:15 a. m.': 0.25, '100:00:36': 100.01 },
    ['14:3', '14:30 h', '13:00 pm'],
  ],
  [
    'date',
    { dateOrder: 'mdy', missingCodes: ['01/01/1900'], strayShapes: ['99'] },
    {
      '01/31/2011': utc('2011-01-31T00:00'),
      '2/29/00 1:05 PM': utc('2000-02-29T13:05'),
      '1969-12-31T23:59:58.25Z': utc('1969-12-31T23:59:58.250'),
      '2011-03-01 00:30:00+05:30': utc('2011-02-28T19:00'),
      '2011-03-01 00:30 GMT-2': utc('2011-03-01T02:30'),
      '2011-03-01 00:30 EST': utc('2011-03-01T05:30'),
      'Tue Mar 01 2011 12:30:00 GMT+0100 (Central European Time)': utc('2011-03-01T11:30'),
      '2011-03-01 12:00:00 +0530 IST': utc('2011-03-01T06:30'),
      'Mar-2018': utc('2018-03-01T00:00'),
      'OCT-18': utc('2018-10-01T00:00'),
      'Monday, August 1st, 2011': utc('2011-08-01T00:00'),
      'martes, 3 de abril de 2018': utc('2018-04-03T00:00'),
      '5 Января 2020 г.': utc('2020-01-05T00:00'),
      '3. März 2020': utc('2020-03-03T00:00'),
      '31JAN2011': utc('2011-01-31T00:00'),
      '2018-03': utc('2018-03-01T00:00'),
      '20180302': utc('2018-03-02T00:00'),
      '1900-01-01': null,
      '42': null,
      '': null,
    },
    ['31/01/2011', '02/29/2011', 'Foo-2018', 'March 18', '1520000000', '2011-01-31 10:00 XYZ'],
  ],
  ['date', { dateOrder: 'dmy' }, { '01.02.2011 14:30': utc('2011-02-01T14:30') }, ['1.2.10']],
  ['date', {}, { '2011-02-01': utc('2011-02-01T00:00') }, ['01/02/2011']],
];

describe("the SQL export's reading of cells", () => {
  for (const [engine, run] of Object.entries(SQL_ENGINES)) {
    const read = async (query, cells, type = 'TEXT') => {
      const table = tableOf(
        ['my x'],
        cells.map((cell) => [cell]),
        [type],
      );
      return predictionsOf(await run(table, readingOf(query)), ['my x']).map(({ prediction }) => prediction);
    };

    for (const [type, format, values, unreadable] of COLUMNS) {
      it(`reads a ${type} of ${JSON.stringify(format)} in ${engine}, and fails on other forms`, async () => {
        const query = queryFor(type, format);
        assert.deepEqual(await read(query, Object.keys(values)), Object.values(values));
        for (const cell of unreadable) {
          await assert.rejects(runSql(query, ['my x'], [[cell]], { engine }), /The column my x has a cell/, cell);
        }
      });
    }

    it(`takes a stored 1.234 for itself beside decimal commas in ${engine}`, async () => {
      const query = queryFor('number', { decimal: 'comma' });
      assert.deepEqual(await read(query, ['1.234', '-12.345', null], 'DOUBLE PRECISION'), [1.234, -12.345, null]);
    });

    it(`sends NULL where NA and None go, or fails where that is unclear, in ${engine}`, async () => {
      const shares = async (levels, settings, cells) => {
        const feature = { ...categoryInput('kind', levels).feature, fill: null, hasMissing: false, ...settings };
        const tree = sketchedTree({ rightLevels: [0], left: [30, 10], right: [1, 3] });
        const query = exportSql({ ...modelOf([feature], [tree]), columns: [{ name: 'kind', type: 'category' }] });
        const results = await runSql(
          query,
          ['kind'],
          cells.map((cell) => [cell]),
          { engine },
        );
        return results.map(({ probabilities }) => probabilities[1]);
      };
      assert.deepEqual(await shares(['NA', 'Wood'], { fill: 0 }, [null, '', 'None', 'Wood']), [0.75, 0.75, 0.75, 0.25]);
      assert.deepEqual(await shares(['NA', 'Wood'], {}, [null]), [0.75]);
      assert.deepEqual(await shares(['NA', 'None'], {}, ['NA', 'None']), [0.75, 0.25]);
      await assert.rejects(shares(['NA', 'None'], {}, [null]), /The column kind has a NULL/);
      assert.deepEqual(await shares(['Émile Zola', 'Wood'], {}, ['émile\t zola', 'ÉMILE ZOLA']), [0.75, 0.75]);
    });
  }

  it('refuses a column whose own cells it could not read', () => {
    assert.throws(() => queryFor('number', { shapes: ['９９円9'] }), /SQL cannot read the column "my x"/);
    assert.throws(
      () => queryFor('date', { shapes: ['Fri Mar 9 99:99:99 EST 9999'] }),
      /SQL cannot read the column "my x"/,
    );
  });
});
