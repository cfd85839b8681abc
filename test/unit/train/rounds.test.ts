import assert from 'node:assert/strict';
import { exportRules } from '../../../src/core/export/rules/rules';
import { sweep } from '../../../src/jobs/train/sweep';
import { serialRunner } from '../../support/serial-runner';
import { openSession, textSource, toCsv, trainOn } from '../../support/session';

const points = Array.from({ length: 120 }, (_, row) => [(row * 37) % 50, (row * 11) % 23, (row * 7) % 9]);
const text = toCsv(
  ['a', 'b', 'y'],
  points.map(([a, b, noise]) => [a, b, Math.abs(a - 20) + b / 2 + noise]),
);
const experiment = { target: 'y', model: 'boosted', maxLeaves: 4 };
const runner = serialRunner();

describe('the rounds of boosted trees', () => {
  for (const patch of [{}, { learningRate: 0.2 }, { learningRate: 0.2, trees: 9 }]) {
    it(`give the model of a fresh fit, whatever came before: ${JSON.stringify(patch)}`, async () => {
      const session = openSession(textSource(text));
      await session.run({ ...experiment, ...patch }, runner);
      const asked = { ...experiment, ...patch, trees: 5 };
      const [cut, fresh] = [await session.run(asked, runner), await trainOn(text, asked)];
      assert.deepEqual([cut.settings, cut.leaves], [fresh.settings, fresh.leaves]);
      for (const rows of ['test', 'crossValidated']) {
        assert.deepEqual(await cut.predictions(rows, runner), await fresh.predictions(rows, runner));
      }
    });
  }

  it('are read off the trees at hand', async () => {
    const session = openSession(textSource(text));
    const whole = await session.run(experiment, runner);
    assert.equal((await session.run({ ...experiment, trees: 5 }, runner)).tree(0), whole.tree(0));
  });

  it('are swept by the loss of the model that stops there', async () => {
    const { depths } = await sweep({ experiment }, { session: openSession(textSource(text)), runner });
    const scores = depths.find(({ depth }) => depth === 5);
    const run = await trainOn(text, { ...experiment, trees: 5 });
    const { y } = run.problem.train;
    for (const [rows, score] of [
      ['train', scores.train],
      ['crossValidated', scores.cv],
    ]) {
      const predicted = await run.predictions(rows, runner);
      const loss = y.reduce((sum, truth, row) => sum + (truth - predicted[row]) ** 2, 0) / y.length;
      assert.ok(Math.abs(loss - score) < 1e-4 * loss, `${rows}: ${score} for ${loss}`);
    }
  });

  it('export rules whose steps add up to the prediction', async () => {
    const run = await trainOn(text, { ...experiment, trees: 3, features: ['a'] });
    const rules = exportRules(run.model());
    const predicted = await run.predictions('test', runner);
    run.problem.test.rows.forEach((row, at) => {
      let sum = Number(/^start .* at (.+)$/m.exec(rules)[1]);
      for (const [, premise, step] of rules.matchAll(/if (.+)\n {2}then add (.+)/g)) {
        const [, low = -Infinity, high = Infinity] =
          /^(?:(\S+) < )?"a" <= (\S+)/.exec(premise) ?? /> (\S+)/.exec(premise);
        if (points[row][0] > Number(low) && points[row][0] <= Number(high)) sum += Number(step);
      }
      assert.ok(Math.abs(sum - predicted[at]) < 1e-6, `${sum} for ${predicted[at]}`);
    });
  });
});
