import { homedir } from 'node:os';
import * as vscode from 'vscode';
import { Cancelled, InputError } from '../../core/errors';
import { quoted } from '../../core/words';
import { writeWhole } from '../../runtime/files/write-whole';
import { fileName, sameUri } from './editor-source';
import { log } from '../failures';
import type { FileToSave } from '../protocol';
import { suggestedName } from './suggested-name';

/** The data's folder, unless the data is untitled or read-only. */
function folderFor(data: vscode.Uri): vscode.Uri {
  if (vscode.workspace.fs.isWritableFileSystem(data.scheme)) return vscode.Uri.joinPath(data, '..');
  return vscode.workspace.workspaceFolders?.[0]?.uri ?? vscode.Uri.file(homedir());
}

/** Suggests a name beside the data. Rejects with Cancelled or InputError. */
export async function askWhereToSave(data: vscode.Uri, name: string, extension: string): Promise<vscode.Uri> {
  const uri = await vscode.window.showSaveDialog({
    defaultUri: vscode.Uri.joinPath(folderFor(data), suggestedName(fileName(data), name, extension)),
    filters: { [extension.toUpperCase()]: [extension] },
  });
  if (!uri) throw new Cancelled();
  if (sameUri(uri, data)) throw new InputError(`${quoted(fileName(uri))} is the data itself; save under another name.`);
  return uri;
}

export async function writeFile(uri: vscode.Uri, content: FileToSave['content']): Promise<void> {
  // The editor's own write empties a file first, so a full disk would cost its earlier content.
  if (uri.scheme === 'file') return writeWhole(uri.fsPath, content);
  try {
    await vscode.workspace.fs.writeFile(uri, typeof content === 'string' ? Buffer.from(content) : content);
  } catch (error) {
    log.warn(String(error));
    const saved = quoted(fileName(uri));
    throw new InputError(`${saved} could not be written; choose a folder that you may write to and that has room.`);
  }
}

export async function saveBeside(data: vscode.Uri, { name, extension, content }: FileToSave): Promise<vscode.Uri> {
  const uri = await askWhereToSave(data, name, extension);
  await writeFile(uri, content);
  return uri;
}
