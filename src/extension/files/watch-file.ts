import * as vscode from 'vscode';
import { fileName, isAtOrUnder } from './editor-source';

/** One save raises several events, and a program that writes the file raises many. */
export const SETTLE_MS = 150;

/** Calls back when the file is written, created or deleted, alone or with a folder of the workspace. */
export function watchFile(file: vscode.Uri, onChange: () => void): vscode.Disposable {
  // The whole folder, since a file's name may hold characters that mean something in a glob.
  const folder = file.with({ path: file.path.slice(0, -fileName(file).length) });
  const watcher = vscode.workspace.createFileSystemWatcher(new vscode.RelativePattern(folder, '*'));
  // A folder that comes or goes raises one event, and none for the files in it. Outside the workspace it raises none.
  const workspace = vscode.workspace.createFileSystemWatcher('**', false, true);
  const { onDidChange, onDidCreate, onDidDelete } = watcher;
  for (const on of [onDidChange, onDidCreate, onDidDelete, workspace.onDidCreate, workspace.onDidDelete]) {
    on((uri) => isAtOrUnder(file, uri) && onChange());
  }
  return vscode.Disposable.from(watcher, workspace);
}
