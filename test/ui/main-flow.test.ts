import assert from 'node:assert/strict';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { useOwnEditor } from './editor';
import { diagramNodes, openTab, scores, shows } from './reading';

const penguins = readFileSync(new URL('../../media/sample/penguins.csv', import.meta.url));
const TRICKY = '$(zap) [a](command:x) <b>';

/** Two classes that a gap in size separates, a quarter of them large. */
function sizes(rows, delimiter = ',', target = 'kind') {
  const row = (index) => (index % 4 === 0 ? [1000.5 + (index % 7), 'large'] : [0.5 + (index % 7), 'small']);
  return [['size', target], ...Array.from({ length: rows }, (_, index) => row(index))]
    .map((cells) => `${cells.join(delimiter)}\n`)
    .join('');
}

describe('the installed extension', () => {
  const editor = useOwnEditor(() => ({
    'penguins.csv': penguins,
    'empty.csv': '',
    'header.csv': 'size,kind\n',
    'sizes.txt': sizes(80, ';'),
    'SIZES.TSV': sizes(80, '\t'),
    'changing.csv': sizes(80),
    'tricky.csv': sizes(80, ',', TRICKY),
  }));

  it('trains a tree from a right-click, and scores and draws it', async () => {
    const { panel, quickInput } = editor;
    await editor.rightClick('penguins.csv', 'tree');
    await shows(quickInput.getByRole('option').first(), /^Species ?category · 3 classes/);
    await editor.pickTarget('Species');

    // Of the 86 test rows, 38 are Adelie, the most common species: 152 of 344.
    const [, test] = await shows(scores(panel), /test ([\d.]+)% baseline 44\.2%/);
    assert.ok(Number(test) > 90, `test accuracy ${test}%`);
    const [root] = await diagramNodes(panel, 5);
    assert.match(root, /258 rows, splits on Flipper Length \(mm\)/);
    await openTab(panel, 'Depth');
    await shows(panel.getByRole('tabpanel'), /recommend/i);
    await openTab(panel, 'Evaluate');
    await panel.getByRole('figure').getByText('True positive rate').waitFor();
  });

  it('trains a forest from the button in the title of a TSV', async () => {
    await editor.openFile('SIZES.TSV');
    const button = editor.page.getByRole('button', { name: 'Train with Coppice' });
    await editor.chooseFromMenu(() => button.click(), 'Train Random Forest…');
    await editor.pickTarget('kind');
    await shows(scores(editor.panel), /test 100\.0% baseline 75\.0%.*finds 20 of 20.*300 trees/);
  });

  it("keeps a column's name as text, from the editor's context menu on", async () => {
    await editor.openFile('tricky.csv');
    const text = editor.page.locator('.editor-instance .view-lines');
    await editor.chooseFromMenu(
      () => text.click({ button: 'right', position: { x: 9, y: 9 } }),
      'Train Decision Tree…',
    );
    const option = editor.quickInput.getByRole('option').filter({ hasText: 'zap' });
    await shows(option, /^\$\u2060\(zap\) \[a\]\u2060\(command:x\) <b>/);
    await option.click();
    await shows(scores(editor.panel), /test 100\.0%/);
    assert.ok((await editor.panel.getByRole('tabpanel').getByText(TRICKY).first().innerText()).includes(TRICKY));
  });

  it('trains on the unsaved edits of a .txt from the palette', async () => {
    await editor.openFile('sizes.txt');
    await editor.page.keyboard.type('unsaved_');
    await editor.runCommand('Coppice: Train Decision Tree…');
    await editor.pickTarget('kind');
    assert.match((await diagramNodes(editor.panel, 3))[0], /60 rows, splits on unsaved_size/);
    await editor.page.getByRole('tab', { name: 'sizes.txt' }).click();
    await editor.runCommand('File: Revert File');
    await editor.panel.getByRole('treeitem', { name: 'splits on size' }).waitFor();
  });

  it('retrains when the file changes, and says so when it is gone', async () => {
    const path = join(editor.workspace, 'changing.csv');
    await editor.train('changing.csv', 'tree', 'kind');
    await shows(scores(editor.panel), /finds 20 of 20/);
    writeFileSync(path, sizes(160));
    await shows(scores(editor.panel), /finds 40 of 40/);
    rmSync(path);
    await shows(editor.panel.getByRole('alert'), /"changing.csv" is no longer there/);
    assert.equal(await scores(editor.panel).count(), 0);
  });

  for (const [file, sentence] of [
    ['empty.csv', /^The file is empty; [^.]+\.$/],
    ['header.csv', /^The file has column names but no rows of data; [^.]+\.$/],
  ]) {
    it(`answers ${file} with one sentence`, async () => {
      await editor.rightClick(file, 'tree');
      await shows(editor.notifications, sentence);
      await editor.runCommand('Notifications: Clear All Notifications');
    });
  }

  it('keeps its settings and its tab through a reload of the window', async () => {
    const { panel } = editor;
    await editor.train('penguins.csv', 'tree', 'Species');
    await panel.getByRole('slider', { name: 'Depth' }).fill('1');
    await shows(scores(panel), / 2 leaves/);
    await diagramNodes(panel, 3);
    await editor.reload();
    await shows(scores(panel), / 2 leaves/);
    await shows(panel.getByRole('tab', { selected: true }), /^Tree$/);
  });
});
