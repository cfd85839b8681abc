import assert from 'node:assert/strict';
import { randomStream } from '../../support/random-table';
import { openSession, textSource, toCsv, trainOn } from '../../support/session';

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

  it('keeps its trials of 30 trees where the default forest has only 150', async () => {
    const session = openSession(textSource(table(30_000, 1, ([x]) => (x > 0.5 ? 'yes' : 'no'))));
    const shares = [];
    const onProgress = ({ label, share }) => label.endsWith('trial 1') && shares.push(share);
    const { model } = await session.job('train', { experiment: { ...forest, trees: undefined } }, { onProgress });
    assert.deepEqual([shares[1], model.trees], [1 / 30, 150]);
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
