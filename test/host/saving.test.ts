import assert from 'node:assert/strict';
import { linkSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { mock } from 'node:test';
import * as vscode from 'vscode';
import { followPath, pathFrom } from '../../src/extension/files/file-paths';
import { keepSamplesIn } from '../../src/extension/files/samples';
import { askWhereToSave } from '../../src/extension/files/save-file';
import { eventually } from '../support/eventually';
import { observe, openPanel, pick } from './observe';
import { accept, createFile, runAnswering, table, tabs } from './workspace';

const { Uri, window } = vscode;
const { executeCommand } = vscode.commands;
const workspace = vscode.workspace.workspaceFolders[0].uri;
const read = (folder, name) => readFileSync(Uri.joinPath(folder, name).fsPath, 'utf8');
const asUserData = (uri) => uri.with({ scheme: 'vscode-userdata' });
const answerWith = (uri) => mock.method(window, 'showSaveDialog', async () => uri);

function createFolder(name) {
  const folder = Uri.joinPath(workspace, name);
  mkdirSync(folder.fsPath);
  return folder;
}

describe('saving', function () {
  this.timeout(180_000);
  const seen = observe();

  async function trainOn(name) {
    const data = createFile(name, table(40));
    const page = await openPanel(seen, data, { target: 'kind', include: ['size'] }, (_, text) =>
      createFile(`${name}.coppice.json`, text),
    );
    await page.ends('result');
    return data;
  }

  it('writes nothing when the dialog is dismissed, or answers with the data under any name', async () => {
    const data = await trainOn('guarded.csv');
    const link = Uri.joinPath(workspace, 'linked.csv');
    linkSync(data.fsPath, link.fsPath);
    const before = readdirSync(workspace.fsPath);
    for (const answer of [undefined, data, link]) {
      answerWith(answer);
      await executeCommand('coppice.exportReport');
    }
    assert.deepEqual(
      seen.errors.map((error) => /^"(.+)" is the data itself/.exec(error)?.[1]),
      ['guarded.csv', 'linked.csv'],
    );
    assert.deepEqual([readdirSync(workspace.fsPath), read(workspace, 'guarded.csv')], [before, table(40)]);
  });

  it('puts the report on the clipboard', async () => {
    await trainOn('copied.csv');
    await vscode.env.clipboard.writeText('earlier');
    await executeCommand('coppice.copyReport');
    assert.match(await vscode.env.clipboard.readText(), /A classification tree was trained/);
  });

  it('from a sample gives a script that names the copy, and leaves a namesake alone', async () => {
    const folder = createFolder('scripts');
    writeFileSync(Uri.joinPath(folder, 'penguins.csv').fsPath, 'mine');
    await runAnswering(accept, 'coppice.sample.trainTree');
    await seen.pages[0].ends('result');
    pick('scikit-learn');
    answerWith(Uri.joinPath(folder, 'birds.py'));
    await executeCommand('coppice.exportModel');
    assert.deepEqual(seen.errors, []);
    assert.match(read(folder, 'birds.py'), /open\("penguins-2\.csv"/);
    assert.equal(read(folder, 'penguins.csv'), 'mine');
    await eventually(() => !tabs().some(({ label }) => label === 'penguins.csv'));
  });

  it('from a sample puts its predictions in the workspace', async () => {
    await runAnswering(accept, 'coppice.sample.trainTree');
    await seen.pages[0].ends('result');
    const sample = tabs().find(({ label }) => label === 'penguins.csv').input.uri;
    answerWith(Uri.joinPath(createFolder('models'), 'birds.coppice'));
    await executeCommand('coppice.saveModel');
    mock.method(window, 'showSaveDialog', async ({ defaultUri }) => defaultUri);
    pick('birds.coppice');
    await executeCommand('coppice.predict', sample);
    assert.deepEqual(seen.errors, []);
    assert.equal(read(workspace, 'penguins-predictions.csv').trim().split('\n').length, 1 + 344);
  });

  describe("with the desktop's URIs", () => {
    let stored, sample;
    before(() => {
      const storage = createFolder('storage');
      keepSamplesIn(asUserData(storage));
      stored = createFile('storage/moons.csv', table(10));
      sample = asUserData(stored);
    });

    it('suggests the workspace for a sample, and copies it there once', async () => {
      for (const data of [sample, stored]) {
        const uri = await askWhereToSave(data, 'tree', 'svg');
        assert.equal(uri.toString(), Uri.joinPath(workspace, 'moons-tree.svg').toString());
      }
      assert.equal(read(workspace, 'moons.csv'), table(10));
      assert.ok(!readdirSync(workspace.fsPath).includes('moons-2.csv'));
    });

    it("knows the dialog's file: for the sample itself", async () => {
      answerWith(stored);
      await assert.rejects(askWhereToSave(sample, 'rows', 'csv'), /is the data itself/);
    });

    it('finds paths across schemes, drives in either case, and shares', () => {
      const experiment = Uri.parse('file:///c:/Users/Zo%C3%AB/e.coppice.json');
      assert.equal(pathFrom(experiment, Uri.parse('vscode-userdata:/C:/Users/Zo%C3%AB/Code/a.csv')), 'Code/a.csv');
      assert.equal(pathFrom(experiment, Uri.parse('file:///D:/a.csv')), 'd:/a.csv');
      assert.equal(followPath(experiment, '\\\\nas\\lab\\a.csv').toString(), 'file://nas/lab/a.csv');
      assert.equal(followPath(Uri.parse('file://nas/lab/e.json'), 'D:/a.csv').toString(), 'file:///d%3A/a.csv');
    });
  });
});
