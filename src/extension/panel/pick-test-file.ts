import * as vscode from 'vscode';
import { testFileSetting } from '../files/file-paths';
import { folderFor } from '../files/save-file';
import { TABLE_FILTER } from '../files/table-files';

/** Asks for a test file, and returns the value for the `testFile` setting. */
export async function pickTestFile(data: vscode.Uri): Promise<string | undefined> {
  const picked = await vscode.window.showOpenDialog({
    title: 'Choose the test file',
    openLabel: 'Test on This File',
    defaultUri: folderFor(data),
    filters: { ...TABLE_FILTER, 'All files': ['*'] },
  });
  return picked && testFileSetting(data, picked[0]);
}
