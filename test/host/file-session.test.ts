import assert from 'node:assert/strict';
import { rmSync, writeFileSync } from 'node:fs';
import * as vscode from 'vscode';
import { inEditorWords } from '../../src/core/wording';
import { editorEncoding, editorSource } from '../../src/extension/files/editor-source';
import { FileSession } from '../../src/extension/session/file-session';
import { eventually } from '../support/eventually';
import { closeEditors, createFile, extension, table } from './workspace';

describe("a file's session", () => {
  let session;
  let changes;

  function open(uri) {
    session = new FileSession(extension.extensionUri, uri);
    changes = 0;
    session.onDidChange(() => changes++);
  }
  const inspect = () => session.run('inspect', { reading: { encoding: editorEncoding(session.file) } });
  const rows = async () => (await inspect()).rows;

  async function addUnsavedRow(uri) {
    const editor = await vscode.window.showTextDocument(uri);
    await editor.edit((edit) => edit.insert(new vscode.Position(1, 0), '0.25,small\n'));
    return editor.document;
  }

  /** Repeats a change on disk until it is seen, since a watcher takes a moment to start. */
  async function changeOnDisk(change) {
    const before = changes;
    let tries = 0;
    await eventually(() => changes > before || void (tries++ % 10 === 0 && change()));
  }

  afterEach(async () => {
    session?.dispose();
    await closeEditors();
  });

  it('reads unsaved edits, and the file again once they are discarded', async () => {
    const uri = createFile('edited.csv', table(20));
    await addUnsavedRow(uri);
    open(uri);
    assert.equal(await rows(), 21);
    await vscode.commands.executeCommand('workbench.action.files.revert');
    await eventually(() => changes > 0);
    assert.equal(await rows(), 20);
  });

  it('follows a save, but not typing', async () => {
    open(createFile('saved.csv', table(20)));
    assert.equal(await rows(), 20);
    const document = await addUnsavedRow(session.file);
    assert.equal(await rows(), 20);
    assert.equal(session.staleness, 'edited');
    await document.save();
    await eventually(() => changes > 0);
    assert.equal(await rows(), 21);
    assert.equal(session.staleness, null);
  });

  it('is current again once edits are discarded', async () => {
    open(createFile('discarded.csv', table(20)));
    await rows();
    await addUnsavedRow(session.file);
    assert.equal(session.staleness, 'edited');
    await vscode.commands.executeCommand('workbench.action.files.revert');
    await eventually(() => session.staleness === null);
    assert.equal(changes, 0);
  });

  it('tells apart unsaved edits that the editor gives the same number', async () => {
    const sourceAfterTyping = async (text) => {
      const document = await vscode.workspace.openTextDocument({ content: text });
      const source = await editorSource(document.uri);
      await vscode.window.showTextDocument(document);
      await vscode.commands.executeCommand('workbench.action.revertAndCloseActiveEditor');
      await eventually(() => document.isClosed);
      return source;
    };
    const [first, second] = [await sourceAfterTyping(table(20)), await sourceAfterTyping(table(30))];
    assert.equal(first.name, second.name);
    assert.notEqual(first.version, second.version);
  });

  it('keeps a saved change back until asked, where training is slow', async () => {
    const setLimit = (seconds) =>
      vscode.workspace.getConfiguration('coppice').update('retrainOnSaveSeconds', seconds, true);
    await setLimit(0);
    try {
      open(createFile('slow.csv', table(20)));
      await rows();
      await (await addUnsavedRow(session.file)).save();
      await eventually(() => session.staleness === 'changed');
      assert.equal(await rows(), 20);
      session.reload();
      assert.equal(await rows(), 21);
      assert.equal(session.staleness, null);
    } finally {
      await setLimit(undefined);
    }
  });

  it('follows changes on disk, a deletion and a return', async () => {
    const uri = createFile('on [disk].csv', table(20));
    open(uri);
    assert.equal(await rows(), 20);
    await changeOnDisk(() => writeFileSync(uri.fsPath, table(30)));
    assert.equal(await rows(), 30);
    await changeOnDisk(() => rmSync(uri.fsPath, { force: true }));
    await assert.rejects(rows, { name: 'InputError', message: /"on \[disk\].csv" is no longer there/ });
    await changeOnDisk(() => writeFileSync(uri.fsPath, table(40)));
    assert.equal(await rows(), 40);
  });

  it('follows a rename', async () => {
    open(createFile('before.csv', table(20)));
    const edit = new vscode.WorkspaceEdit();
    edit.renameFile(session.file, vscode.Uri.joinPath(session.file, '../after.csv'));
    await vscode.workspace.applyEdit(edit);
    await eventually(() => changes > 0);
    assert.equal((await session.describe()).fileName, 'after.csv');
    assert.equal(await rows(), 20);
  });

  it('refuses unsaved edits to text that the editor garbled, but not a U+FFFD that the file really holds', async () => {
    const text = table(20).replaceAll('small', 'peque\u00f1o');
    const garbled = createFile('garbled.csv', Buffer.from(text, 'latin1'));
    await addUnsavedRow(garbled);
    open(garbled);
    await assert.rejects(rows, (error) => /^Line 2 is not UTF-8.*files\.encoding/.test(inEditorWords(error)));
    await vscode.commands.executeCommand('workbench.action.files.revert');
    session.dispose();

    const faithful = createFile('faithful.csv', text.replaceAll('\u00f1', '\ufffd'));
    await addUnsavedRow(faithful);
    open(faithful);
    assert.equal(await rows(), 21);
    await vscode.commands.executeCommand('workbench.action.files.revert');
  });

  it('reads in the encoding that the editor uses', async () => {
    // "да" in windows-1251.
    const header = Buffer.from([0xe4, 0xe0]);
    const uri = createFile('cyrillic.csv', Buffer.concat([header, Buffer.from(table(20).slice('size'.length))]));
    await vscode.window.showTextDocument(await vscode.workspace.openTextDocument(uri, { encoding: 'windows1251' }));
    open(uri);
    assert.equal((await inspect()).columns[0].name, 'да');
  });
});
