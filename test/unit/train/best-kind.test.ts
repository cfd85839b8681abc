import assert from 'node:assert/strict';
import { MODEL_KINDS } from '../../../src/core/kinds';
import { foldPositions, foldsFor } from '../../../src/core/prepare/split/folds';
import { serialRunner } from '../../support/serial-runner';
import { openSession, textSource, toCsv } from '../../support/session';
import { coppiceJson, scratchFile } from '../cli/run-cli';

const jitter = (row, salt) => (Math.sin(row * 12.9898 + salt * 78.233) * 43758.5453) % 1;

/** A smooth sum of three columns, which one tree can only approach in steps. */
function smoothCsv(testTarget = (y) => y) {
  const rows = Array.from({ length: 240 }, (_, row) => {
    const [a, b, c, noise] = [1, 2, 3, 4].map((salt) => jitter(row, salt));
    const y = a + b + c + noise / 5;
    const cells = [a, b, c, row % 4 ? y : testTarget(y, a)].map((value) => value.toFixed(3));
    return [...cells, 1 + (row % 3), row, row % 4 ? 'train' : 'test'];
  });
  return toCsv(['a', 'b', 'c', 'y', 'w', 'day', 'part'], rows);
}

const marked = { target: 'y', features: ['a', 'b', 'c'], splitBy: 'marker', splitColumn: 'part', trees: 40 };
const sum = (values) => values.reduce((total, value) => total + value, 0);
const close = (actual, expected) => assert.ok(Math.abs(actual - expected) < 1e-9, `${actual} is not ${expected}`);

describe('finding the best kind of model', () => {
  for (const [name, settings] of Object.entries({
    'weighted rows': { weight: 'w' },
    'the rows that all predict in a split by time': { splitBy: 'time', splitColumn: 'day' },
  })) {
    it(`scores ${name} as plain arithmetic does`, async () => {
      const session = openSession(textSource(smoothCsv()));
      const experiment = { ...marked, ...settings };
      const found = await session.job('findBest', { experiment });
      const runs = [];
      for (const model of MODEL_KINDS) runs.push(await session.run({ ...experiment, model }, serialRunner()));
      const predicted = await Promise.all(runs.map((run) => run.predictions(run.heldOut, serialRunner())));
      const { y, weights = y.map(() => 1) } = runs[0].problem.train;
      const common = [...y.keys()].filter((row) => predicted.every((all) => !Number.isNaN(all[row])));
      const mean = sum(y.map((value, row) => value * weights[row])) / sum(weights);
      const squares = (rows, guess) => sum(rows.map((row) => weights[row] * (y[row] - guess(row)) ** 2));
      const folds = foldsFor(runs[0].experiment, runs[0].problem);
      const parts = Array.from({ length: folds.count }, (_, fold) =>
        common.filter((row) => foldPositions(folds, fold).heldOut.includes(row)),
      ).filter((rows) => rows.length > 0);

      assert.equal(found.rows, common.length);
      assert.equal(common.length < y.length, 'splitBy' in settings);
      found.kinds.forEach(({ score, error }, index) => {
        const guess = (row) => predicted[index][row];
        const whole = squares(common, () => mean);
        const ratio = squares(common, guess) / whole;
        const spread = sum(parts.map((rows) => (squares(rows, guess) - ratio * squares(rows, () => mean)) ** 2));
        close(score, 1 - ratio);
        close(error, Math.sqrt((spread * parts.length) / (parts.length - 1)) / whole);
      });
    });
  }

  it('is blind to the test rows', async () => {
    const find = async (text) => {
      const found = await openSession(textSource(text)).job('findBest', { experiment: marked });
      return { ...found, kinds: found.kinds.map((row) => ({ ...row, seconds: 0 })) };
    };
    assert.deepEqual(await find(smoothCsv((_, a) => (a > 0 ? -3 : 3))), await find(smoothCsv()));
  });

  it('reports each kind as it finishes, and opens any of them without a refit', async () => {
    const session = openSession(textSource(smoothCsv()));
    const fitOf = async (model) => (await session.run({ ...marked, model }, serialRunner())).fit.forest;
    const tree = await fitOf('tree');
    const seen = [];
    const onPartial = ({ kinds, best }) => seen.push([kinds.length, best]);
    await session.job('findBest', { experiment: marked }, { onPartial });
    assert.deepEqual(seen, [
      [1, null],
      [2, null],
    ]);
    const forest = await fitOf('forest');
    assert.equal(await fitOf('tree'), tree);
    await fitOf('boosted');
    assert.equal(await fitOf('forest'), forest);
  });

  it('gives the command the winner, from a flag or an experiment file', () => {
    const data = scratchFile('smooth.csv', smoothCsv());
    const file = scratchFile('smooth.coppice.json', '');
    const flags = '--target y --features a,b,c --model';
    const { compared, ...result } = coppiceJson('train', data, `${flags} best --save-experiment`, file);
    assert.deepEqual(
      compared.map(({ kind }) => kind),
      MODEL_KINDS,
    );
    assert.notEqual(result.model.kind, 'tree');
    assert.deepEqual(result, coppiceJson('train', data, `${flags} ${result.model.kind}`));
    assert.deepEqual(coppiceJson('train', file).compared, compared);
  });
});
