import * as vscode from 'vscode';
import { InputError } from '../../core/errors';
import { quoted } from '../../core/words';
import { writeWhole } from '../../runtime/files/write-whole';
import { log } from '../failures';
import { fileName } from './editor-source';

export async function writeFile(uri: vscode.Uri, content: string | Uint8Array): Promise<void> {
  // VS Code's own write truncates the file first, so a full disk would destroy the old content.
  if (uri.scheme === 'file') return writeWhole(uri.fsPath, content);
  try {
    await vscode.workspace.fs.writeFile(uri, typeof content === 'string' ? Buffer.from(content) : content);
  } catch (error) {
    log.warn(String(error));
    const saved = quoted(fileName(uri));
    throw new InputError(`${saved} could not be written; choose a folder that you may write to and that has room.`);
  }
}
