import assert from 'node:assert/strict';
import { mock } from 'node:test';
import * as vscode from 'vscode';
import { pickTestFile } from '../../src/extension/pick-test-file';
import { eventually } from '../support/eventually';
import { memoryFiles } from './memory-files';
import { observe, openPanel, pick } from './observe';
import { table, tabs } from './workspace';

const { executeCommand } = vscode.commands;
const inMemory = (path) => vscode.Uri.from({ scheme: 'memory', path });
const browseTo = (uri) => mock.method(vscode.window, 'showOpenDialog', async () => [uri]);

describe('a file that is not on a disk', function () {
  this.timeout(180_000);
  const seen = observe();
  let files;
  beforeEach(() => (files = memoryFiles()));
  afterEach(() => files.dispose());

  async function trainOn(path) {
    const page = await openPanel(seen, files.put(path, table(40)), { target: 'kind', include: ['size'] }, files.put);
    assert.equal((await page.ends('result')).result.rows.read, 40);
    return page;
  }

  it('trains, follows a change, and gives a model that opens, exports and predicts', async () => {
    const page = await trainOn('/data/sizes.csv');
    files.put('/data/sizes.csv', table(60));
    await eventually(() => page.replies('train').at(-1).result.rows.read === 60);
    await executeCommand('coppice.saveModel');
    await executeCommand('coppice.exportReport');
    assert.match(files.text('/data/sizes-report.html'), /sizes\.csv/);
    page.view.dispose();

    const model = inMemory('/data/sizes-kind-tree.coppice');
    await executeCommand('vscode.open', model);
    await eventually(() => tabs().some(({ input, isActive }) => isActive && input.viewType === 'coppice.model'));
    pick('Python');
    await executeCommand('coppice.exportModel');
    assert.match(files.text('/data/sizes-kind-tree-python.py'), /if x\["size"\] <= 30\b/);

    pick('Browse…');
    browseTo(model);
    await executeCommand('coppice.predict', files.put('/data/new.csv', 'size,note\n1.5,a\n58.5,b\n'));
    assert.deepEqual(seen.errors, []);
    assert.match(files.text('/data/new-predictions.csv'), /^size,note,.*\n1\.5,a,small.*\n58\.5,b,large.*\n$/);
  });

  it('in a read-only folder gets one sentence for each thing that cannot be saved', async () => {
    await trainOn('/locked/sizes.csv');
    const before = files.paths();
    pick('Python');
    const actions = ['saveModel', 'saveExperiment', 'exportReport', 'exportModel'];
    for (const action of actions) await executeCommand(`coppice.${action}`);
    assert.equal(seen.errors.length, actions.length);
    for (const error of seen.errors) assert.match(error, /^"sizes-\S+" could not be written; [^.]+\.$/);
    assert.deepEqual([files.paths(), seen.news], [before, []]);
  });

  it('is refused as a test file, with the reason', async () => {
    browseTo(files.put('/data/test.csv', table(20)));
    await assert.rejects(pickTestFile(inMemory('/data/sizes.csv')), { message: /^"test.csv" is not on a local disk/ });
  });
});
