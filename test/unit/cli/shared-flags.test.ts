import assert from 'node:assert/strict';
import { coppice, coppiceJson, fruitCsv, scratchFile } from './run-cli';

describe('coppice train', () => {
  let fruit;
  before(() => (fruit = scratchFile('stall.csv', fruitCsv())));

  it('takes the metric of sweep and tune, if it suits the task', () => {
    assert.equal(coppiceJson('train', fruit, '--target ripe --metric auc').metrics.test.auc, 1);
    const { status, stderr } = coppice('train', fruit, '--target ripe --metric rmse');
    assert.equal(status, 2);
    assert.match(stderr, /no metric "rmse" for classification/);
  });

  it('scores no row of a test file that is the data again, however few the columns', () => {
    const { notices } = coppiceJson('train', fruit, '--target ripe --features softness', '--test-file', fruit);
    assert.match(
      notices.find(({ code }) => code === 'dropped-repeats').message,
      /^Every row of "stall.csv" repeats a training row, so nothing is left to test on/,
    );
  });
});
