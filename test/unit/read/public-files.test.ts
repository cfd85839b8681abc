import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { countLevels, levelList } from '../../../src/core/table/levels';
import { findColumn } from '../../../src/core/table/names';
import { describeWithSharedData, sharedFile } from '../../support/shared-data';
import { cellsOf, codesOf, read } from './reading';

const open = (name) => read({ path: sharedFile(`${name}.csv`) });

describeWithSharedData('the csv-spectrum cases', () => {
  for (const file of readdirSync(sharedFile('csv-format/json'))) {
    it(`reads ${file.replace('.json', '')}`, async () => {
      const table = await open(`csv-format/csvs/${file.replace('.json', '')}`);
      const columns = table.columns.map((column) => [column.name, cellsOf(table, column)]);
      const rows = [...table.lines].map((_, row) =>
        Object.fromEntries(columns.map(([name, cells]) => [name, cells[row]])),
      );
      assert.deepEqual(rows, JSON.parse(readFileSync(sharedFile(`csv-format/json/${file}`), 'utf8')));
    });
  }
});

describeWithSharedData('public files', () => {
  const cases = [
    ['course/titanic', 891, 15, { age: 'number', alive: 'category' }, []],
    ['course/titanic_kaggle_train', 891, 12, { Name: 'text', Ticket: 'text', Cabin: 'text' }, ['mixed-column']],
    ['course/penguins_raw', 344, 17, { 'Date Egg': 'date', 'Body Mass (g)': 'number' }, []],
    ['real/bank-full', 45_211, 17, { month: 'category' }, []],
    ['real/winequality-white', 4898, 12, { density: 'number' }, []],
    ['real/breast_cancer_wdbc', 569, 32, { diagnosis: 'category' }, []],
    ['real/ctg', 2126, 40, { Date: 'date', b: 'number', B: 'number' }, ['footer-rows']],
    ['real/bike_sharing_daily', 731, 16, { dteday: 'date' }, []],
    ['real/diabetic_data', 101_766, 50, { diag_1: 'category' }, ['mixed-column', 'missing-labels']],
    ['real/soybean', 683, 36, { date: 'number' }, []],
    ['real/tissue_gene_expression', 189, 502, { rownames: 'text' }, []],
  ];
  for (const [name, rows, width, types, codes] of cases) {
    it(`reads ${name}`, async () => {
      const table = await open(name);
      assert.deepEqual([table.rowCount, table.columns.length, [...new Set(codesOf(table))]], [rows, width, codes]);
      for (const [column, type] of Object.entries(types)) assert.equal(findColumn(table, column).type, type, column);
    });
  }

  it('reads a cell of one space as missing', async () => {
    const { type, missing } = findColumn(await open('real/telco_churn'), 'TotalCharges');
    assert.deepEqual([type, missing], ['number', 11]);
  });

  it('reads NA as missing in numbers and as a level beside None', async () => {
    const table = await open('real/ames_house_prices');
    assert.deepEqual([table.rowCount, findColumn(table, 'LotFrontage').missing], [1460, 259]);
    assert.deepEqual(levelList(findColumn(table, 'MasVnrType').levels), ['BrkCmn', 'BrkFace', 'NA', 'None', 'Stone']);
  });

  it('finds the 330 penguins that have all six measurements', async () => {
    const table = await open('course/penguins_raw');
    const measured = table.columns.filter(({ name }) => name.endsWith(')'));
    assert.equal(
      table.lines.filter((_, row) => measured.every(({ values }) => !Number.isNaN(values[row]))).length,
      330,
    );
  });

  it('reads thousands of job titles as a category, and Mar-2018 as a date', async () => {
    const table = await open('real/loans_full_schema');
    const titles = findColumn(table, 'emp_title');
    assert.deepEqual([titles.type, findColumn(table, 'issue_month').type], ['category', 'date']);
    assert.ok(countLevels(titles.levels) > 4000);
  });
});
