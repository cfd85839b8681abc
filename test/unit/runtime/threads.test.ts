import assert from 'node:assert/strict';
import { Cancelled, InputError } from '../../../src/core/errors';
import { SessionClient } from '../../../src/jobs/remote/client';
import { randomStream } from '../../support/random-table';
import { openSession, textSource, toCsv, workerScript } from '../../support/session';

const random = randomStream(1);
const rows = Array.from({ length: 4000 }, () => [random(), `kind${Math.floor(6 * random())}`, random(), random()]);
const source = textSource(toCsv(['a', 'b', 'c', 'y'], rows));
const forest = (trees) => ({
  experiment: { target: 'y', model: 'forest', trees, minLeaf: 1, minSplit: 2, maxFeatures: 2 },
});

describe('threads', function () {
  this.timeout(60_000);

  it('give the same scores to the last bit, however many there are', async () => {
    const results = [];
    for (const threads of [1, 3]) {
      const session = openSession(source, { threads });
      results.push([
        await session.job('train', forest(120)),
        await session.job('sweep', { ...forest(20), depths: [2, 9] }),
      ]);
      session.close();
    }
    assert.deepEqual(results[0], results[1]);
  });

  describe('behind a client', () => {
    let client;
    beforeEach(() => (client = new SessionClient(workerScript, source)));
    afterEach(() => client.dispose());

    const abortWhileGrowing = () => {
      const controller = new AbortController();
      return { signal: controller.signal, onProgress: ({ label }) => label === 'Growing trees' && controller.abort() };
    };

    it('drop a cancelled job and go on to the next', async () => {
      await assert.rejects(client.run('train', forest(50_000), abortWhileGrowing()), Cancelled);
      assert.equal((await client.run('train', forest(3))).model.trees, 3);
    });

    it('finish a shared fit for one job when the job that began it is cancelled', async () => {
      const [first, second] = await Promise.allSettled([
        client.run('train', forest(150), abortWhileGrowing()),
        client.run('train', forest(150)),
      ]);
      assert.ok(first.reason instanceof Cancelled);
      assert.equal(second.value.model.trees, 150);
    });

    it('answer a quick job in the middle of a long fold', async () => {
      const controller = new AbortController();
      let folds = 0;
      const answered = new Promise((resolve) => {
        const onProgress = ({ label }) =>
          label === 'Cross-validating' && resolve(client.run('inspect', { reading: {} }));
        const onPartial = (result) => (folds = result.folds.done);
        client.run('sweep', forest(400), { signal: controller.signal, onProgress, onPartial }).catch(() => {});
      });
      await answered;
      controller.abort();
      assert.equal(folds, 0);
    });

    it('report bad input as such', () =>
      assert.rejects(client.run('train', { experiment: { target: 'z' } }), InputError));

    it('read the file again when its version changes', async () => {
      assert.equal((await client.run('inspect', { reading: {} })).rows, 4000);
      client.setSource({ ...textSource('a,b\n1,2\n3,4\n'), version: '2' });
      assert.equal((await client.run('inspect', { reading: {} })).rows, 2);
    });

    it('fail the running job when the worker dies, and start another for the next', async () => {
      await assert.rejects(
        client.run('train', forest(50_000), { onProgress: () => void client.worker?.terminate() }),
        /stopped unexpectedly/,
      );
      assert.equal((await client.run('train', forest(2))).model.trees, 2);
    });
  });
});
