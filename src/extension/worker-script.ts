import * as vscode from 'vscode';

export const workerScriptOf = (extensionUri: vscode.Uri): string =>
  vscode.Uri.joinPath(extensionUri, 'dist/worker.cjs').fsPath;
