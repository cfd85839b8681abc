import assert from 'node:assert/strict';
import files from 'node:fs/promises';
import { mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import { mock } from 'node:test';
import timers from 'node:timers/promises';
import { writeWhole } from '../../../src/runtime/files/write-whole';
import { scratchFolder } from '../model-file/models';

describe('writing a file that Windows holds', () => {
  const scratch = scratchFolder();
  const { rename } = files;
  let folder, path;

  beforeEach(() => {
    folder = mkdtempSync(join(scratch, 'held-'));
    writeFileSync((path = join(folder, 'm.coppice')), 'old');
  });
  afterEach(() => {
    mock.reset();
    syncBuiltinESMExports();
  });

  /** `refuse` gives the code with which a rename to that name fails, if it does. */
  function refuseRenames(refuse) {
    mock.method(timers, 'setTimeout', async () => {});
    mock.method(files, 'rename', async (from, to) => {
      const code = refuse(to);
      if (code) throw Object.assign(new Error(`${code}: rename`), { code, syscall: 'rename' });
      await rename(from, to);
    });
    syncBuiltinESMExports();
  }

  /** The name under which the new content is kept, which the error must give. */
  async function keptName() {
    const error = await writeWhole(path, 'new').then(assert.fail, (error) => error);
    const [kept, ...others] = readdirSync(folder).filter((name) => name !== 'm.coppice');
    assert.deepEqual(
      [readFileSync(path, 'utf8'), readFileSync(join(folder, kept), 'utf8'), others],
      ['old', 'new', []],
    );
    assert.ok(error.message.includes(kept), error.message);
    return kept;
  }

  it('waits until a scanner lets go', async () => {
    const codes = ['EPERM', 'EBUSY', 'EACCES'];
    refuseRenames(() => codes.shift());
    await writeWhole(path, 'new');
    assert.deepEqual([codes, readdirSync(folder), readFileSync(path, 'utf8')], [[], ['m.coppice'], 'new']);
  });

  it('keeps both when the earlier file stays open', async () => {
    refuseRenames((to) => to.endsWith('m.coppice') && 'EPERM');
    assert.match(await keptName(), /^m-\w+\.coppice$/);
  });

  it('keeps the finished draft when nothing can be renamed', async () => {
    refuseRenames(() => 'EBUSY');
    assert.match(await keptName(), /\.tmp$/);
  });
});
