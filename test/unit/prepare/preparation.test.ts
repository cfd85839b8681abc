import assert from 'node:assert/strict';
import fc from 'fast-check';
import { assignFolds } from '../../../src/core/prepare/split/folds';
import { randomTable } from '../../support/random-table';
import { serialRunner } from '../../support/serial-runner';
import { openSession, textSource, toCsv, trainOn } from '../../support/session';

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const close = (actual, expected) => assert.ok(Math.abs(actual - expected) < 1e-9, `${actual} is not ${expected}`);

describe('preparation', () => {
  it('imputes, centres and scales by the training rows alone', () =>
    fc.assert(
      fc.asyncProperty(randomTable({ classes: 0 }), async ({ data, text, experiment }) => {
        const run = await trainOn(text, { ...experiment, testSize: 0.3, missing: 'impute', center: true, scale: true });
        const training = [...run.problem.train.rows].map((row) => data[row]);
        const sorted = training
          .map((row) => row[0])
          .filter((value) => value !== null)
          .sort((a, b) => a - b);
        const median = (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
        const filled = training.map((row) => row[0] ?? median);
        const [a, b] = run.features;
        close(a.fill, median);
        close(a.center, mean(filled));
        close(a.scale, Math.sqrt(mean(filled.map((value) => (value - mean(filled)) ** 2))) || 1);
        const count = (level) => training.filter((row) => row[1] === level).length;
        assert.equal(count(b.levels[b.fill]), Math.max(...b.levels.map(count)));

        const byHand = toCsv(
          ['a', 'b', 'c', 'd', 'y'],
          data.map((row) =>
            row.map((cell, i) => cell ?? run.features[i].levels?.[run.features[i].fill] ?? run.features[i].fill),
          ),
        );
        const twin = await trainOn(byHand, { ...experiment, testSize: 0.3 });
        assert.deepEqual(await run.predictions('test', serialRunner()), await twin.predictions('test', serialRunner()));
      }),
      { seed: 4, numRuns: 25 },
    ));

  it('scores each fold as a separate fit on the other folds would', () =>
    fc.assert(
      fc.asyncProperty(randomTable({ classes: 0, missing: false }), async ({ data, text, experiment }) => {
        const settings = { ...experiment, features: ['a'], folds: 3 };
        const { depths } = await openSession(textSource(text)).job('sweep', {
          experiment: settings,
          depths: [1],
          metric: 'mse',
        });
        const folds = assignFolds(data.length, null, 3, 0);
        const errors = [];
        for (const fold of [0, 1, 2]) {
          const kept = data.filter((_, row) => folds[row] !== fold);
          const tree = (await trainOn(toCsv(['a', 'b', 'c', 'd', 'y'], kept), { ...settings, maxDepth: 1 })).tree(0);
          const predict = (row) => tree.value[tree.size === 1 ? 0 : 1 + (row[0] > tree.thresholds[0])];
          errors.push(mean(data.filter((_, row) => folds[row] === fold).map((row) => (predict(row) - row[4]) ** 2)));
        }
        close(depths[0].cv, mean(errors));
      }),
      { seed: 5, numRuns: 15 },
    ));

  const animals = toCsv(
    ['size', 'legs', 'kind'],
    ['cat', 'dog', 'eel', 'dog', 'dog', 'cat', 'eel', 'dog'].map((kind, row) => [
      [3.5, 9.1, 2.2, 8.4, 7.7, '', 1.9, 6.3][row],
      row === 0 ? '' : [4, 4, 0][row % 3],
      kind,
    ]),
  );
  const problem = async (settings) =>
    (await trainOn(animals, { target: 'kind', testSize: 0, maxDepth: 2, ...settings })).problem;

  it('drops rows incomplete in the used columns, or in any', async () => {
    assert.deepEqual([...(await problem({ features: ['size'], missing: 'drop' })).train.rows], [0, 1, 2, 3, 4, 6, 7]);
    assert.deepEqual([...(await problem({ features: ['size'], missing: 'drop-any' })).train.rows], [1, 2, 3, 4, 6, 7]);
  });

  it('merges classes that are given one name', async () => {
    const { target, train } = await problem({
      rename: [
        { from: 'CAT', to: 'pet' },
        { from: 'dog', to: 'pet' },
      ],
    });
    assert.deepEqual([target.classes, target.positive], [['pet', 'eel'], 1]);
    assert.deepEqual([...train.y], [0, 0, 1, 0, 0, 0, 1, 0]);
  });

  it('sets one class against the rest', async () => {
    const { target, train } = await problem({ positive: 'Dog' });
    assert.deepEqual([target.classes, target.positive], [['dog', 'not dog'], 0]);
    assert.deepEqual([...train.y], [1, 0, 1, 0, 0, 1, 1, 0]);
  });

  for (const [common, rare, positive] of [
    ['Yes', 'No', 'Yes'],
    ['TRUE', 'FALSE', 'TRUE'],
    ['1', '0', '1'],
    ['well', 'ill', 'ill'],
    ['benign', 'malign', 'malign'],
  ]) {
    it(`takes ${positive} as the positive class among ${common} and the rarer ${rare}`, async () => {
      const text = toCsv(
        ['x', 'y'],
        [common, rare, common, common, rare].map((label, x) => [x * 1.5, label]),
      );
      const { target } = (await trainOn(text, { target: 'y', testSize: 0 })).problem;
      assert.equal(target.classes[target.positive], positive);
    });
  }
});
