import assert from 'node:assert/strict';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventually } from '../support/eventually';
import { coppice, coppiceJson } from '../unit/cli/run-cli';
import { pressInModelsView } from './actions';
import { useOwnEditor } from './editor';
import { scores, shows } from './reading';

const table = (rows, first = 0) =>
  ['a,b,kind', ...Array.from({ length: rows }, (_, index) => rowOf(first + index)), ''].join('\n');

function rowOf(row) {
  const [a, b] = [(row * 37) % 101, (row * 53) % 97];
  return [a, b, a + b + ((row * 7) % 31) > 110 ? 'high' : 'low'].join(',');
}

const experiment = (settings) => JSON.stringify({ data: 'sums.csv', target: 'kind', ...settings });

function useModelsView(files) {
  const editor = useOwnEditor(() => files);
  const row = (name) => editor.page.getByRole('tree', { name: /Models|Coppice/ }).getByRole('treeitem', { name });
  async function click(name, options) {
    // A row's tooltip covers the rows below it.
    await editor.page.mouse.move(0, 0);
    await row(name).click({ timeout: 90_000, ...options });
  }
  return { editor, row, click, inWorkspace: (name) => join(editor.workspace, name) };
}

describe('the Models view', () => {
  const { editor, row, click, inWorkspace } = useModelsView({
    'sums.csv': table(300),
    'one.coppice.json': experiment({ maxDepth: 1 }),
    'two.coppice.json': experiment({ maxDepth: 2 }),
    'three.coppice.json': experiment({ maxDepth: 3 }),
    'sums-kind-best-of-all-the-kinds.coppice.json': experiment({ model: 'best', testSize: 0.1 }),
  });
  const run = (depth) => new RegExp(`^kind: tree of depth ${depth},`);
  const dialog = () => editor.page.getByRole('dialog').filter({ hasText: /Delete/ });
  const pressDelete = () => pressInModelsView('Delete', dialog());
  const answer = (name) => dialog().getByRole('button', { name, exact: true }).click();

  it('deletes the run that has the focus, after asking, and its restored panel does not bring it back', async () => {
    await editor.runCommand('View: Show Coppice');
    await click(/^one/);
    await row(run(1)).waitFor();
    await click(/^two/);
    await row(run(2)).waitFor();

    await click(run(1));
    await editor.page.keyboard.press('ArrowUp');
    await pressDelete();
    await shows(dialog(), /Delete "kind: tree of depth 2"\?/);
    await answer('Cancel');
    await click(run(2));
    await editor.page.keyboard.press('ArrowDown');
    await pressDelete();
    await shows(dialog(), /Delete "kind: tree of depth 1"\?/);
    await answer('Delete');
    await row(run(1)).waitFor({ state: 'detached' });

    await click(/^one/);
    await shows(scores(editor.panel), / 2 leaves/);
    await editor.reload();
    await scores(editor.panel).waitFor({ timeout: 90_000 });
    // A later run is listed after the restored one would have been.
    await click(/^three/);
    await row(run(3)).waitFor();
    assert.deepEqual([await row(run(1)).count(), await row(run(2)).count()], [0, 1]);

    await editor.closeEditors();
    await click(/^one/);
    await row(run(1)).waitFor();
  });

  it('gives an experiment that asks for the best model the score of the winner', async () => {
    const file = inWorkspace('sums-kind-best-of-all-the-kinds.coppice.json');
    const accuracy = (100 * coppiceJson('train', file).metrics.crossValidated.accuracy).toFixed(1);
    await click(/^sums-kind-best.*not run yet/);
    await row(new RegExp(`^sums-kind-best.*, ${accuracy}% cross-validated accuracy`)).waitFor({ timeout: 90_000 });
  });

  it('shows whole scores in the side bar of a laptop', async () => {
    await editor.page.setViewportSize({ width: 1366, height: 680 });
    await click(/^one/);
    await shows(scores(editor.panel), / 2 leaves/);
    const shown = await row(/accuracy/).evaluateAll((rows) =>
      rows.map((row) => {
        const [score, room] = ['.label-name', '.monaco-icon-label-container'].map((part) => row.querySelector(part));
        return [score.textContent, score.getBoundingClientRect().right <= room.getBoundingClientRect().right];
      }),
    );
    assert.ok(shown.length >= 7);
    for (const [score, fits] of shown) assert.ok(fits && /^[\d.]+% (CV )?accuracy$/.test(score), score);
  });

  it('deletes a whole selection of files and runs, or nothing', async () => {
    await click(/^three/);
    await shows(scores(editor.panel), / 7 leaves/);
    await click(run(3), { modifiers: ['ControlOrMeta'] });
    await pressDelete();
    await shows(dialog(), /Delete "three.coppice.json" and "kind: tree of depth 3"\?/);
    await answer('Cancel');
    assert.ok(existsSync(inWorkspace('three.coppice.json')));
    await click(run(3), { button: 'right' });
    await editor.page.getByRole('menuitem', { name: 'Delete' }).click({ delay: 200 });
    await answer('Delete');
    // Only the desktop has a trash.
    await eventually(async () => {
      if (!existsSync(inWorkspace('three.coppice.json'))) return true;
      await editor.page.getByRole('button', { name: 'Delete Permanently' }).click({ timeout: 1000 });
    });
    await row(run(3)).waitFor({ state: 'detached' });
    await row(/^three/).waitFor({ state: 'detached' });
  });
});

describe('renaming in the Explorer', () => {
  const settings = (data, testFile) => `{"target":"kind",\t"data" : "${data}", "testFile": "${testFile}"}`;
  const { editor, row, click, inWorkspace } = useModelsView({
    'sums.csv': table(200),
    'later.csv': table(60, 200),
    'plain.coppice.json': settings('sums.csv', 'later.csv'),
  });
  const holds = (text) => eventually(() => readFileSync(inWorkspace('plain.coppice.json'), 'utf8') === text);
  const heading = (name) => editor.panel.getByRole('heading', { name: `Predicting kind in ${name}` });

  async function rename(from, to) {
    const { page } = editor;
    const explorer = page.locator('.explorer-folders-view');
    if (!(await explorer.isVisible())) await editor.runCommand('View: Show Explorer');
    const item = explorer.getByRole('treeitem', { name: from, exact: true });
    await editor.chooseFromMenu(() => item.click({ button: 'right', timeout: 90_000 }), 'Rename...');
    await explorer.getByRole('textbox').fill(to);
    await page.keyboard.press('Enter');
    await eventually(() => existsSync(inWorkspace(to)));
  }

  async function listsAllUnder(name) {
    await editor.runCommand('View: Show Coppice');
    await row(name).waitFor();
    await eventually(
      async () => (await row(/, [\d.]+% test accuracy/).count()) === 3 && (await row(/./).count()) === 4,
    );
  }

  it('takes along experiments, runs, saved models and panels, restored ones too', async () => {
    coppice('train', inWorkspace('plain.coppice.json'), '--out', inWorkspace('tree.coppice'));
    // Nothing has asked for Coppice yet, so it has to start by itself.
    await editor.runCommand('Developer: Show Running Extensions');
    await editor.page.locator('.runtime-extensions-editor').getByText('Coppice').first().waitFor({ timeout: 90_000 });
    await editor.closeEditors();
    await rename('later.csv', 'holdout.csv');
    await holds(settings('sums.csv', 'holdout.csv'));
    await editor.runCommand('View: Show Coppice');
    await click(/^plain/);
    const [score] = await shows(scores(editor.panel), /test [\d.]+%/);
    await listsAllUnder(/^sums.csv/);

    await rename('sums.csv', 'totals.csv');
    await rename('holdout.csv', 'test.csv');
    await holds(settings('totals.csv', 'test.csv'));
    await heading('totals.csv').waitFor({ state: 'attached' });
    await shows(editor.panel.locator('body'), /test\.csv/);
    await listsAllUnder(/^totals.csv/);

    // Behind another tab, the panel is not restored until after the rename.
    const tab = editor.page.getByRole('tab', { name: /Coppice: kind/ });
    await tab.click();
    await editor.runCommand('File: New Untitled Text File');
    await editor.page.getByRole('tab', { name: /Untitled/ }).waitFor();
    await editor.reload();
    await row(/^totals.csv/).waitFor({ timeout: 90_000 });
    await rename('totals.csv', 'raw/final.csv');
    await holds(settings('raw/final.csv', '../test.csv'));
    await tab.click();
    await heading('final.csv').waitFor({ state: 'attached' });
    await shows(scores(editor.panel), new RegExp(score));
    await listsAllUnder(/^(raw.)?final.csv/);

    await rename('test.csv', 'mistake.csv');
    await holds(settings('raw/final.csv', '../mistake.csv'));
    await editor.page.locator('.explorer-folders-view').getByRole('tree').press('ControlOrMeta+z');
    await holds(settings('raw/final.csv', '../test.csv'));
  });
});

describe('files that other programs change', () => {
  const { editor, row, click, inWorkspace } = useModelsView({
    'sums.csv': table(200),
    'later.csv': table(60, 200),
    'plain.coppice.json': experiment({ testFile: 'later.csv', maxDepth: 1 }),
  });

  it('reach a panel that tests on them', async () => {
    await editor.runCommand('View: Show Coppice');
    await click(/^plain/);
    await shows(editor.panel.locator('body'), /\b60 (test )?rows/);
    writeFileSync(inWorkspace('later.csv'), table(77, 200));
    await shows(editor.panel.locator('body'), /\b77 (test )?rows/);
  });

  it("reach a saved model's tab, once the window has restored it, and the Models view", async () => {
    const save = (flags) => coppice('train', inWorkspace('plain.coppice.json'), flags, inWorkspace('tree.coppice'));
    save('--out');
    await click(/^tree.coppice/);
    await shows(scores(editor.panel), / 2 leaves/);
    await editor.reload();
    await scores(editor.panel).waitFor({ timeout: 90_000 });
    await row(/^tree.coppice/).waitFor();
    save('--max-depth 2 --force --out');
    await shows(scores(editor.panel), / [34] leaves/);
    rmSync(inWorkspace('tree.coppice'));
    await row(/^tree.coppice/).waitFor({ state: 'detached' });
  });
});
