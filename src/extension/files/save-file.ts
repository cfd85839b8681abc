import { stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import * as vscode from 'vscode';
import { Cancelled, InputError } from '../../core/errors';
import { quoted } from '../../core/words';
import type { FileToSave } from '../protocol';
import { adoptSample } from './adopt-sample';
import { fileName, onDisk, sameUri } from './editor-source';
import { isSample } from './samples';
import { suggestedName } from './suggested-name';
import { writeFile } from './write-file';

const isWritable = ({ scheme }: vscode.Uri) => vscode.workspace.fs.isWritableFileSystem(scheme) === true;

/** False for data that is untitled, read-only or a sample. */
export const hasOwnFolder = (data: vscode.Uri): boolean => isWritable(data) && !isSample(data);

/** The folder in which file dialogs for this data open. */
export function folderFor(data: vscode.Uri): vscode.Uri {
  if (hasOwnFolder(data)) return vscode.Uri.joinPath(data, '..');
  return vscode.workspace.workspaceFolders?.find(({ uri }) => isWritable(uri))?.uri ?? vscode.Uri.file(homedir());
}

/** Compares inodes, since links and case-insensitive file systems give one file several paths. */
async function isSameFile(a: vscode.Uri, b: vscode.Uri): Promise<boolean> {
  if (sameUri(a, b)) return true;
  if (a.scheme !== 'file' || b.scheme !== 'file') return false;
  const [one, other] = await Promise.all([a, b].map(({ fsPath }) => stat(fsPath, { bigint: true }).catch(() => null)));
  // Some network drives report inode 0 for every file.
  return !!one?.ino && one.ino === other?.ino && one.dev === other.dev;
}

/** Shows the save dialog. A bundled sample is copied to the chosen folder. Rejects with Cancelled or InputError. */
export async function askWhereToSave(data: vscode.Uri, name: string, extension: string): Promise<vscode.Uri> {
  const uri = await vscode.window.showSaveDialog({
    defaultUri: vscode.Uri.joinPath(folderFor(data), suggestedName(fileName(data), name, extension)),
    filters: { [extension.toUpperCase()]: [extension] },
  });
  if (!uri) throw new Cancelled();
  if (await isSameFile(onDisk(uri), onDisk(data))) {
    throw new InputError(`${quoted(fileName(uri))} is the data itself; save under another name.`);
  }
  await adoptSample(data, uri);
  return uri;
}

export async function saveBeside(data: vscode.Uri, { name, extension, content }: FileToSave): Promise<vscode.Uri> {
  const uri = await askWhereToSave(data, name, extension);
  await writeFile(uri, content);
  return uri;
}
