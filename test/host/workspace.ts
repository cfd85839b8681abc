import { writeFileSync } from 'node:fs';
import * as vscode from 'vscode';
import { eventually } from '../support/eventually';

export const extension = vscode.extensions.getExtension('coppice.coppice');

/** A table of `rows` rows in which the size tells the kind. */
export const table = (rows, firstSize = 0.5) =>
  [
    'size,kind',
    ...Array.from({ length: rows }, (_, row) => `${row + firstSize},${row < rows / 2 ? 'small' : 'large'}`),
    '',
  ].join('\n');

export function createFile(name, content) {
  const uri = vscode.Uri.joinPath(vscode.workspace.workspaceFolders[0].uri, name);
  writeFileSync(uri.fsPath, content);
  return uri;
}

export const tabs = () => vscode.window.tabGroups.all.flatMap((group) => group.tabs);

export const closeEditors = () => vscode.commands.executeCommand('workbench.action.closeAllEditors');

export const panels = () => tabs().filter((tab) => tab.input instanceof vscode.TabInputWebview);

/** Runs a command and answers its question with `answer`, a command of the quick pick. */
export async function runAnswering(answer, ...command) {
  const before = panels().length;
  let done = false;
  const running = vscode.commands.executeCommand(...command).then(() => (done = true));
  await eventually(() => panels().length > before);
  await eventually(async () => done || void (await vscode.commands.executeCommand(answer)));
  await running;
}

export const accept = 'workbench.action.acceptSelectedQuickOpenItem';
