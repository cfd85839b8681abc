import assert from 'node:assert/strict';
import { Cancelled } from '../../../src/core/errors';
import { cancel, newCancelFlag } from '../../../src/core/parallel';
import { describeDraft } from '../../../src/jobs/train/provisional';
import { forestOf, noise } from '../../support/noise';
import { randomStream } from '../../support/random-table';
import { serialRunner } from '../../support/serial-runner';
import { openSession, textSource, toCsv } from '../../support/session';

const random = randomStream(11);
const rows = Array.from({ length: 600 }, (_, row) => {
  const [a, b] = [random(), random()];
  return [a, b, `shop${row % 30}`, 3 * a + b + random(), `kind${Math.floor(2 * a + random())}`];
});
const source = textSource(toCsv(['a', 'b', 'shop', 'amount', 'kind'], rows));

/** Trains, and describes the trees so far at each doubling, on the same threads and while they go on growing. */
async function watch(experiment, threads = 1) {
  const session = openSession(source, { anyDepth: true, threads });
  const runner = session.runner(newCancelFlag());
  const described = [];
  let shown = 0;
  const describeDoubled = (draft) => {
    if (!draft || draft.settings.trees < 2 * shown) return;
    shown = draft.settings.trees;
    described.push(describeDraft(draft, runner));
  };
  try {
    const onProgress = () => void session.draft(experiment, 1, runner).then(describeDoubled);
    const result = await session.job('train', { experiment }, { onProgress });
    const { trees } = (await session.run(experiment, runner)).model();
    return { result, trees, provisional: await Promise.all(described), session };
  } finally {
    session.close();
  }
}

const trained = (experiment) => openSession(source).job('train', { experiment });

describe('provisional results', () => {
  const fixed = { target: 'amount', model: 'forest', trees: 20, maxFeatures: 2, minSplit: 5 };

  it('have the test scores and splits of a forest of that many trees, at the depth that was asked for', async () => {
    const experiment = { ...fixed, maxDepth: 3 };
    const { provisional } = await watch(experiment);
    assert.ok(provisional.length > 1);
    for (const { model, metrics, overview, awaited } of provisional) {
      const smaller = { ...experiment, trees: model.trees };
      assert.deepEqual(metrics.test, (await trained(smaller)).metrics.test);
      assert.deepEqual(overview, await openSession(source).job('overview', { experiment: smaller }));
      assert.deepEqual([metrics.train, awaited], [null, ['train', 'outOfBag']]);
    }
  });

  it('have the test scores of so many boosted rounds', async () => {
    const experiment = { target: 'amount', model: 'boosted', maxLeaves: 8 };
    const { provisional } = await watch(experiment);
    assert.ok(provisional.length > 1);
    for (const { model, metrics } of provisional)
      assert.deepEqual(metrics.test, (await trained({ ...experiment, trees: model.trees })).metrics.test);
  });

  it('go by out-of-bag rows where there are no test rows, on any number of threads', async () => {
    const experiment = { ...fixed, testSize: 0 };
    const { provisional } = await watch(experiment, 3);
    assert.ok(provisional.length > 1);
    for (const { model, metrics } of provisional)
      assert.deepEqual(metrics.outOfBag, (await trained({ ...experiment, trees: model.trees })).metrics.outOfBag);
  });

  it('are withheld where only rows that the trees learned from, or their groups, could score them', async () => {
    for (const settings of [{ bootstrap: false }, { splitBy: 'group', splitColumn: 'shop' }]) {
      const { provisional } = await watch({ ...fixed, testSize: 0, ...settings });
      assert.deepEqual([...new Set(provisional)], [null]);
    }
  });

  it("start with the pilot's first trees", async () => {
    const session = openSession(source);
    const experiment = { target: 'amount', model: 'forest', trees: 100 };
    let draft;
    const onProgress = ({ label, share }) => {
      if (label.endsWith('trial 1') && share === 1) draft = session.draft(experiment, 1, serialRunner());
    };
    await session.job('train', { experiment }, { onProgress });
    assert.equal((await draft).model().trees.length, 12);
  });

  for (const experiment of [
    { target: 'kind', model: 'forest', trees: 100, maxDepth: 6 },
    { target: 'amount', model: 'boosted', learningRate: 0.3, maxLeaves: 8 },
  ]) {
    it(`change no bit of the finished ${experiment.model} model, and go when it is there`, async () => {
      const alone = openSession(source, { anyDepth: true });
      const expected = await alone.job('train', { experiment });
      for (const threads of [1, 3]) {
        const { result, trees, provisional, session } = await watch(experiment, threads);
        assert.ok(provisional.length > 0);
        assert.deepEqual(result, expected);
        assert.deepEqual(trees, (await alone.run(experiment, serialRunner())).model().trees);
        assert.equal(await session.draft(experiment, 1, serialRunner()), null);
      }
    });
  }

  it('come for the experiment that is growing and no other, until it is cancelled', async () => {
    const session = openSession(textSource(noise(2000)), { anyDepth: true });
    const experiment = forestOf(5000);
    const cancelled = newCancelFlag();
    const sizes = [];
    let ofOther;
    const onPartial = ({ model }) => {
      ofOther ??= session.draft({ ...experiment, minSplit: 9 }, 1, serialRunner());
      sizes.push(model.trees);
      cancel(cancelled);
    };
    const watching = session.job('provisional', { experiment }, { onPartial }, cancelled);
    await assert.rejects(session.job('train', { experiment }, {}, cancelled), Cancelled);
    assert.deepEqual([await watching, await ofOther, sizes.length], [null, null, 1]);
    assert.equal(await session.draft(experiment, 1, serialRunner()), null);
  });
});
