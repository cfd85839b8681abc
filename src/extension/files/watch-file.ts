import * as vscode from 'vscode';
import { fileName, isAtOrUnder } from './editor-source';

/** One save raises several events, and a program that writes the file raises many. */
export const SETTLE_MS = 150;

/** Fires when the file is written, created or deleted, also as part of a folder in the workspace. */
export function watchFile(file: vscode.Uri, onChange: () => void): vscode.Disposable {
  // Watch the whole folder, since the file's name may contain glob characters.
  const folder = file.with({ path: file.path.slice(0, -fileName(file).length) });
  const watcher = vscode.workspace.createFileSystemWatcher(new vscode.RelativePattern(folder, '*'));
  // Creating or deleting a folder raises no event for its files, and none at all outside the workspace.
  const workspace = vscode.workspace.createFileSystemWatcher('**', false, true);
  const { onDidChange, onDidCreate, onDidDelete } = watcher;
  for (const on of [onDidChange, onDidCreate, onDidDelete, workspace.onDidCreate, workspace.onDidDelete]) {
    on((uri) => isAtOrUnder(file, uri) && onChange());
  }
  return vscode.Disposable.from(watcher, workspace);
}
