import assert from 'node:assert/strict';
import { chmodSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { SessionClient } from '../../../src/jobs/remote/client';
import { forestOf, noise } from '../../support/noise';
import { openSession, textSource, workerScript } from '../../support/session';

const source = textSource(noise(4000));
const NOBODY = 65534;

describe('faults', function () {
  this.timeout(300_000);
  let folder;
  beforeEach(() => (folder = mkdtempSync(join(tmpdir(), 'coppice-'))));
  afterEach(() => rmSync(folder, { recursive: true }));

  function scriptOf(code) {
    writeFileSync(join(folder, 'worker.cjs'), code);
    return join(folder, 'worker.cjs');
  }

  it('fail the job whose helper dies, and leave the next one as it would have been', async () => {
    const [session, alone] = [openSession(source, { threads: 2 }), openSession(source)];
    process.once('worker', (helper) => helper.once('message', () => helper.terminate()));
    try {
      await assert.rejects(session.job('train', { experiment: forestOf(50_000) }), /stopped unexpectedly/);
      const next = { experiment: forestOf(20) };
      assert.deepEqual(await session.job('train', next), await alone.job('train', next));
    } finally {
      session.close();
    }
  });

  it('keep the cause of the death of a helper', async () => {
    const session = openSession(source, { threads: 2, workerScript: scriptOf('throw new RangeError("the cause")') });
    await assert.rejects(session.job('train', { experiment: forestOf(50_000) }), { stack: /RangeError.*: the cause/ });
  });

  it('say so when a worker runs out of memory', async () => {
    const script = scriptOf('throw Object.assign(new Error(), { code: "ERR_WORKER_OUT_OF_MEMORY" })');
    await assert.rejects(new SessionClient(script, source).run('inspect', { reading: {} }), {
      name: 'InputError',
      message: /^Coppice ran out of memory; [^.]+\.$/,
    });
  });

  // Windows lets anyone write to a folder that is marked read-only.
  if (process.platform !== 'win32') {
    it('refuse a read-only folder in one sentence, and leave nothing in it', async () => {
      chmodSync(folder, 0o555);
      // Permissions do not bind root.
      const user = process.geteuid();
      if (user === 0) process.seteuid(NOBODY);
      const saving = openSession(source).job('save', { experiment: forestOf(2), path: join(folder, 'a.coppice') });
      await assert.rejects(
        saving.finally(() => process.seteuid(user)),
        { name: 'InputError', message: /cannot be written \(EACCES\); check its permissions/ },
      );
      assert.deepEqual(readdirSync(folder), []);
    });
  }

  it('leave memory flat over fifty retrainings', async () => {
    const client = new SessionClient(workerScript, source);
    const memory = [];
    let leaves = 0;
    try {
      for (let seed = 0; seed < 50; seed++) {
        if (seed % 2 === 0) client.setSource({ ...source, version: `saved ${seed}` });
        leaves += (await client.run('train', { experiment: { ...forestOf(64), seed } })).model.leaves;
        memory.push(process.memoryUsage.rss());
      }
    } finally {
      client.dispose();
    }
    // A tree has two nodes for each leaf, of 32 bytes each.
    const ifAllWereKept = leaves * 2 * 32;
    assert.ok(ifAllWereKept > 350e6, `${leaves} leaves are too few to show a leak`);
    const growth = Math.min(...memory.slice(-10)) - Math.max(...memory.slice(0, 10));
    assert.ok(growth < 100e6, `Megabytes: ${memory.map((bytes) => Math.round(bytes / 1e6))}`);
  });
});
