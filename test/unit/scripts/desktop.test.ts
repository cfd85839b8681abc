import assert from 'node:assert/strict';
import processes from 'node:child_process';
import { EventEmitter } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import { mock } from 'node:test';
import { desktop } from '../../../scripts/editor/desktop.js';
import { executableOf, releaseOf } from '../../../scripts/editor/release.js';
import manifest from '../../../package.json';
import { scratchFolder } from '../model-file/models';

describe('launching desktop VS Code', () => {
  const scratch = scratchFolder();
  afterEach(() => {
    mock.reset();
    syncBuiltinESMExports();
  });

  it('finds the program of an old or a new application on macOS', () => {
    const contents = join(scratch, 'Visual Studio Code.app', 'Contents');
    mkdirSync(contents, { recursive: true });
    for (const name of ['Electron', 'Code']) {
      const entry = (key, value) => `\t<key>${key}</key>\n\t<string>${value}</string>\n`;
      const entries = entry('CFBundleDisplayName', 'Other') + entry('CFBundleExecutable', name);
      writeFileSync(join(contents, 'Info.plist'), `<plist version="1.0">\n<dict>\n${entries}</dict>\n</plist>`);
      assert.equal(executableOf(join(contents, 'MacOS', 'Electron')), join(contents, 'MacOS', name));
    }
    assert.equal(executableOf(join(scratch, 'Code.exe')), join(scratch, 'Code.exe'));
  });

  it('takes the oldest release from the manifest', () => {
    assert.equal(`^${releaseOf('oldest')}`, manifest.engines.vscode);
    assert.equal(releaseOf('stable'), 'stable');
  });

  it('passes paths with spaces whole and through no shell, and fails when the editor does', async () => {
    const editor = new EventEmitter();
    const spawn = mock.method(processes, 'spawn', () => editor);
    syncBuiltinESMExports();
    const home = 'C:\\Users\\Ann Lee';
    const running = desktop(`${home}\\Code.exe`).runHostSuite(
      { args: [`--user-data-dir=${home}\\user`], workspace: `${home}\\my data` },
      { extension: `${home}\\coppice`, suite: `${home}\\suite.cjs`, env: {} },
    );
    editor.emit('exit', 3, null);
    await assert.rejects(running, /exit code 3/);
    const [command, args, { shell }] = spawn.mock.calls[0].arguments;
    assert.deepEqual([command, shell], [`${home}\\Code.exe`, undefined]);
    assert.deepEqual(
      args.filter((arg) => arg.includes('Ann')),
      [
        `--user-data-dir=${home}\\user`,
        `--extensionDevelopmentPath=${home}\\coppice`,
        `--extensionTestsPath=${home}\\suite.cjs`,
        `${home}\\my data`,
      ],
    );
  });
});
