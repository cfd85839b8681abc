import assert from 'node:assert/strict';
import { coppice, coppiceJson, fruitCsv, scratchFile } from './run-cli';

describe('coppice tune', () => {
  const fruit = () => scratchFile('fruit.csv', fruitCsv());
  const RIPE = '--target ripe --features softness,colour,weight';

  it('tries 20 candidates by 10-fold AUC, alike on any number of threads', () => {
    const result = coppiceJson('tune', fruit(), `${RIPE} --threads 1`);
    assert.deepEqual([result.metric, result.folds, result.candidates.length], ['auc', 10, 20]);
    assert.deepEqual([result.best.score, result.metrics.test.auc], [1, 1]);
    assert.deepEqual(coppiceJson('tune', fruit(), `${RIPE} --threads 2`), result);
  });

  it('tries a grid, and prints flags that train the same model', () => {
    const flags = `${RIPE} --model forest --grid max-features=1,2 --grid trees=5,9 --grid max-depth=2,none --one-se`;
    const result = coppiceJson('tune', fruit(), flags);
    assert.equal(result.candidates.length, 8);
    assert.deepEqual(result.tuning.settings, result.simplest.settings);
    const [printed] = /^--.*/m.exec(coppice('tune', fruit(), flags).stdout);
    assert.deepEqual(coppiceJson('train', fruit(), `${RIPE} --model forest ${printed}`).metrics, result.metrics);
  });

  for (const [flags, message] of [
    ['--grid trees=5', /A tree has no setting "trees"/],
    ['--grid max-depth=2,deep', /max-depth cannot be "deep"/],
    ['--grid max-depth=', /no value for --max-depth/],
    ['--grid max-features=9', /max-features is 9, but the model has 3 columns/],
    ['--grid max-depth=2 --max-depth 3', /both given and in the grid/],
    ['--candidates 0', /candidates cannot be 0/],
    ['--folds 60', /AUC is undefined in each of the 60 folds/],
    ['--max-depth 2 --min-leaf 1 --criterion gini --ccp-alpha 0', /No setting is left to tune/],
  ]) {
    it(`refuses ${flags}`, () => {
      const { status, stderr } = coppice('tune', fruit(), `${RIPE} ${flags}`);
      assert.equal(status, 2);
      assert.match(stderr, message);
    });
  }
});
