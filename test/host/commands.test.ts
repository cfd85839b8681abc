import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { eventually } from '../support/eventually';
import { accept, closeEditors, createFile, panels, runAnswering, table, tabs } from './workspace';

const { executeCommand } = vscode.commands;

describe('the commands', () => {
  afterEach(closeEditors);

  it('open the file, and the panel for the suggested target beside it', async () => {
    await runAnswering(accept, 'coppice.trainTree', createFile('beside.csv', table(40)));
    await eventually(() => panels()[0].label === 'Coppice: kind');
    assert.deepEqual(
      tabs().map((tab) => [tab.label, tab.group.viewColumn]),
      [
        ['beside.csv', 1],
        ['Coppice: kind', 2],
      ],
    );
  });

  it('train on the active file when given none, a .txt too', async () => {
    await vscode.window.showTextDocument(createFile('active.TXT', table(40).replace('kind', 'label')));
    await runAnswering(accept, 'coppice.trainForest');
    await eventually(() => panels()[0].label === 'Coppice: label');
  });

  it('leave no panel behind when the question is dismissed', async () => {
    await runAnswering('workbench.action.closeQuickOpen', 'coppice.trainTree', createFile('dismissed.csv', table(40)));
    await eventually(() => panels().length === 0);
  });

  it('open no panel for an empty file', async () => {
    await executeCommand('coppice.trainTree', createFile('empty.csv', ''));
    assert.deepEqual(panels(), []);
  });

  it('open a copy of the sample that can be edited and saved', async () => {
    let opened = false;
    void executeCommand('coppice.openSample').then(() => (opened = true));
    await eventually(async () => opened || void (await executeCommand(accept)));
    const editor = vscode.window.activeTextEditor;
    assert.equal(editor.document.getText().trim().split('\n').length, 1 + 344);
    assert.doesNotMatch(editor.document.uri.path, /media\/sample/);
    await editor.edit((edit) => edit.insert(new vscode.Position(0, 0), 'Penguin '));
    assert.equal(await editor.document.save(), true);
  });
});
