import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { useEditor } from './editor';
import { diagramNodes, openTab, scores, shows } from './reading';

// The kind follows from the size. So does the hint, nearly, and the rest is noise.
const CELLS = {
  size: (row) => row % 10,
  hint: (row) => (row % 10) + (row % 7) * 2,
  shelf: (row) => (row * 7) % 13,
  load: (row) => 1 + (row % 3),
  kind: (row) => (row % 10 < 3 ? 'small' : row % 10 < 7 ? 'middle' : 'large'),
};

/** `header` lists columns of CELLS, each perhaps as `column:heading`. */
function csv(header, rows = 400) {
  const columns = header.split(' ').map((column) => column.split(':'));
  const lines = Array.from({ length: rows }, (_, row) => columns.map(([column]) => CELLS[column](row)));
  return [columns.map((names) => names.at(-1)), ...lines].join('\n');
}

describe('settings', () => {
  const ALL = 'size hint shelf load kind';
  const editor = useEditor(() => ({ 'changing.csv': csv(ALL), 'steady.csv': csv(ALL) }));
  const button = (name) => editor.panel.getByRole('button', { name, exact: true });
  const field = (label) => editor.panel.getByRole('region', { name: 'Settings' }).getByLabel(label, { exact: true });
  const says = (pattern) => shows(editor.panel.locator('body'), pattern);

  async function open(file) {
    await editor.train(file, 'tree', 'kind');
    await scores(editor.panel).waitFor();
  }

  it('follow a file whose columns are renamed and deleted', async () => {
    const write = (...content) => writeFileSync(join(editor.workspace, 'changing.csv'), csv(...content));
    await open('changing.csv');
    await button('Settings').click();
    await field('hint').uncheck();
    await says(/Columns \(3 of 4\)/);

    write('size hint:clue shelf load kind');
    await says(/"hint" is now "clue"/);
    await scores(editor.panel).waitFor();
    assert.equal(await field('clue').isChecked(), false);

    write('size shelf load kind');
    await says(/no longer has "clue"/);
    await scores(editor.panel).waitFor();

    write('size hint:tip shelf load kind', 410);
    await says(/"tip" is new and left out/);
    assert.equal(await field('tip').isChecked(), false);

    await field('Weight column').selectOption({ label: 'load' });
    await scores(editor.panel).waitFor();
    await button('Settings').click();
    write('size shelf kind');
    // The notices open by themselves once training has failed.
    await shows(editor.panel.getByRole('list', { name: 'Notices' }), /"load" weighted the rows/);
    assert.equal(await button('Undo the change').count(), 0);
    await button('Train without weights').click();
    await scores(editor.panel).waitFor();

    write('size shelf');
    await editor.panel.getByLabel('Predict instead').waitFor();
    await editor.panel.getByLabel('Predict instead').selectOption({ label: 'size' });
    await editor.page.getByRole('tab', { name: 'Coppice: size' }).waitFor();
    await scores(editor.panel).waitFor();
  });

  it('take back a number that is out of range, and say why', async () => {
    await open('steady.csv');
    await button('Settings').click();
    const enter = (text) =>
      field('Test rows (%)')
        .fill(text)
        .then(() => field('Test rows (%)').press('Enter'));
    await enter('150');
    await shows(editor.panel.getByRole('alert'), /^Enter a number from 0 to 99\.$/);
    assert.equal(await field('Test rows (%)').inputValue(), '25');
    await enter('30');
    await editor.panel.getByRole('alert').waitFor({ state: 'detached' });
  });

  it('show the depth of the tree, and not a limit that it never reaches', async () => {
    await open('steady.csv');
    await button('Settings').click();
    await field('Max depth').fill('50');
    await field('Max depth').press('Enter');
    await editor.panel.getByRole('button', { name: /^Best by CV/, pressed: false }).waitFor();
    await shows(editor.panel.locator('.depth-value'), /^2$/);
  });

  it('return to Best by CV on two Undos, whether or not the first has trained', async () => {
    const { panel } = editor;
    await open('steady.csv');
    await diagramNodes(panel, 5);
    await panel.getByRole('tree').press('Enter');
    const slowly = async () => {
      await button('Undo').click();
      await says(/Root split on/);
      await button('Undo').click();
    };
    const atOnce = () =>
      button('Undo').evaluate(async (undo) => {
        undo.click();
        await Promise.resolve();
        undo.click();
      });
    for (const undoTwice of [slowly, atOnce]) {
      await panel.locator('[aria-busy=true]').first().waitFor({ state: 'detached' });
      await panel.getByRole('slider', { name: 'Threshold' }).press('Home');
      await button('Split here').press('Enter');
      await says(/Root split on/);
      await button('Prune here').press('Enter');
      await says(/Root pruned/);
      await undoTwice();
      await panel.getByRole('button', { name: /^Best by CV/, pressed: true }).waitFor();
      await button('Undo').waitFor({ state: 'detached' });
    }
  });

  it('refine by the score that is chosen now, and offer no grid that is too large', async () => {
    const { panel } = editor;
    await open('steady.csv');
    await openTab(panel, 'Tune');
    await button('Start tuning').click();
    await button('Refine around the best').waitFor();
    await panel.getByLabel('Score', { exact: true }).selectOption({ label: 'Accuracy' });
    await button('Refine around the best').click();
    await shows(panel.getByRole('region', { name: 'Results' }), /Accuracy/);

    await panel.getByRole('radio', { name: 'Custom grid' }).check();
    for (const levels of await panel.getByLabel('Levels').all())
      await levels.fill('50').then(() => levels.press('Enter'));
    await says(/2,000 candidates at most/);
    assert.ok(await button(/^Try [\d,]+ candidates/).isDisabled());
  });
});
