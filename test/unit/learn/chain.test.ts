import assert from 'node:assert/strict';
import { Cancelled } from '../../../src/core/errors';
import { experimentSchema } from '../../../src/core/experiment';
import { preparationFor, resolveSettings } from '../../../src/core/learn/settings';
import { Grower } from '../../../src/core/learn/tree/grower';
import { cancel } from '../../../src/core/parallel';
import { prepareRows } from '../../../src/core/prepare/features/training-rows';
import { SessionClient } from '../../../src/jobs/remote/client';
import { serialRunner } from '../../support/serial-runner';
import { openSession, textSource, toCsv, workerScript } from '../../support/session';

/** Every question can set only one row apart, so the tree is a chain as deep as the rows are many. */
const alternating = (length) =>
  textSource(
    toCsv(
      ['x', 'y'],
      Array.from({ length }, (_, row) => [row / 2 + 0.25, 'ab'[row % 2]]),
    ),
  );
const experiment = experimentSchema.parse({
  target: 'y',
  features: ['x'],
  maxDepth: 'none',
  splitBy: 'random',
  testSize: 0,
});

describe('a tree on alternating labels', function () {
  this.timeout(60_000);

  it('stops at the next node when it is cancelled', async () => {
    const runner = serialRunner();
    const problem = await openSession(alternating(2000)).problem(experiment, runner);
    const { set } = await prepareRows(problem.train, 2, preparationFor(experiment, problem), runner);
    const settings = resolveSettings(experiment, problem);
    const grower = new Grower(set, settings, runner.cancelled);
    // Each node asks for this setting once.
    let nodes = 0;
    Object.defineProperty(settings, 'minSplit', {
      get() {
        if (++nodes === 300) cancel(runner.cancelled);
        return 2;
      },
    });
    assert.throws(() => grower.grow(0), Cancelled);
    assert.ok(nodes <= 301);
  });

  it('frees its worker for the next job when it is cancelled', async () => {
    // Growing this one to its end would take many minutes.
    const client = new SessionClient(workerScript, alternating(300_000));
    try {
      const controller = new AbortController();
      const onProgress = ({ label }) => label === 'Growing the tree' && controller.abort();
      await assert.rejects(client.run('train', { experiment }, { signal: controller.signal, onProgress }), Cancelled);
      assert.equal((await client.run('inspect', { reading: {} })).columns.length, 2);
    } finally {
      client.dispose();
    }
  });

  it("draws only the start of a row's long path", async () => {
    const session = openSession(alternating(400));
    const opening = { room: { levels: 2, ends: 4 } };
    const { depth, rowPath, nodes } = await session.job('treeView', { experiment, tree: 0, row: 200, opening });
    assert.deepEqual([depth, rowPath.length, nodes.length], [399, 100, 201]);
    assert.ok(nodes.some(({ path }) => path === rowPath));
  });
});
