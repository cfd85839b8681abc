import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import * as vscode from 'vscode';
import { writingLocally } from '../../src/extension/files/local-copy';

describe('saving a model to another file system', () => {
  const files = new Map();
  let provider;
  before(() => {
    provider = vscode.workspace.registerFileSystemProvider('shelf', {
      // The editor insists on every method.
      ...Object.fromEntries(
        ['readDirectory', 'createDirectory', 'readFile', 'delete', 'rename'].map((name) => [name, () => {}]),
      ),
      onDidChangeFile: new vscode.EventEmitter().event,
      watch: () => new vscode.Disposable(() => {}),
      stat(uri) {
        if (uri.path !== '/') throw vscode.FileSystemError.FileNotFound(uri);
        return { type: vscode.FileType.Directory, ctime: 0, mtime: 0, size: 0 };
      },
      writeFile(uri, content) {
        if (uri.path === '/locked.coppice') throw vscode.FileSystemError.NoPermissions(uri);
        files.set(uri.path, Buffer.from(content).toString());
      },
    });
  });
  after(() => provider.dispose());

  let draft;
  const saveAs = (name) =>
    writingLocally(vscode.Uri.parse(`shelf:/${name}`), (path) => writeFile((draft = path), 'trees'));

  it('copies a local draft, and removes it', async () => {
    await saveAs('model.coppice');
    assert.equal(files.get('/model.coppice'), 'trees');
    assert.equal(existsSync(draft), false);
  });

  it('names the file that cannot be written', async () => {
    await assert.rejects(saveAs('locked.coppice'), /"locked\.coppice" could not be written/);
    assert.equal(existsSync(draft), false);
  });
});
