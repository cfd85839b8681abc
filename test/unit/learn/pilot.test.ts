import assert from 'node:assert/strict';
import { randomStream } from '../../support/random-table';
import { toCsv, trainOn } from '../../support/session';

function table(rowCount, width, target) {
  const random = randomStream(11);
  const rows = Array.from({ length: rowCount }, () => Array.from({ length: width }, random));
  const header = [...Array.from({ length: width }, (_, column) => `x${column}`), 'y'];
  return toCsv(
    header,
    rows.map((row) => [...row, target(row, random)]),
  );
}
const forest = { target: 'y', model: 'forest', trees: 100, testSize: 0 };

describe("the default forest's pilot", () => {
  const noisy = table(1500, 4, ([x], random) => (random() < 0.3 + 0.4 * x ? 'yes' : 'no'));

  it('stops early on noisy labels', async () => {
    assert.ok((await trainOn(noisy, forest)).settings.minSplit >= 40);
  });

  it('draws more columns when few of them matter', async () => {
    const sparse = table(600, 36, ([a, b]) => (a > 0.5 && b > 0.3 ? 'yes' : 'no'));
    assert.ok((await trainOn(sparse, forest)).settings.maxFeatures >= 12);
  });

  describe('on a large table', () => {
    const unset = { ...forest, trees: undefined };
    const smooth = (rowCount) => table(rowCount, 1, ([x]) => Math.round(20 * x));

    it('grows fewer trees where they agree, unless their number is given or the table is small', async () => {
      const sizeOf = async (rowCount, experiment) => (await trainOn(smooth(rowCount), experiment)).model().trees.length;
      const sizes = [
        await sizeOf(20_000, unset),
        await sizeOf(20_000, { ...forest, trees: 120 }),
        await sizeOf(500, unset),
      ];
      assert.deepEqual(sizes, [100, 120, 300]);
    });

    it('keeps them all where they disagree', async () => {
      // Whole trees on coin flips have about half the target's variance, so 250 of them would lose 0.0003 of skill.
      const flips = table(20_000, 2, (_, random) => (random() < 0.5 ? 'yes' : 'no'));
      const { settings, fit } = await trainOn(flips, { ...unset, minSplit: 2, maxDepth: 1 });
      assert.deepEqual([settings.trees, Object.keys(fit.pilot)], [300, ['maxFeatures']]);
    });
  });

  it('leaves alone what the user set', async () => {
    const { fit, settings } = await trainOn(noisy, { ...forest, minSplit: 3, splitter: 'best' });
    assert.deepEqual([Object.keys(fit.pilot), settings.minSplit], [['maxFeatures'], 3]);
  });

  it('gives the forest that its choices give when they are typed in, at any depth', async () => {
    const chosen = await trainOn(noisy, { ...forest, maxDepth: 3 });
    const { pilot } = (await trainOn(noisy, forest)).fit;
    assert.deepEqual(chosen.model(), (await trainOn(noisy, { ...forest, ...pilot, maxDepth: 3 })).model());
  });
});
