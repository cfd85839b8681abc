import assert from 'node:assert/strict';
import { permutationImportance } from '../../../src/core/explain/importance/permutation';
import { randomStream } from '../../support/random-table';
import { serialRunner } from '../../support/serial-runner';
import { toCsv, trainOn } from '../../support/session';

async function importances(target, settings, length = 4000) {
  const random = randomStream(3);
  const rows = Array.from({ length }, () => [random(), random(), random()]);
  const text = toCsv(
    ['a', 'b', 'noise', 'y'],
    rows.map((row) => [...row, target(row)]),
  );
  const run = await trainOn(text, { target: 'y', features: ['a', 'b', 'noise'], maxFeatures: 3, ...settings });
  const { rows: used, columns } = await permutationImportance(run, serialRunner());
  return { used, ...Object.fromEntries(columns.map(({ name, mean }) => [name, mean])) };
}
const near = (actual, expected) =>
  assert.ok(Math.abs(actual - expected) <= 0.06 * expected + 2e-3, `${actual} is not ${expected}`);

describe('permutation importance', () => {
  for (const [rows, settings] of [
    ['outOfBag', { model: 'forest', trees: 12 }],
    ['test', { maxDepth: 'none' }],
  ]) {
    // Shuffling a term of a sum raises the squared error by twice that term's variance, which is 1/12 for each unit.
    // The sum's own variance is 5/12.
    it(`is twice the variance of each term of a sum, as a share of the sum's, on ${rows} rows`, async () => {
      const { used, a, b, noise } = await importances(([x, z]) => 2 * x + z, settings);
      assert.equal(used, rows);
      near(a, 8 / 5);
      near(b, 2 / 5);
      near(noise, 0);
    });
  }

  it('is the same where each of many trees shuffles a sample of its rows', async () => {
    const { a, b } = await importances(([x, z]) => 2 * x + z, { model: 'forest', trees: 400, minSplit: 50 }, 12_000);
    near(a, 8 / 5);
    near(b, 2 / 5);
  });

  // A shuffle sends two rows in three to a wrong class, which costs each a Brier score of 2.
  it('is 4/3 for the one column that decides among three equal classes', async () => {
    const { a, b } = await importances(([x]) => `class${Math.floor(3 * x)}`, { model: 'forest', trees: 12 });
    near(a, 4 / 3);
    near(b, 0);
  });
});
