import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { serialRunner } from '../../support/serial-runner';
import { fileSource, openSession } from '../../support/session';
import { describeWithSharedData, sharedFile } from '../../support/shared-data';

/** The columns left out, the first column of each leak, and the rows used. In the other files, nothing is found. */
const EXPECTED = {
  'course/titanic.csv': { leftOut: ['alive'] },
  'course/titanic_kaggle_train.csv': { leftOut: ['PassengerId', 'Name', 'Ticket', 'Cabin'] },
  'course/penguins_raw.csv': { leftOut: ['Sample Number', 'Region', 'Stage', 'Individual ID'], rows: 344 },
  'real/breast_cancer_wdbc.csv': { leftOut: ['id'], rows: 569 },
  'real/ctg.csv': { leftOut: ['SegFile', 'DR', 'FileName'], leaks: ['CLASS', 'A'], rows: 2126 },
  'real/motorcycle_claims.csv': { leftOut: ['rownames'], leaks: ['skadkost'] },
  'real/ames_house_prices.csv': { leftOut: ['Id'], rows: 1460 },
  'real/bike_sharing_daily.csv': { leftOut: ['instant'], leaks: ['casual'] },
  'real/diabetic_data.csv': { leftOut: ['encounter_id', 'examide', 'citoglipton', 'patient_nbr'], rows: 101766 },
  'real/loans_full_schema.csv': { leftOut: ['rownames'], leaks: ['sub_grade'] },
  'real/telco_churn.csv': { leftOut: ['customerID'] },
  'real/tissue_gene_expression.csv': { leftOut: ['rownames'] },
};

const SPLIT_COLUMNS = {
  'real/bike_sharing_daily.csv': 'dteday',
  'real/ctg.csv': 'FileName',
  'real/diabetic_data.csv': 'patient_nbr',
};

describeWithSharedData('the audit of public files', () => {
  const tasks = [
    ...JSON.parse(readFileSync(sharedFile('tasks.json'), 'utf8')),
    { file: 'course/titanic_kaggle_train.csv', target: 'Survived' },
    { file: 'course/penguins_raw.csv', target: 'Species' },
    { file: 'real/ctg.csv', target: 'NSP' },
    { file: 'real/motorcycle_claims.csv', target: 'antskad' },
  ];
  for (const { file, target } of tasks) {
    it(`finds what is wrong with ${file}, and keeps the rest`, async () => {
      const problem = await openSession(fileSource(sharedFile(file))).problem({ target }, serialRunner());
      const { leftOut = [], leaks = [], rows = problem.table.rowCount } = EXPECTED[file] ?? {};
      const about = (wanted) => problem.notices.filter(({ code }) => code === wanted).map(({ column }) => column);
      assert.deepEqual(
        problem.leftOut.map(({ column }) => column),
        leftOut,
      );
      assert.deepEqual(about('leak'), leaks);
      assert.equal(problem.train.rows.length + problem.test.rows.length, rows);
      assert.equal(problem.splitRule.column?.name, SPLIT_COLUMNS[file]);
      if (file.includes('titanic')) assert.deepEqual(about('repeated-rows'), []);
      if (file.includes('wine')) assert.equal(about('repeated-rows').length, 1);
      if (/penguins\.csv|diamonds/.test(file)) assert.deepEqual(problem.notices, []);
    });
  }
});
