import assert from 'node:assert/strict';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { rehearse } from '../../../src/extension/commands/rehearsal';
import { newCancelFlag } from '../../../src/core/parallel';
import { Pool } from '../../../src/runtime/threads/pool';
import { randomStream } from '../../support/random-table';
import { serialRunner } from '../../support/serial-runner';
import { openSession, textSource, toCsv, workerScript } from '../../support/session';

const random = randomStream(3);
const rows = Array.from({ length: 300 }, () => {
  const [a, b] = [random(), random()];
  return [a, b, a + b + random(), `kind${Math.floor(2 * a + random())}`];
});
const source = textSource(toCsv(['a', 'b', 'amount', 'kind'], rows));
const refusing = { ...serialRunner(), map: () => assert.fail('The predictions should have been ready.') };

describe('work done ahead of the depth slider', () => {
  const cases = [
    ['tree', ['train', 'test', 'crossValidated']],
    ['forest', ['train', 'test', 'outOfBag']],
  ];
  for (const [model, sets] of cases) {
    for (const target of ['amount', 'kind']) {
      it(`gives a ${model} for ${target} the predictions of one grown to that depth, at no further cost`, async () => {
        const experiment = { target, model, trees: 10 };
        const session = openSession(source, { anyDepth: true });
        await session.job('train', { experiment });
        await session.job('prepareDepths', { experiment });
        for (const maxDepth of [1, 3, 5]) {
          const prepared = await session.run({ ...experiment, maxDepth }, refusing);
          const grown = await openSession(source).run({ ...experiment, maxDepth }, serialRunner());
          for (const set of sets) {
            assert.deepEqual(await prepared.predictions(set, refusing), await grown.predictions(set, serialRunner()));
          }
        }
      });
    }
  }

  it('rests while the threads have other work', async () => {
    const runner = new Pool(1, workerScript).runner(newCancelFlag());
    const order = [];
    // Each item outlasts its slice of time, so two ordinary assignments would take turns.
    const task = (name) => ({
      name,
      start: () => () => {
        Atomics.wait(newCancelFlag(), 0, 0, 10);
        order.push(name);
      },
    });
    const idle = runner.map(task('idle'), null, 6, { whenIdle: true });
    while (order.length === 0) await nextTurn();
    await Promise.all([idle, runner.map(task('urgent'), null, 4)]);
    assert.match(order.join(' '), /^(idle )+(urgent ){4}idle/);
  });
});

describe('the rehearsal while a target is being picked', () => {
  const asked = async (rowCount, suggestedTarget) => {
    const experiments = [];
    const run = async (_, { experiment }) => {
      experiments.push(experiment);
      throw new Error('No column is left.');
    };
    const inspection = { rows: rowCount, columns: [{}, {}], suggestedTarget };
    await rehearse({ run }, inspection, { seed: 4 }, new AbortController().signal);
    return experiments;
  };

  it("grows the suggested target's tree with the user's settings, and keeps a failure to itself", async () => {
    assert.deepEqual(await asked(100, 'y'), [{ seed: 4, model: 'tree', target: 'y' }]);
  });

  it('leaves alone a large table, and one with no likely target', async () => {
    assert.deepEqual([await asked(5e6, 'y'), await asked(100, null)], [[], []]);
  });
});
