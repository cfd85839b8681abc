import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { eventually } from '../support/eventually';
import { accept, closeEditors, createFile, panels, runAnswering, table } from './workspace';

const { executeCommand } = vscode.commands;
const WITH_STRAY = table(60).replace('\n3.5,', '\noops,');
const STRAY = new vscode.Range(4, 0, 4, 4);

const strays = (uri) => vscode.languages.getDiagnostics(uri).filter(({ code }) => code === 'stray-values');
const marksOnly = (uri, range) => eventually(() => strays(uri).length === 1 && strays(uri)[0].range.isEqual(range));
const fixes = async (uri) =>
  (await executeCommand('vscode.executeCodeActionProvider', uri, STRAY)).filter(({ title }) => /category/.test(title));
const apply = ({ command }) => executeCommand(command.command, ...command.arguments);

describe('diagnostics', () => {
  afterEach(closeEditors);

  it('mark the cell until the panel closes', async () => {
    const uri = createFile('closed.csv', WITH_STRAY);
    await runAnswering(accept, 'coppice.trainTree', uri);
    await marksOnly(uri, STRAY);
    await vscode.window.tabGroups.close(panels());
    await eventually(() => vscode.languages.getDiagnostics(uri).length === 0);
  });

  it('go while the file is edited, and return at the new place once it is saved', async () => {
    const uri = createFile('moved.csv', WITH_STRAY);
    await runAnswering(accept, 'coppice.trainTree', uri);
    await marksOnly(uri, STRAY);
    const edit = new vscode.WorkspaceEdit();
    edit.insert(uri, new vscode.Position(1, 0), '0.25,small\n');
    await vscode.workspace.applyEdit(edit);
    await eventually(() => strays(uri).length === 0);
    await vscode.workspace.save(uri);
    await marksOnly(uri, new vscode.Range(5, 0, 5, 4));
  });

  it('show once for two panels, whose fixes change one panel each and never the file', async () => {
    const uri = createFile('twice.csv', WITH_STRAY);
    await runAnswering(accept, 'coppice.trainTree', uri);
    await runAnswering(accept, 'coppice.trainForest', uri);
    const document = await vscode.workspace.openTextDocument(uri);
    await vscode.languages.setTextDocumentLanguage(document, 'ini');
    await eventually(async () => (await fixes(uri)).length === 2);
    await marksOnly(uri, STRAY);
    await apply((await fixes(uri)).find(({ title }) => title.includes('forest')));
    const left = await fixes(uri);
    assert.deepEqual(
      left.map(({ title }) => title),
      ['Coppice: Read it as a category (tree for "kind")'],
    );
    await apply(left[0]);
    await eventually(() => strays(uri).length === 0);
    assert.equal(document.getText(), WITH_STRAY);
  });
});
