import * as vscode from 'vscode';
import { hasFileSystem } from '../files/editor-source';
import { testFileSetting } from '../files/file-paths';

/** Asks for a file of test rows, and gives it as the experiment names it. */
export async function pickTestFile(data: vscode.Uri): Promise<string | undefined> {
  const picked = await vscode.window.showOpenDialog({
    title: 'Choose the test file',
    openLabel: 'Test on This File',
    defaultUri: hasFileSystem(data) ? vscode.Uri.joinPath(data, '..') : undefined,
    filters: { 'Delimited text': ['csv', 'tsv', 'tab', 'txt'], 'All files': ['*'] },
  });
  return picked && testFileSetting(data, picked[0]);
}
