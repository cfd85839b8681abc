import assert from 'node:assert/strict';
import { leaderSentences } from '../../../src/core/explain/leaders/leaders';
import { randomStream } from '../../support/random-table';
import { toCsv, trainOn } from '../../support/session';

/** A forest's sentences about y, as a function of a and b from 0 to 1 and of a colour. */
async function sentencesOn(target, settings = {}) {
  const random = randomStream(5);
  const rows = Array.from({ length: 800 }, (_, row) => [random(), random(), ['red', 'green', 'blue'][row % 3]]);
  const text = toCsv(
    ['a', 'b', 'colour', 'y'],
    rows.map((row) => [...row, target(...row)]),
  );
  const features = ['a', 'b', 'colour'];
  const run = await trainOn(text, { target: 'y', features, model: 'forest', trees: 20, maxFeatures: 3, ...settings });
  return leaderSentences(run.model());
}

describe("a forest's leading columns", () => {
  it('come in the order of their effects, each with its direction', async () => {
    const [shares, ...directions] = await sentencesOn((a, b) => a - 2 * b);
    // The terms have variances of 4 to 1.
    assert.match(shares, /relies most on b \([78]\d% .*\) and a \([12]\d%\)\.$/);
    assert.deepEqual(directions, [
      'Predicted y is higher where b is lower.',
      'Predicted y is higher where a is higher.',
    ]);
  });

  it('name a trough, and the levels at either end', async () => {
    assert.match((await sentencesOn((a) => Math.abs(a - 0.5)))[1], /lower where a is around 0\.[45]/);
    const byColour = await sentencesOn((a, b, colour) => ({ red: 10, green: 5, blue: 0 })[colour] + a);
    assert.equal(byColour[1], 'Predicted y is higher where colour is red, and lower where colour is blue.');
  });

  for (const model of ['forest', 'boosted']) {
    it(`place a lopsided trough or peak at its extreme, for ${model}`, async () => {
      // A cliff at 6:00, a gentle slope down to 17:30, and a steep climb back by 20:00.
      const demand = (hour) => {
        if (hour < 6 || hour > 20) return 100;
        return hour <= 17.5 ? (20 * (17.5 - hour)) / 11.5 : 40 * (hour - 17.5);
      };
      for (const [sign, side] of [
        [1, 'lower'],
        [-1, 'higher'],
      ]) {
        const rows = Array.from({ length: 48 * 12 }, (_, row) => [
          new Date(Date.UTC(2024, 0, 1, 0, 30 * row)).toISOString(),
          sign * demand((row % 48) / 2),
        ]);
        const run = await trainOn(toCsv(['Time', 'y'], rows), { target: 'y', features: ['Time'], model, trees: 40 });
        // The demand is within 3% of its range from the extreme between 15:45 and 17:35.
        const place = `${side} where the time of day \\(from Time\\) is around (16:[34]|17:[013])`;
        assert.match(leaderSentences(run.model()).join(' '), new RegExp(place));
      }
    });
  }

  it('are about the positive class, whichever that is', async () => {
    const target = (a) => (a > 0.5 ? 'won' : 'lost');
    assert.equal((await sentencesOn(target, { positive: 'won' }))[1], 'The chance of won is higher where a is higher.');
    assert.equal(
      (await sentencesOn(target, { positive: 'lost' }))[1],
      'The chance of lost is higher where a is lower.',
    );
  });
});
