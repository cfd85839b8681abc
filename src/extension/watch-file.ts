import * as vscode from 'vscode';
import { fileName, sameUri } from './editor-source';

/** One save raises several events, and a program that writes the file raises many. */
export const SETTLE_MS = 150;

/** Hears of the file being written, created or deleted. */
export function watchFile(file: vscode.Uri, onChange: () => void): vscode.Disposable {
  // The whole folder, since a file's name may hold characters that mean something in a glob.
  const folder = file.with({ path: file.path.slice(0, -fileName(file).length) });
  const watcher = vscode.workspace.createFileSystemWatcher(new vscode.RelativePattern(folder, '*'));
  for (const on of [watcher.onDidChange, watcher.onDidCreate, watcher.onDidDelete]) {
    on((uri) => sameUri(uri, file) && onChange());
  }
  return watcher;
}
