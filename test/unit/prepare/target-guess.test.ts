import assert from 'node:assert/strict';
import { openSession, textSource } from '../../support/session';
import { generate, noise, noticeOf, problemOf } from './problems';

const cycling = (labels) => generate(120, { a: noise, y: (i) => labels[i % labels.length] });

describe('NA in a target', () => {
  for (const [labels, classes] of [
    ['yes no NA', 'no yes'],
    ['YES NO NA', 'NO YES'],
    ['SI NO NA', 'NO SI'],
    ['OK NG NA', 'NG OK'],
    ['low mid high n.a.', 'high low mid'],
    ['US DE NA', 'DE NA US'],
    ['EMEA APAC NA', 'APAC EMEA NA'],
    ['None Mild Severe NA', 'Mild None Severe'],
    ['K Mg Na', 'K Mg Na'],
    ['sold NA', 'NA sold'],
  ]) {
    it(`leaves ${classes} of ${labels}`, async () => {
      assert.deepEqual((await problemOf(cycling(labels.split(' ')))).target.classes, classes.split(' '));
    });
  }

  const text = cycling(['yes', 'no', 'NA']);

  it('costs its rows, with a notice, and is not counted as a class in the list of targets', async () => {
    const problem = await problemOf(text);
    assert.equal(problem.train.rows.length + problem.test.rows.length, 80);
    assert.match(noticeOf(problem, 'missing-target').message, /^40 rows without/);
    const { columns } = await openSession(textSource(text)).job('inspect', { reading: {} });
    assert.equal(columns[1].unknownLabels, 1);
  });

  it('is a class to settings that name it', async () => {
    const classesWith = async (settings) => (await problemOf(text, settings)).target.classes.toSorted();
    assert.deepEqual(await classesWith({ positive: 'NA' }), ['NA', 'not NA']);
    assert.deepEqual(await classesWith({ rename: [{ from: 'NA', to: 'unsure' }] }), ['no', 'unsure', 'yes']);
    assert.deepEqual(await classesWith({ dropClasses: ['NA'] }), ['no', 'yes']);
  });
});

describe('a target of a few whole numbers', () => {
  const tallied = (rows) => {
    const values = rows.flatMap((count, value) => Array(count).fill(value));
    return generate(values.length, { a: noise, y: (i) => values[i] });
  };
  for (const [rows, task] of [
    [[187, 10, 2, 1], 'regression'],
    [[110, 50, 26, 14], 'regression'],
    [[190, 9, 1], 'regression'],
    [[150, 30, 8, 1, 2, 0, 0, 1], 'regression'],
    [[45, 67, 50, 25, 9, 3, 1], 'regression'],
    [[50, 50, 50], 'classification'],
    [[59, 71, 48], 'classification'],
    [[100, 60, 40], 'classification'],
    [[0, 166, 30, 4], 'classification'],
    [[170, 10, 10, 10], 'classification'],
    [[160, 5, 30, 2], 'classification'],
    [[190, 10], 'classification'],
    [[22, 21, 20, 20, 20, 19, 19, 19, 18, 18], 'classification'],
  ]) {
    it(`is a ${task} with ${rows.join(', ')} rows from 0 up`, async () => {
      assert.equal((await problemOf(tallied(rows))).target.task, task);
    });
  }

  it('stays classes under settings that need them', async () => {
    for (const settings of [
      { task: 'classification' },
      { positive: '0' },
      { classWeight: 'balanced' },
      { criterion: 'gini' },
    ]) {
      assert.equal((await problemOf(tallied([150, 35, 10, 5]), settings)).target.task, 'classification');
    }
  });
});
