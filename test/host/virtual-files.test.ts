import assert from 'node:assert/strict';
import { posix } from 'node:path';
import { mock } from 'node:test';
import * as vscode from 'vscode';
import { testFileUri } from '../../src/extension/files/file-paths';
import { pickTestFile } from '../../src/extension/panel/pick-test-file';
import { eventually } from '../support/eventually';
import { sheetOf, workbook } from '../support/workbook';
import { memoryFiles } from './memory-files';
import { observe, openPanel, pick } from './observe';
import { createFile, table, tabs } from './workspace';

const { executeCommand } = vscode.commands;
const inMemory = (path) => vscode.Uri.from({ scheme: 'memory', path });
/** Sizes that no training row has, since a test file's copies of training rows are left out. */
const newRows = (rows) => table(rows, 0.25);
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
    assert.match(files.text('/data/sizes_kind_tree_python.py'), /if x\["size"\] <= 30\b/);

    pick('Browse…');
    browseTo(model);
    await executeCommand('coppice.predict', files.put('/data/new.csv', 'size,note\n1.5,a\n58.5,b\n'));
    assert.deepEqual(seen.errors, []);
    assert.match(files.text('/data/new-predictions.csv'), /^size,note,.*\n1\.5,a,small.*\n58\.5,b,large.*\n$/);
  });

  it('may be a workbook, which is never opened as text', async () => {
    const book = (rows) => workbook({ few: sheetOf(table(20)), many: sheetOf(table(rows)) });
    const data = files.put('/data/book.xlsx', book(40));
    const page = await openPanel(seen, data, { target: 'kind', include: ['size'], sheet: 'many' }, files.put);
    assert.equal((await page.ends('result')).result.rows.read, 40);
    files.put(data.path, book(60));
    await eventually(() => page.replies('train').at(-1).result.rows.read === 60);
    await executeCommand('coppice.saveModel');
    assert.ok(files.paths().includes('/data/book-many-kind-tree.coppice'));
    assert.deepEqual(vscode.languages.getDiagnostics(data), []);
    assert.ok(vscode.workspace.textDocuments.every(({ uri }) => uri.path !== data.path));
  });

  it('in a read-only folder gets one sentence for each thing that cannot be saved', async () => {
    await trainOn('/locked/sizes.csv');
    const before = files.paths();
    pick('Python');
    const actions = ['saveModel', 'saveExperiment', 'exportReport', 'exportModel'];
    for (const action of actions) await executeCommand(`coppice.${action}`);
    assert.deepEqual(
      seen.errors.map((error) => /^"(\S+)" could not be written; [^.]+\.$/.exec(error)?.[1]),
      ['sizes-kind-tree.coppice', 'sizes-kind-tree.coppice.json', 'sizes-report.html', 'sizes_tree_python.py'],
    );
    assert.deepEqual([files.paths(), seen.news], [before, []]);
  });

  const testRows = (page, count) => eventually(() => page.replies('train').at(-1).result.rows.test === count);
  function testedOn(data, testFile) {
    const write = data.scheme === 'memory' ? files.put : (path, text) => createFile(posix.basename(path), text);
    return openPanel(seen, data, { target: 'kind', include: ['size'], testFile }, write);
  }

  it('is a test file that is followed, saved with the model and the experiment, and missed', async () => {
    files.put('/later/test.csv', newRows(20));
    const page = await testedOn(files.put('/data/sizes.csv', table(40)), '../later/test.csv');
    // The tree cuts at 20, so it calls all twenty small, and ten of them are.
    assert.equal((await page.ends('result')).result.metrics.test.accuracy, 0.5);
    files.put('/later/test.csv', newRows(30));
    await testRows(page, 30);

    for (const action of ['saveModel', 'exportReport', 'saveExperiment']) await executeCommand(`coppice.${action}`);
    assert.deepEqual(seen.errors, []);
    assert.ok(files.paths().includes('/data/sizes-kind-tree.coppice'));
    assert.match(files.text('/data/sizes-report.html'), /30 rows from a separate file, test\.csv/);
    page.view.dispose();
    await executeCommand('coppice.runExperiment', inMemory('/data/sizes-kind-tree.coppice.json'));
    const again = seen.pages[1];
    await testRows(again, 30);

    files.remove('/later/test.csv');
    assert.match((await again.ends('error')).message, /^The file "test.csv" is no longer there; [^.]+\.$/);
    files.put('/later/test.csv', newRows(24));
    await testRows(again, 24);
  });

  it('is picked as the test file of data beside it or on a disk, and is tested on a file on a disk', async () => {
    const [virtual, local] = [files.put('/data/a 100% #1.csv', newRows(20)), createFile('local.csv', table(40))];
    browseTo(virtual);
    assert.equal(await pickTestFile(inMemory('/data/sizes.csv')), 'a 100% #1.csv');
    await testRows(await testedOn(local, await pickTestFile(local)), 20);
    browseTo(local);
    await testRows(await testedOn(virtual, await pickTestFile(virtual)), 40);
  });

  it('is no test file if it would have to be downloaded, or lie beside data that is in no folder', () => {
    assert.throws(() => testFileUri(inMemory('/a.csv'), 'https://example.invalid/b.csv'), /downloads nothing/);
    assert.throws(() => testFileUri(vscode.Uri.parse('untitled:Untitled-1'), 'b.csv'), /full path/);
  });
});
