import assert from 'node:assert/strict';
import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { eventually } from '../support/eventually';
import { useOwnEditor } from './editor';
import { openTab, scores, shows } from './reading';

const penguins = () => readFileSync(join(import.meta.dirname, '../../media/sample/penguins.csv'), 'utf8');

describe('reports and pictures', () => {
  const editor = useOwnEditor(() => ({ 'birds.csv': penguins() }));

  /** Accepts the save dialog's suggestion, which must be `name`, and returns what is written. */
  async function saved(name) {
    const field = editor.quickInput.getByRole('textbox');
    await eventually(async () => (await field.inputValue()).endsWith(name));
    await editor.quickInput.getByRole('button', { name: 'OK' }).click();
    const read = () => readFileSync(join(editor.workspace, name), 'latin1');
    await eventually(() => read().length > 0);
    return read();
  }

  it('are saved beside the data, and the paragraph is copied', async () => {
    const { panel, page } = editor;
    await editor.train('birds.csv', 'tree', 'Species');
    await scores(panel).waitFor();
    await panel.getByRole('button', { name: 'More actions' }).click();
    await panel.getByRole('menuitem', { name: 'Export Report…' }).click();
    assert.match(await saved('birds-report.html'), /<h1>Predicting Species<\/h1>.*Confusion matrix/s);

    await openTab(panel, 'Tree');
    await panel.getByRole('button', { name: 'Save picture: Tree' }).click();
    await panel.getByRole('menuitem', { name: 'Save as SVG…' }).click();
    const svg = await saved('birds-tree.svg');
    assert.match(
      await panel
        .locator('body')
        .evaluate((_, text) => new DOMParser().parseFromString(text, 'image/svg+xml').documentElement.textContent, svg),
      /^Species\W+Adelie\W+Chinstrap\W+Gentoo/,
    );
    assert.doesNotMatch(svg, /var\(/);

    await openTab(panel, 'Evaluate');
    await panel.getByRole('button', { name: 'Save picture: Confusion matrix' }).press('Enter');
    await panel.getByRole('menuitem', { name: 'Save as SVG…' }).press('ArrowDown');
    await page.keyboard.press('Enter');
    assert.match(await saved('birds-confusion-matrix.png'), /^\x89PNG/);

    symlinkSync('gone/file', join(editor.workspace, 'birds-confusion-matrix.svg'));
    await panel.getByRole('button', { name: 'Save picture: Confusion matrix' }).click();
    await panel.getByRole('menuitem', { name: 'Save as SVG…' }).click();
    const refusal = editor.notifications.filter({ hasText: 'birds-confusion-matrix.svg" could not be written' });
    // The dialog asks again before it replaces the broken link.
    await eventually(async () => {
      if (await refusal.isVisible()) return true;
      await editor.quickInput.getByRole('button', { name: 'OK' }).click({ timeout: 1000 });
    });

    await editor.runCommand('Coppice: Copy Report');
    await editor.notifications.filter({ hasText: 'on the clipboard' }).waitFor();
    await editor.runCommand('File: New Untitled Text File');
    await page.locator('.editor-instance [data-uri^="untitled"]').click();
    await page.keyboard.press('ControlOrMeta+V');
    await shows(page.locator('[data-uri^="untitled"] .view-lines'), /A\sclassification\stree\swas\strained/);
    await editor.runCommand('View: Revert and Close Editor');
  });

  it('are joined by the model, in the format that is picked', async () => {
    const pick = (label) => editor.quickInput.getByRole('option', { name: label }).click();
    await editor.train('birds.csv', 'tree', 'Species');
    await scores(editor.panel).waitFor();
    await editor.panel.getByRole('button', { name: 'More actions' }).click();
    await editor.panel.getByRole('menuitem', { name: 'Export Model…' }).click();
    await pick(/^ONNX/);
    assert.match(await saved('birds-tree.onnx'), /TreeEnsemble/);

    await editor.runCommand('Coppice: Export Model');
    await pick(/^scikit-learn/);
    assert.match(await saved('birds_tree_scikit_learn.py'), /open\("birds.csv"/);
    await editor.page.getByRole('tab', { name: /birds_tree_scikit_learn.py/ }).waitFor();
  });
});
