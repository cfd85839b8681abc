import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describeWithSharedData, sharedFile } from '../../support/shared-data';
import { coppice, coppiceJson } from './run-cli';

describeWithSharedData('the coppice command on public data', () => {
  describe('titanic', () => {
    const titanic = sharedFile('course/titanic.csv');
    const flags =
      '--target survived --features sex,pclass,age,sibsp,parch,fare --test-size 0.3 --seed 1 --missing impute';
    // From scikit-learn. The ranges of the deepest tree cover its orders of breaking ties.
    const expected = [
      { depth: 1, train: '0.780', test: [0.8015, 0.8025], leaves: [2, 2] },
      { depth: 3, train: '0.833', test: [0.8015, 0.8025], leaves: [8, 8] },
      { depth: 20, train: '0.986', test: [0.765, 0.805], leaves: [130, 150] },
    ];
    const assertWithin = (value, [least, most]) =>
      assert.ok(value >= least && value <= most, `${value} is outside ${least} to ${most}`);

    for (const { depth, train, test, leaves } of expected) {
      it(`trains a tree of depth ${depth} with the known scores`, () => {
        const { rows, metrics, model } = coppiceJson('train', titanic, `${flags} --max-depth ${depth}`);
        assert.deepEqual(rows, { read: 891, train: 623, test: 268 });
        assert.equal(metrics.train.accuracy.toFixed(3), train);
        assertWithin(metrics.test.accuracy, test);
        assertWithin(model.leaves, leaves);
      });
    }

    it('sweeps to the same scores', () => {
      const { depths } = coppiceJson('sweep', titanic, `${flags} --depths 1-20`);
      for (const { depth, train, test } of expected) {
        assert.equal(depths[depth - 1].train.toFixed(3), train);
        assertWithin(depths[depth - 1].test, test);
      }
    });
  });

  it('tells Gentoo penguins from the rest with the known tree of depth 2', () => {
    const { stdout } = coppice(
      'train',
      sharedFile('course/penguins.csv'),
      '--target species --positive Gentoo --features bill_depth_mm,body_mass_g --missing drop-any --no-stratify ' +
        '--seed 1 --max-depth 2',
    );
    assert.deepEqual(stdout.match(/\w+ is at most [\d.,]*\d/g).slice(-3), [
      'bill_depth_mm is at most 16.55',
      'body_mass_g is at most 3,887.5',
      'body_mass_g is at most 5,100',
    ]);
    assert.match(stdout, /249 training, 84 test/);
    assert.match(stdout, /^Accuracy +[\d.]+% +100\.0% /m);
  });

  for (const { file, target, task, exclude } of JSON.parse(readFileSync(sharedFile('tasks.json'), 'utf8'))) {
    for (const model of ['--model tree --folds 3', '--model forest --trees 20']) {
      it(`beats the baseline on ${file} with ${model}`, () => {
        const flags = `--target ${target} --task ${task} --exclude=${exclude} ${model}`;
        const { test, baseline } = coppiceJson('train', sharedFile(file), flags).metrics;
        const loss = task === 'regression' ? 'mse' : 'brier';
        assert.ok(
          test[loss] !== null && test[loss] < baseline[loss],
          `${loss} ${test[loss]} against ${baseline[loss]}`,
        );
      });
    }
  }
});
