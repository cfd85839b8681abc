import assert from 'node:assert/strict';
import fc from 'fast-check';
import { Draws } from '../../../src/core/random';
import { serialRunner } from '../../support/serial-runner';
import { openSession, textSource, toCsv } from '../../support/session';

const HEADER = ['part', 'size', 'weight', 'kind', 'town', 'same', 'copy', 'y'];

/** The same training rows every time, with gaps, rare levels, a constant and a copy of the target. */
function tableWith(testRow, isRegression) {
  const draws = new Draws().restart(3);
  const rows = Array.from({ length: 240 }, (_, index) => {
    const [size, weight, kind, town, luck] = Array.from({ length: 5 }, () => draws.fraction());
    const score = size + (kind < 0.3 ? 0.4 : 0) + luck / 2;
    const y = isRegression ? score : score > 0.95 ? 'ill' : 'well';
    const labels = [kind > 0.9 ? '' : `kind ${Math.floor(4 * kind)}`, `town ${Math.floor(60 * town ** 3)}`];
    const cells = [size, weight < 0.1 ? '' : weight, ...labels, 1, isRegression ? 2 * score : `is ${y}`, y];
    return index % 4 === 3 ? ['test', ...testRow(cells, index >> 2)] : ['train', ...cells];
  });
  return toCsv(HEADER, rows);
}

const orBlank = (values) => fc.oneof(values, values, fc.constant(''));
const number = orBlank(fc.integer({ min: -1000, max: 1000 }));
const label = (...known) => orBlank(fc.constantFrom(...known, 'aardvark', 'zebra'));
const otherRows = (isRegression) => {
  const [copy, y] = isRegression ? [number, number] : [label('is ill'), label('ill', 'ill', 'ill', 'well')];
  const row = fc.tuple(number, number, label('kind 3', 'kind 0'), label('town 59', 'town 30'), number, copy, y);
  return fc.array(row, { minLength: 60, maxLength: 60 });
};

/** Everything that is decided for the user, and apart from it the test scores. */
async function outcomeOf(text, model) {
  const session = openSession(textSource(text));
  const split = { splitBy: 'marker', splitColumn: 'part', folds: 3 };
  const experiment = { target: 'y', ...split, missing: 'impute', center: true, scale: true, ...model };
  const run = await session.run(experiment, serialRunner());
  const { target, leftOut } = run.problem;
  const { metrics } = await session.job('train', { experiment });
  const decided = {
    target,
    leftOut,
    preparation: run.features,
    settings: run.settings,
    pilot: run.fit.pilot,
    tree: run.tree(0),
    scores: [metrics.train, metrics.outOfBag],
    depth: (await session.job('sweep', { experiment })).best,
    tuning: await session.job('tune', { experiment, candidates: 4 }),
    thresholds: target.positive === null ? null : (await session.job('threshold', { experiment })).suggestions,
  };
  return { decided, test: metrics.test };
}

describe('marked test rows', () => {
  for (const isRegression of [false, true]) {
    for (const model of [{ model: 'tree' }, { model: 'forest', trees: 100 }]) {
      it(`decide nothing of a ${model.model} for ${isRegression ? 'numbers' : 'classes'}`, async () => {
        const original = await outcomeOf(
          tableWith((cells) => cells, isRegression),
          model,
        );
        const { leftOut, preparation, pilot } = original.decided;
        assert.deepEqual(leftOut.map(({ column }) => column).sort(), ['copy', 'part', 'same']);
        assert.ok(preparation.some(({ pooled }) => pooled > 0));
        assert.equal('maxFeatures' in pilot, model.model === 'forest');
        await fc.assert(
          fc.asyncProperty(otherRows(isRegression), async (rows) => {
            const changed = await outcomeOf(
              tableWith((_, index) => rows[index], isRegression),
              model,
            );
            assert.deepEqual(changed.decided, original.decided);
            assert.notDeepEqual(changed.test, original.test);
          }),
          { seed: 1, numRuns: 3, endOnFailure: true },
        );
      });
    }
  }

  it('do not decide whether numbers are classes', async () => {
    const text = toCsv(
      ['part', 'x', 'y'],
      Array.from({ length: 80 }, (_, index) => (index < 40 ? ['train', index % 7, index % 2] : ['test', 1, index / 7])),
    );
    const experiment = { target: 'y', splitBy: 'marker', splitColumn: 'part' };
    const { target } = await openSession(textSource(text)).problem(experiment, serialRunner());
    assert.deepEqual([target.task, target.classes], ['classification', ['0', '1']]);
  });
});
