import assert from 'node:assert/strict';
import { mkdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import * as vscode from 'vscode';
import { eventually } from '../support/eventually';
import { observe } from './observe';
import { createFile, extension, table } from './workspace';

describe('an experiment file, when files are renamed', () => {
  const seen = observe();
  let folders = 0;
  const at = (name) => vscode.Uri.joinPath(vscode.workspace.workspaceFolders[0].uri, `renames-${folders}`, name);
  const read = (name) => readFileSync(at(name).fsPath, 'utf8');
  const holds = (name, text) =>
    eventually(
      () => read(name) === text,
      () => `${name} holds ${read(name)}`,
    );
  const settings = (data, test) =>
    `\ufeff{ "target":"kind",\r\n\t"testFile" : "${test}", "seed": 1.0, "data":"${data}" }`;

  function create(files) {
    folders++;
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(at(posix.dirname(name)).fsPath, { recursive: true });
      createFile(`renames-${folders}/${name}`, content);
    }
  }

  async function rename(...pairs) {
    const edit = new vscode.WorkspaceEdit();
    for (const [from, to] of pairs) edit.renameFile(at(from), at(to));
    assert.ok(await vscode.workspace.applyEdit(edit));
  }

  before(() => extension.activate());
  beforeEach(() =>
    create({ 'raw/a.csv': table(20), 'raw/t.csv': table(10), 'e.coppice.json': settings('./raw/a.csv', 't.csv') }),
  );

  const cases = {
    'its data': [[['raw/a.csv', 'raw/b é.csv']], 'raw/b é.csv', 't.csv'],
    'its data to another folder': [[['raw/a.csv', 'a.csv']], 'a.csv', 'raw/t.csv'],
    'its test file': [[['raw/t.csv', 'u.csv']], './raw/a.csv', '../u.csv'],
    'their folder': [[['raw', 'old/raw']], 'old/raw/a.csv', 't.csv'],
  };
  for (const [what, [pairs, data, test]] of Object.entries(cases)) {
    it(`follows ${what}, and keeps every other byte`, async () => {
      await rename(...pairs);
      await holds('e.coppice.json', settings(data, test));
      await eventually(() => seen.news.includes('Updated the paths in "e.coppice.json".'));
    });
  }

  it('follows its own move, with its data or without', async () => {
    await rename(['e.coppice.json', 'runs/e.coppice.json']);
    await holds('runs/e.coppice.json', settings('../raw/a.csv', 't.csv'));
    await rename(['runs/e.coppice.json', 'all/e.coppice.json'], ['raw/a.csv', 'all/a.csv']);
    await holds('all/e.coppice.json', settings('a.csv', '../raw/t.csv'));
  });

  it('follows renames that come in quick succession', async () => {
    await rename(['raw/a.csv', 'raw/b.csv']);
    await rename(['raw/b.csv', 'raw/c.csv']);
    await holds('e.coppice.json', settings('raw/c.csv', 't.csv'));
  });

  it('is left alone if it names a namesake, is no experiment, or is mended by its move', async () => {
    const others = { 'b/other.coppice.json': settings('a.csv', 't.csv'), 'list.coppice.json': '["a.csv"' };
    const lost = settings('a.csv', 't.csv');
    const first = { 'a.csv': '', 't.csv': '', 'e.coppice.json': lost };
    create({ ...first, ...others, 'b/a.csv': '', 'b/t.csv': '', 'c/lost.coppice.json': lost });
    await rename(['c/lost.coppice.json', 'b/lost.coppice.json']);
    await rename(['a.csv', 'z.csv']);
    await eventually(() => seen.news.length > 0);
    assert.deepEqual(seen.news, ['Updated the paths in "e.coppice.json".']);
    for (const [name, text] of Object.entries({ ...others, 'b/lost.coppice.json': lost }))
      assert.equal(read(name), text);
  });

  it('keeps unsaved edits unsaved, half typed as they may be', async () => {
    const saved = '{ "data": "a.csv", "target": "kind" }';
    create({ 'a.csv': table(20), 'e.coppice.json': saved });
    const editor = await vscode.window.showTextDocument(at('e.coppice.json'));
    await editor.edit((edit) => edit.insert(new vscode.Position(0, saved.length - 2), ', "seed":'));
    const shows = (name, data) =>
      eventually(async () => {
        const document = await vscode.workspace.openTextDocument(at(name));
        return document.isDirty && document.getText() === `{ "data": "${data}", "target": "kind", "seed": }`;
      });
    await rename(['a.csv', 'b.csv']);
    await shows('e.coppice.json', 'b.csv');
    await rename(['e.coppice.json', 'runs/e.coppice.json']);
    await shows('runs/e.coppice.json', '../b.csv');
    assert.equal(read('runs/e.coppice.json'), saved);
    await vscode.commands.executeCommand('workbench.action.files.revert');
  });
});
