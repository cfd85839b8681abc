import assert from 'node:assert/strict';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventually } from '../support/eventually';
import { coppice, coppiceJson } from '../unit/cli/run-cli';
import { pressInModelsView } from './actions';
import { useOwnEditor } from './editor';
import { scores, shows } from './reading';

const penguins = () => readFileSync(join(import.meta.dirname, '../../media/sample/penguins.csv'), 'utf8');

describe('experiments and the Models view', () => {
  const editor = useOwnEditor(() => ({
    'birds.csv': penguins(),
    'plain.coppice.json': '{ "data": "birds.csv", "target": "Species", "maxDepth": 2 }',
    '.vscode/settings.json': '{ "coppice.defaults.seed": 7, "coppice.defaults.testSize": 0.4 }',
  }));
  const inWorkspace = (name) => join(editor.workspace, name);
  const testAccuracy = (name) => (100 * coppiceJson('train', inWorkspace(name)).metrics.test.accuracy).toFixed(1);
  const row = (name) => editor.page.getByRole('tree', { name: /Models|Coppice/ }).getByRole('treeitem', { name });
  async function fromMenu(name, label) {
    // A row's tooltip covers the rows below it.
    await editor.page.mouse.move(0, 0);
    await editor.chooseFromMenu(() => row(name).click({ button: 'right' }), label);
  }

  it("gives the command's model, whatever the editor's defaults", async () => {
    const { panel, page, quickInput } = editor;
    await editor.train('birds.csv', 'tree', 'Species');
    const [, shown] = await shows(scores(panel), /test ([\d.]+)%/);
    await panel.getByRole('button', { name: 'More actions' }).click();
    await panel.getByRole('menuitem', { name: 'Save Experiment…' }).click();
    const name = 'birds-species-tree.coppice.json';
    await eventually(async () => (await quickInput.getByRole('textbox').inputValue()).endsWith(name));
    await quickInput.getByRole('button', { name: 'OK' }).click();
    await editor.notifications.filter({ hasText: 'The experiment is saved' }).waitFor();
    assert.equal(JSON.parse(readFileSync(inWorkspace(name), 'utf8')).seed, 7);
    assert.equal(testAccuracy(name), shown);

    await editor.closeEditors();
    await editor.openFile('plain.coppice.json');
    await page.getByRole('button', { name: 'Run Experiment' }).click();
    await shows(scores(panel), new RegExp(`test ${testAccuracy('plain.coppice.json')}%`));
  });

  it('lists, renames, compares and deletes, and remembers after a reload', async () => {
    const { panel, page, quickInput } = editor;
    coppice('train', inWorkspace('plain.coppice.json'), '--model forest --out', inWorkspace('forest.coppice'));
    writeFileSync(inWorkspace('cut.coppice'), 'COPPICE');
    await editor.runCommand('View: Show Coppice');
    await row(/^cut.coppice, cannot be used/).waitFor();
    await row(/^forest.coppice, [\d.]+% test accuracy/).waitFor();
    await row(/^birds-species-tree.coppice.json/).click();
    await scores(panel).waitFor();
    await row(/^birds-species-tree.coppice.json, [\d.]+%/).waitFor();

    await fromMenu(/^Species: tree of depth [^2]/, 'Rename…');
    await quickInput.getByRole('textbox').fill('$(zap) <b>mine');
    await page.keyboard.press('Enter');
    await shows(row(/mine/), /\$.?\(zap\) <b>mine/);
    await editor.closeEditors();
    await editor.reload();

    await row(/mine/).click({ modifiers: ['ControlOrMeta'], timeout: 90_000 });
    await row(/^forest.coppice/).click({ modifiers: ['ControlOrMeta'] });
    await fromMenu(/^forest.coppice/, 'Compare Models…');
    await shows(panel.getByRole('list', { name: 'Warnings' }), /^The test rows differ/);
    await shows(panel.getByRole('region', { name: 'Settings that differ' }), /Seed (7 0|0 7)/);
    await shows(panel.getByRole('figure', { name: 'ROC curves compared' }), /A .*AUC.* B .*AUC/);
    await editor.reload();
    await panel.getByRole('heading', { name: 'Comparing 2 models' }).waitFor({ timeout: 90_000 });

    await fromMenu(/^cut.coppice/, 'Delete');
    await page.getByRole('button', { name: 'Move to Trash' }).click();
    await eventually(async () => {
      if (!existsSync(inWorkspace('cut.coppice'))) return true;
      await page.getByRole('button', { name: 'Delete Permanently' }).click({ timeout: 1000 });
    });
    await row(/^cut.coppice/).waitFor({ state: 'detached' });
  });

  it('keeps the focus after a click, so that F2 and Delete reach the entry', async () => {
    const { panel, page, quickInput } = editor;
    for (const [name, suffix] of [
      [/^forest.coppice/, '.coppice'],
      [/^plain/, '.coppice.json'],
    ]) {
      await page.mouse.move(0, 0);
      await row(name).click();
      await panel.getByRole('tab', { name: 'Overview' }).waitFor();
      const cancel = page.getByRole('dialog').getByRole('button', { name: 'Cancel' });
      await pressInModelsView('Delete', cancel);
      await cancel.click();
      await pressInModelsView('F2', quickInput);
      await quickInput.getByRole('textbox').fill('renamed');
      await page.keyboard.press('Enter');
      await eventually(() => existsSync(inWorkspace(`renamed${suffix}`)));
      await editor.closeEditors();
    }
  });
});

describe('scores whose data has changed', () => {
  const editor = useOwnEditor(() => ({
    'birds.csv': penguins(),
    'plain.coppice.json': '{ "data": "birds.csv", "target": "Species", "maxDepth": 2 }',
  }));
  const inWorkspace = (name) => join(editor.workspace, name);
  const row = (name) => editor.page.getByRole('tree', { name: /Models|Coppice/ }).getByRole('treeitem', { name });
  const counts = (name, count) => eventually(async () => (await row(name).count()) === count);
  const [MARKED, UNMARKED] = [/, data changed · [\d.]+% /, /, [\d.]+% /];

  it('are marked in runs, experiments and models, until the same cells are back or they run again', async () => {
    coppice('train', inWorkspace('plain.coppice.json'), '--out', inWorkspace('tree.coppice'));
    await editor.runCommand('View: Show Coppice');
    await row(/^plain/).click();
    await counts(UNMARKED, 3);
    await editor.closeEditors();

    const shorter = penguins().trimEnd().split('\n').slice(0, -20).join('\n');
    writeFileSync(inWorkspace('birds.csv'), shorter);
    await counts(MARKED, 3);
    writeFileSync(inWorkspace('birds.csv'), penguins().replace(/\r?\n/g, '\r\n'));
    await counts(UNMARKED, 3);

    writeFileSync(inWorkspace('birds.csv'), shorter);
    await counts(MARKED, 3);
    await row(/^plain/).click();
    await counts(UNMARKED, 2);
    await counts(MARKED, 2);
  });
});
