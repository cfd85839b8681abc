import assert from 'node:assert/strict';
import { codesOf, contentOf, read, TINY_CHUNKS } from './reading';

const HEADER = ['city', 'opened', 'revenue', 'staff', 'good'];
const ROWS = [
  ['São Paulo', '2021-03-14', '12500.5', '12', 'yes'],
  ['Málaga', '2020-11-02', '9800.25', '7', 'no'],
  ['Oslo', '2019-07-23', '1204300.75', '40', 'yes'],
  ['Málaga', '2022-01-30', '-450.5', '3', 'no'],
  ['Oslo', '2018-05-05', '77000', '', 'yes'],
  ['São Paulo', '2023-12-19', '3100.5', '9', 'no'],
  ['Oslo', '2017-02-28', '15', '2', 'no'],
  ['Málaga', '2016-02-29', '0.5', '1', 'yes'],
];
const TYPES = ['category', 'date', 'number', 'number', 'category'];
const EXPECTED = HEADER.map((name, field) => ({ name, type: TYPES[field], cells: ROWS.map((row) => row[field]) }));

const write = (rows, delimiter = ',', end = '\n') => rows.map((row) => row.join(delimiter) + end).join('');
const ALL = [HEADER, ...ROWS];
const CLEAN = write(ALL);
const everyCell = (change) => ALL.map((row) => row.map(change));
const respell = (field, change, delimiter = ',') =>
  write([HEADER, ...ROWS.map((row, index) => row.with(field, `"${change(row[field], index)}"`))], delimiter);
const inLocale = (locale, options) => (cell) => Number(cell).toLocaleString(locale, options);
const dateIn = (locale, options) => (cell) =>
  new Date(cell).toLocaleDateString(locale, { timeZone: 'UTC', ...options });

const FORMS = [
  ['the clean file', CLEAN],
  ['semicolons', write(ALL, ';')],
  ['tabs', write(ALL, '\t')],
  ['pipes', write(ALL, '|')],
  ['a sep= line', `sep=:\r\n${write(ALL, ':')}`],
  ['a byte order mark', `\ufeff${write(everyCell((cell) => `"${cell}"`))}`],
  ['CRLF', write(ALL, ',', '\r\n')],
  ['CR', write(ALL, ',', '\r')],
  ['mixed line ends', ALL.map((row, index) => row.join() + ['\n', '\r\n', '\r'][index % 3]).join('')],
  ['no last line end', CLEAN.trimEnd()],
  ['padded cells', write(everyCell((cell) => `  ${cell} `))],
  ['padding around quotes', write(everyCell((cell) => ` "${cell}"  `))],
  ['a trailing separator', write(ALL, ',', ',\n')],
  ['a trailing separator on the header alone', CLEAN.replace('\n', ',\n')],
  ['a trailing separator on the rows alone', write([HEADER]) + write(ROWS, ',', ',\n')],
  ['an empty first column', write(ALL.map((row) => ['', ...row]))],
  ['empty rows', `\n\n${write(ALL, ',', '\n\n,,,,\n  \n"","","","",""\n')}`],
  ['a title', `Shops, by city\n\n${CLEAN}`, 'title-rows'],
  ['titles padded by a spreadsheet', `Shops;;;;\nExported:;2024-01-01;;;\n;;;;\n${write(ALL, ';')}`, 'title-rows'],
  ['comments', `# a, b, c, d, e\n# 5" of rain\n${CLEAN}`, 'title-rows'],
  ['thousands of comments', '# one; two; three and more\n'.repeat(3000) + CLEAN, 'title-rows'],
  ['a comment among the rows', write(ALL.toSpliced(4, 0, ['# checked'])), 'comment-rows'],
  ['the header again', write(ALL.toSpliced(4, 0, HEADER)), 'repeated-header'],
  ['a units row', write(ALL.toSpliced(1, 0, ['', '', 'EUR', 'people', ''])), 'units-row'],
  ['a units row of dashes', write(ALL.toSpliced(1, 0, ['', '', '-', '-', ''])), 'units-row'],
  ['a totals row', `${CLEAN}Total,,1306267,74,\n`, 'footer-rows'],
  ['a totals row in Russian', `${CLEAN}Итого:,,1306267,74,\n`, 'footer-rows'],
  ['totals under a label that we do not know', `${CLEAN}Yhteensä,,1306267,74,\n`, 'footer-rows'],
  ['several summary rows', `${CLEAN}Mean,,5,6,\nMax,,7,8,\n`, 'footer-rows'],
  ['notes below', `${CLEAN}\nSource: the tax office, 2024\n(8 rows)\n`, 'footer-rows'],
  ['bare decimal commas', write(ALL, ';').replaceAll('.', ',')],
  ['quoted decimal commas', respell(2, (cell) => cell.replace('.', ','))],
  ...['en-US', 'de-DE', 'ru-RU', 'fr-FR', 'de-CH', 'en-IN', 'sv-SE'].map((locale) => [
    `numbers of ${locale}`,
    respell(2, inLocale(locale), ';'),
  ]),
  ['exponents', respell(2, (cell) => Number(cell).toExponential().toUpperCase())],
  ...[
    ['en-US', 'USD'],
    ['pt-BR', 'BRL'],
    ['es-ES', 'EUR'],
    ['ru-RU', 'RUB'],
  ].map(([locale, currency]) => [
    `money of ${locale}`,
    respell(2, inLocale(locale, { style: 'currency', currency, currencySign: 'accounting' })),
    'units-dropped',
  ]),
  ['percent signs', respell(2, (cell) => `${cell}%`), 'units-dropped'],
  ['a unit in each cell', respell(2, (cell) => `${cell} kg`), 'units-dropped'],
  ...['NA', 'N/A', 'NaN', 'null', '?', ' ', '#DIV/0!', '#N/A', '#¡VALOR!', '#ЗНАЧ!'].map((spelling) => [
    `"${spelling}" for a missing number`,
    respell(3, (cell) => cell || spelling),
  ]),
  ['a stray word', respell(3, (cell) => cell || 'ask Ana'), 'stray-values'],
  ...['en-US', 'en-GB', 'de-DE', 'ru-RU', 'pt-BR', 'ja-JP'].map((locale) => [
    `dates of ${locale}`,
    respell(1, dateIn(locale)),
  ]),
  ...['en-US', 'en-GB', 'es-ES', 'pt-BR', 'ru-RU', 'de-DE', 'fr-FR'].map((locale) => [
    `month names of ${locale}`,
    respell(1, dateIn(locale, { dateStyle: 'long' })),
  ]),
  ['dates with a time', respell(1, (cell) => `${cell}T02:00:00+02:00`)],
  ['labels in another case', respell(4, (cell, row) => (row === 0 ? 'YES' : cell)), 'merged-labels'],
  ['a padded label', respell(4, (cell, row) => (row === 0 ? 'yes ' : cell)), 'merged-labels'],
  ['decomposed accents', respell(0, (cell, row) => (row === 1 ? cell.normalize('NFD') : cell)), 'merged-labels'],
];

describe('the forms of one table', () => {
  for (const [form, text, ...codes] of FORMS) {
    it(`reads ${form}`, async () => {
      for (const chunkSize of [undefined, TINY_CHUNKS]) {
        const table = await read(text, {}, chunkSize);
        assert.deepEqual(contentOf(table), EXPECTED);
        assert.deepEqual(codesOf(table), codes);
      }
    });
  }

  const named = (...names) => EXPECTED.map((column, field) => ({ ...column, name: names[field] }));

  it('makes up names without a header, and offers to take the first row', async () => {
    const table = await read(write(ROWS));
    assert.deepEqual(contentOf(table), named('column_1', 'column_2', 'column_3', 'column_4', 'column_5'));
    assert.equal(table.headerLine, null);
    const fixed = await read(write(ROWS), table.notices[0].fixes[0].patch);
    assert.deepEqual([fixed.columns[0].name, fixed.rowCount], ['São Paulo', 7]);
  });

  it('renames blank and repeated names without taking a name that the file uses', async () => {
    const table = await read(write([['a', '', 'a', 'a_2', 'A'], ...ROWS]));
    assert.deepEqual(contentOf(table), named('a', 'column_2', 'a_3', 'a_2', 'A'));
    assert.deepEqual(codesOf(table), ['renamed-columns']);
  });

  it("puts the names of R's write.table over the right columns", async () => {
    const table = await read(write([HEADER, ...ROWS.map((row, index) => [index + 1, ...row])]));
    assert.deepEqual(contentOf(table).slice(1), EXPECTED);
  });

  it('gives the lines of what it sets aside, and of the rows that it keeps', async () => {
    const table = await read(`Shops\n\n${CLEAN}\nTotal,,1,2,\n`);
    assert.deepEqual(
      table.notices.map((notice) => notice.lines),
      [[1], [13]],
    );
    assert.deepEqual([table.headerLine, ...table.lines], [3, 4, 5, 6, 7, 8, 9, 10, 11]);
  });
});

describe('rows that only look like titles or footers', () => {
  const cases = [
    ['a last row that is mostly missing', `${CLEAN}Oslo,,,,\n`, 9],
    ['a last row with a new label and a gap', `${CLEAN}Bergen,2020-01-20,,4,no\n`, 9],
    ['a first row that is mostly missing', write(ALL.toSpliced(1, 0, ['Oslo', '', '', '', ''])), 9],
    ['a first row with a stray word', write(ALL.toSpliced(1, 0, ['Oslo', '2020-01-20', 'unknown', '1', 'no'])), 9],
    ['a person called Max', 'name,age\nAna,3\nBo,4\nMax,5\n', 3],
    ['a last sentence without its label', 'text,label\nA good film,1\nBad,0\nFine,1\nWhat a waste,\n', 4],
    ['years as column names', 'country,2019,2020\nPeru,1.5,2.5\nChad,3,1\nFiji,4,4\n', 3],
    ['positions as column names', '0,1,2\n5,3,8\n1,9,2\n', 2],
    ['words alone', 'colour,size\nred,big\nblue,small\nred,small\n', 3],
    ['words alone without a header', 'red,big\nblue,small\nred,small\nblue,big\n', 4],
    ['colours that start with a hash', 'colour,n\n#ff0000,1\n#00ff00,2\n#0000ff,4\n', 3],
    ['one column', 'name\nAna\nBo\n', 2],
  ];
  for (const [name, text, rows] of cases)
    it(`keeps ${name}`, async () => assert.equal((await read(text)).rowCount, rows));
});
