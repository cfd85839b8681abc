import { dirname, relative, sep } from 'node:path';
import * as vscode from 'vscode';
import { InputError } from '../core/errors';
import { quoted } from '../core/words';
import { fileName } from './editor-source';

/** Asks for a file of test rows, and gives its path from the data file's folder. */
export async function pickTestFile(data: vscode.Uri): Promise<string | undefined> {
  const folder = data.scheme === 'file' ? dirname(data.fsPath) : undefined;
  const picked = await vscode.window.showOpenDialog({
    title: 'Choose the test file',
    openLabel: 'Test on This File',
    defaultUri: folder === undefined ? undefined : vscode.Uri.file(folder),
    filters: { 'Delimited text': ['csv', 'tsv', 'tab', 'txt'], 'All files': ['*'] },
  });
  if (!picked) return undefined;
  if (picked[0].scheme !== 'file') {
    throw new InputError(
      `${quoted(fileName(picked[0]))} is not on a local disk, as a test file must be; copy it to one.`,
    );
  }
  return folder === undefined ? picked[0].fsPath : relative(folder, picked[0].fsPath).replaceAll(sep, '/');
}
