import assert from 'node:assert/strict';
import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import * as vscode from 'vscode';
import { eventually } from '../support/eventually';
import { forestOf, noise } from '../support/noise';
import { observe, openPanel } from './observe';
import { createFile, table } from './workspace';

const { executeCommand } = vscode.commands;
const LARGE = noise(8000);
/** Far from done on the large file when a test steps in, and soon done on a small one. */
const LONG = forestOf(5000);

function write(path, text) {
  const uri = vscode.Uri.file(path);
  writeFileSync(uri.fsPath, text);
  return uri;
}

describe('a fault', function () {
  this.timeout(180_000);
  const seen = observe();
  const open = (data, experiment) => openPanel(seen, data, experiment, write);
  const setLimit = (seconds) =>
    vscode.workspace.getConfiguration('coppice').update('retrainOnSaveSeconds', seconds, true);
  before(() => setLimit(600));
  after(() => setLimit(undefined));

  async function whileTraining(name) {
    const data = createFile(name, LARGE);
    const page = await open(data, LONG);
    await page.growing();
    return { data, page };
  }

  /** A thread with work never waits for events, however little of the processor it gets. */
  function threadsRest() {
    let before = new Map();
    return eventually(() => {
      const now = new Map([...seen.threads].map((thread) => [thread, thread.performance.eventLoopUtilization()]));
      const rests = ([thread, use]) =>
        before.has(thread) && performance.eventLoopUtilization(use, before.get(thread)).utilization < 0.1;
      const allRest = [...now].every(rests);
      before = now;
      return allRest;
    });
  }

  it('of a worker gives one sentence, with the details in the output channel', async () => {
    const { data, page } = await whileTraining('dies.csv');
    const saving = executeCommand('coppice.saveModel');
    await eventually(() => vscode.window.showSaveDialog.mock.callCount() === 1);
    for (const thread of seen.threads) void thread.terminate();
    await saving;
    assert.match((await page.ends('error')).message, /^Coppice ran into an internal error; [^.]+\.$/);
    assert.deepEqual(seen.errors, [page.replies('train')[0].message]);
    const output = () => vscode.workspace.textDocuments.find(({ uri }) => uri.scheme === 'output').getText();
    await eventually(() => /session thread stopped unexpectedly[^]+\bat /.test(output()));
    await executeCommand('workbench.action.closePanel');

    writeFileSync(data.fsPath, noise(20));
    assert.equal((await page.ends('result')).result.rows.read, 20);
  });

  it('leaves no thread and no message when the panel is closed during training', async () => {
    const { page } = await whileTraining('closed.csv');
    assert.equal(seen.threads.size, 1);
    page.view.dispose();
    await eventually(() => seen.threads.size === 0);
    assert.deepEqual(seen.errors, []);
  });

  it('drops the training of a file that is renamed or changed, and ends with the file as it is', async () => {
    const { data, page } = await whileTraining('old name.csv');
    const renamed = vscode.Uri.joinPath(data, '../new name.csv');
    const edit = new vscode.WorkspaceEdit();
    edit.renameFile(data, renamed);
    await vscode.workspace.applyEdit(edit);
    await eventually(() => page.told.findLast(({ source }) => source).source.fileName === 'new name.csv');
    await eventually(() => page.replies('train').length > 1);
    await page.growing();
    writeFileSync(renamed.fsPath, noise(20));
    assert.equal((await page.ends('result')).result.rows.read, 20);
    assert.equal(page.replies('train').filter((reply) => reply?.type === 'result').length, 1);
    await threadsRest();
    assert.deepEqual(seen.errors, []);
  });

  it('stops the training of a file that is deleted, and says why', async () => {
    const { data, page } = await whileTraining('deleted.csv');
    rmSync(data.fsPath);
    assert.match((await page.ends('error')).message, /^The file "deleted.csv" is no longer there; [^.]+\.$/);
    assert.equal(page.replies('train')[0].type, 'cancelled');
    await threadsRest();
    assert.deepEqual(seen.errors, []);
  });

  it('withdraws the result when another program moves the folder of the file', async () => {
    const folder = vscode.Uri.joinPath(vscode.workspace.workspaceFolders[0].uri, 'folder');
    mkdirSync(folder.fsPath);
    const page = await open(createFile('folder/inside.csv', table(40)), { target: 'kind' });
    await page.ends('result');
    renameSync(folder.fsPath, `${folder.fsPath} moved`);
    assert.match((await page.ends('error')).message, /"inside.csv" is no longer there/);
  });

  it('saves no model of a file that changes meanwhile, and says so', async () => {
    const { data } = await whileTraining('saving.csv');
    const saving = executeCommand('coppice.saveModel');
    await eventually(() => vscode.window.showSaveDialog.mock.callCount() === 1);
    writeFileSync(data.fsPath, noise(20));
    await saving;
    assert.deepEqual(seen.errors, ['"saving.csv" changed before this was done; try again.']);
    await assert.rejects(vscode.workspace.fs.stat(vscode.Uri.joinPath(data, '../saving-y-forest.coppice')));
  });

  it('cannot mix up five panels that train at once', async () => {
    const sizes = [400, 410, 420, 430, 440];
    const files = sizes.map((size) => createFile(`rows ${size}.csv`, table(20)));
    // Each page loads while it is in view, finds no target, and trains once its file has one.
    for (const data of files) await (await open(data, forestOf(200))).ends('error');
    files.forEach((data, index) => writeFileSync(data.fsPath, noise(sizes[index])));
    for (const [index, page] of seen.pages.entries()) {
      assert.equal((await page.ends('result')).result.rows.read, sizes[index]);
    }
    for (const { view } of seen.pages) view.dispose();
    await eventually(() => seen.threads.size === 0);
    assert.deepEqual(seen.errors, []);
  });
});
