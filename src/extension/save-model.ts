import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type * as vscode from 'vscode';
import { writeFile } from './save-file';

/** `save` writes a local path, all or nothing. Any other file system gets a copy of a local draft. */
export async function saveModelTo(uri: vscode.Uri, save: (path: string) => Promise<unknown>): Promise<void> {
  if (uri.scheme === 'file') return void (await save(uri.fsPath));
  const folder = await mkdtemp(join(tmpdir(), 'coppice-'));
  try {
    const draft = join(folder, 'model.coppice');
    await save(draft);
    await writeFile(uri, await readFile(draft));
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
