import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventually } from '../support/eventually';
import { configure, openNotices, openQuickFixes } from './actions';
import { useOwnEditor } from './editor';
import { scores, shows } from './reading';

const row = (index) => (index % 4 === 0 ? `red,${1000.5 + (index % 7)},large` : `red,${0.5 + (index % 7)},small`);
const rows = (count) => Array.from({ length: count }, (_, index) => row(index));
const MESSY = ['Sizes in 2024', 'colour,size,kind', '"dark, é",oops,small', ...rows(80), 'red,2.5', 'Source: a survey'];
const labelled = (label) => ['colour,size,kind', ...rows(80), ''].join('\n').replaceAll('large', label);

/** A few long rows, since it is the bytes that the editor minds. */
function largeFile() {
  const padded = rows(6000).map((line) => ' '.repeat(9000) + line);
  return ['colour,size,kind', 'red,oops,small', ...padded, ''].join('\n');
}

describe('notices and encodings', () => {
  const editor = useOwnEditor(() => ({
    'messy.csv': MESSY.join('\n'),
    'hopeless.csv': ['colour,size,kind', 'red,oops,small', ...rows(80)].join('\n').replaceAll('large', 'small'),
    'large.csv': largeFile(),
    // "да" and "5 €".
    'cyrillic.csv': Buffer.from(labelled('\xe4\xe0'), 'latin1'),
    'western.csv': Buffer.from(labelled('5 \x80'), 'latin1'),
    'wide.csv': Buffer.from(`\ufeff${labelled('größer')}`, 'utf16le'),
    '.vscode/settings.json': '{}',
  }));
  const notices = () => editor.panel.getByRole('list', { name: 'Notices' });
  const selection = () => editor.page.locator('[id="status.editor.selection"]');
  const showLine = (line) => notices().getByRole('button', { name: `Show line ${line} in the file` });

  it('leads from a notice to its cell, where a quick fix retrains and leaves the file alone', async () => {
    const { page, panel } = editor;
    await editor.train('messy.csv', 'tree', 'kind');
    await openNotices(panel);
    await shows(notices(), /Skipped line 1\b/);
    await showLine(3).first().click();
    await shows(selection(), /Ln 3, Col 15 \(4 selected\)/);
    await page.locator('.squiggly-warning').first().waitFor({ state: 'attached' });
    await openQuickFixes(editor);
    await shows(page.locator('.action-widget'), /Coppice: Read it as a category/);
    await page.keyboard.press('Enter');
    await shows(notices(), /^(?!.*not a number).*Skipped/);
    assert.equal(readFileSync(join(editor.workspace, 'messy.csv'), 'utf8'), MESSY.join('\n'));
    await notices().getByRole('button').first().press('Escape');
    await notices().waitFor({ state: 'detached' });
  });

  it('shows notices, with working fixes, when training fails', async () => {
    await editor.train('hopeless.csv', 'tree', 'kind');
    await shows(editor.panel.getByRole('alert'), /"kind"/);
    await notices().getByRole('button', { name: 'Read it as a category' }).click();
    await eventually(async () => (await editor.panel.getByText('not a number').count()) === 0);
  });

  it('trains on a file over 50 MB from the Explorer and the palette, and leads to the line', async () => {
    const { page } = editor;
    await editor.train('large.csv', 'tree', 'kind');
    await shows(scores(editor.panel), /test [\d.]+% baseline 75\.0%/);
    await openNotices(editor.panel);
    await showLine(2).click();
    // Only a remote editor asks before it opens a large file.
    const confirm = page.getByRole('button', { name: 'Open Anyway' });
    await confirm.or(page.locator('.editor-instance .view-lines')).first().waitFor();
    if (await confirm.isVisible()) await confirm.click();
    await page.locator('.editor-instance .view-lines').click({ position: { x: 9, y: 9 }, timeout: 90_000 });
    await editor.runCommand('Go to Next Problem in Files (Error, Warning, Info)');
    await shows(page.locator('.marker-widget'), /Coppice/);
    await editor.runCommand('Coppice: Train Random Forest…');
    await editor.pickTarget('kind');
    await shows(scores(editor.panel), /baseline 75\.0%.* trees/);
  });

  it('refuses bytes that do not fit, and follows Reopen with Encoding', async () => {
    await editor.openFile('cyrillic.csv');
    await editor.rightClick('cyrillic.csv', 'tree');
    await shows(editor.notifications, /^Line 2 is not UTF-8 text\./);
    await editor.runCommand('Notifications: Clear All Notifications');
    const reopen = async (encoding) => {
      await editor.page.locator('.editor-instance .view-lines').click({ position: { x: 9, y: 9 } });
      await editor.page.locator('[id="status.editor.encoding"]').click();
      await editor.quickInput.getByRole('option', { name: 'Reopen with Encoding' }).click();
      await editor.quickInput.getByPlaceholder('to Reopen').fill(encoding);
      await editor.quickInput.getByRole('option', { name: encoding }).first().click();
    };
    await reopen('Windows 1252');
    await editor.train('cyrillic.csv', 'tree', 'kind');
    await shows(editor.panel.getByRole('tabpanel'), /äà/);
    await reopen('Windows 1251');
    await shows(editor.panel.getByRole('tabpanel'), /да/);
  });

  it('reads UTF-16, which the editor knows by its byte order mark', async () => {
    await editor.train('wide.csv', 'tree', 'kind');
    await shows(editor.panel.getByRole('tabpanel'), /größer/);
  });

  it('reads in the encoding of the files.encoding setting, though the file was opened before it was set', async () => {
    await editor.openFile('western.csv');
    await configure(editor, { 'files.encoding': 'windows1252' });
    await editor.train('western.csv', 'tree', 'kind');
    await shows(editor.panel.getByRole('tabpanel'), /5 €/);
  });
});
