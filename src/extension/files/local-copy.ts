import { mkdtemp, readFile, rm, writeFile as writeLocal } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, posix } from 'node:path';
import type * as vscode from 'vscode';
import { readBytes } from './editor-source';
import { writeFile } from './write-file';

// Jobs read and write local paths only. A file of any other file system passes through a temporary copy.

type Use<Result> = (path: string) => Promise<Result>;

async function withTemporary<Result>(uri: vscode.Uri, use: Use<Result>): Promise<Result> {
  const folder = await mkdtemp(join(tmpdir(), 'coppice-'));
  // The copy keeps the name, since messages show it, except for characters that the local disk may forbid.
  const name = posix.basename(uri.path).replace(/[<>:"\\|?*]/g, '_');
  return use(join(folder, name)).finally(() => rm(folder, { recursive: true, force: true, maxRetries: 3 }));
}

export function readingLocally<Result>(uri: vscode.Uri, read: Use<Result>): Promise<Result> {
  if (uri.scheme === 'file') return read(uri.fsPath);
  return withTemporary(uri, async (path) => {
    await writeLocal(path, await readBytes(uri));
    return read(path);
  });
}

export function writingLocally<Result>(uri: vscode.Uri, write: Use<Result>): Promise<Result> {
  if (uri.scheme === 'file') return write(uri.fsPath);
  return withTemporary(uri, async (path) => {
    const result = await write(path);
    await writeFile(uri, await readFile(path));
    return result;
  });
}
