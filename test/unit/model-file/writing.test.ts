import assert from 'node:assert/strict';
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { openModel } from '../../../src/jobs/saved/model-file';
import { writeWhole } from '../../../src/runtime/files/write-whole';
import { coppice, coppiceJson } from '../cli/run-cli';
import { fixture, penguins, scratchFolder } from './models';

describe('writing a model', () => {
  const scratch = scratchFolder();
  const earlier = fixture('v1-forest.coppice');
  const folderWithModel = (name) => {
    const folder = join(scratch, name);
    mkdirSync(folder);
    copyFileSync(earlier, join(folder, 'm.coppice'));
    return { folder, path: join(folder, 'm.coppice') };
  };

  it('leaves the earlier file whole when killed halfway', async () => {
    const { folder, path } = folderWithModel('killed');
    const writer = fork(join(import.meta.dirname, 'stalled-writer.ts'), [path], { execArgv: ['--import', 'tsx'] });
    await once(writer, 'message');
    writer.kill('SIGKILL');
    await once(writer, 'exit');
    assert.ok(readdirSync(folder).some((name) => statSync(join(folder, name)).size === 100_000));
    assert.deepEqual(readFileSync(path), readFileSync(earlier));
  });

  it('leaves nothing behind when it fails', async () => {
    const { folder, path } = folderWithModel('failed');
    async function* failing() {
      yield Buffer.of(1);
      throw new Error('Stopped.');
    }
    await assert.rejects(writeWhole(path, failing()), /Stopped/);
    assert.deepEqual([readdirSync(folder), readFileSync(path)], [['m.coppice'], readFileSync(earlier)]);
  });

  // Permissions bind neither root nor folders on Windows.
  if (process.getuid?.()) {
    it('refuses a read-only folder', async () => {
      const { folder, path } = folderWithModel('locked');
      chmodSync(folder, 0o555);
      await assert.rejects(writeWhole(path, Buffer.of(1)), /cannot be written/).finally(() => chmodSync(folder, 0o755));
    });
  }

  it('refuses the data file, a missing folder and a folder, each in one sentence', () => {
    const data = join(scratch, 'data.csv');
    copyFileSync(penguins, data);
    const refusals = [
      [data, /would overwrite .* not a Coppice model/],
      [join(scratch, 'absent', 'm.coppice'), /There is no folder/],
      [join(scratch, 'm.coppice.json'), /name of an experiment/],
      [scratch, /is not the name of a file/],
    ];
    for (const [out, message] of refusals) {
      const { status, stderr } = coppice('train', data, '--target species --out', out);
      assert.notEqual(status, 0);
      assert.match(stderr, message);
      assert.equal(stderr.trim().split('\n').length, 1);
    }
    assert.deepEqual(readFileSync(data), readFileSync(penguins));
    assert.ok(!existsSync(join(scratch, 'absent')));
  });

  it('replaces an earlier model with the one that train or tune reports', async () => {
    const { path } = folderWithModel('replaced');
    for (const [command, flags] of [
      ['train', '--max-depth 2'],
      ['tune', '--grid min-leaf=3,5 --folds 3'],
    ]) {
      const result = coppiceJson(command, penguins, `--target species ${flags} --out`, path);
      const { model, summary, experiment } = await openModel(path);
      assert.deepEqual(result.saved, { path, bytes: statSync(path).size });
      assert.deepEqual([model.settings, summary.result.metrics], [result.settings, result.metrics]);
      assert.deepEqual(experiment.tuning, result.tuning);
    }
  });
});
