import assert from 'node:assert/strict';
import { posix } from 'node:path';
import * as vscode from 'vscode';

const { FileChangeType, FileSystemError, FileType } = vscode;

/** A file system that is on no disk, under the scheme `memory`. Its folder /locked refuses every write. */
export function memoryFiles() {
  const files = new Map();
  const changed = new vscode.EventEmitter();
  let clock = 0;
  const find = (uri) => {
    if (!files.has(uri.path)) throw FileSystemError.FileNotFound(uri);
    return files.get(uri.path);
  };
  const put = (path, content) => {
    const uri = vscode.Uri.from({ scheme: 'memory', path });
    files.set(path, { bytes: Buffer.from(content), mtime: ++clock });
    changed.fire([{ type: FileChangeType.Changed, uri }]);
    return uri;
  };
  const remove = (path) => {
    files.delete(path);
    changed.fire([{ type: FileChangeType.Deleted, uri: vscode.Uri.from({ scheme: 'memory', path }) }]);
  };
  const registration = vscode.workspace.registerFileSystemProvider(
    'memory',
    {
      onDidChangeFile: changed.event,
      watch: () => new vscode.Disposable(() => {}),
      stat(uri) {
        if (posix.extname(uri.path) === '') return { type: FileType.Directory, ctime: 0, mtime: 0, size: 0 };
        const { bytes, mtime } = find(uri);
        return { type: FileType.File, ctime: 0, mtime, size: bytes.length };
      },
      readFile: (uri) => find(uri).bytes,
      readDirectory: () => [],
      ...Object.fromEntries(['createDirectory', 'rename'].map((name) => [name, assert.fail])),
      delete: (uri) => remove(uri.path),
      writeFile(uri, bytes) {
        if (uri.path.startsWith('/locked/')) throw FileSystemError.NoPermissions(uri);
        put(uri.path, bytes);
      },
    },
    { isCaseSensitive: true },
  );
  return {
    put,
    remove,
    text: (path) => files.get(path).bytes.toString(),
    paths: () => [...files.keys()],
    dispose: () => registration.dispose(),
  };
}
