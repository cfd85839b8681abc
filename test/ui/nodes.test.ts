import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { toCsv } from '../support/session';
import { describeWithSharedData, sharedFile } from '../support/shared-data';
import { useEditor } from './editor';
import { diagramNodes, scores, shows } from './reading';

const inspector = (panel) => panel.getByRole('region', { name: 'Node', exact: true });
const edits = (panel) => panel.getByRole('region', { name: 'Edits' });
/** Opens the line of edits, reads it, and shuts it again. */
async function showsEdits(panel, pattern) {
  const line = edits(panel).getByRole('button', { name: /^\d+ edit/ });
  await line.click();
  const match = await shows(edits(panel), pattern);
  await line.click();
  return match;
}
const press = (within, name) => within.getByRole('button', { name, exact: true }).click();

describe('questioning a tree', () => {
  // Three bands of size, of which the middle one differs.
  const rows = Array.from({ length: 120 }, (_, row) => (row * 7) % 12).map((size, row) => [
    size,
    row % 5,
    size >= 3 && size <= 6 ? 'middle' : 'end',
  ]);
  const editor = useEditor(() => ({ 'bands.csv': toCsv(['size', 'noise', 'kind'], rows) }));

  it('inspects, prunes and undoes by keyboard', async () => {
    const { panel } = editor;
    await editor.train('bands.csv', 'tree', 'kind');
    await diagramNodes(panel, 5);
    const diagram = panel.getByRole('tree');
    await diagram.press('Enter');
    await shows(
      inspector(panel),
      /Splits on size.*Rows 90 30 end 60 20 middle 30 10.*Gini impurity is [\d.]+, at 6\.5/,
    );
    await inspector(panel).getByRole('button', { name: 'Prune here' }).press('Enter');
    await showsEdits(panel, /1 edit.* training 100\.0% → 66\.7% test 100\.0% → 66\.7% leaves 3 → 1.*Root pruned/);
    await panel.getByRole('treeitem', { name: 'You pruned the tree here' }).waitFor();
    await edits(panel).getByRole('button', { name: 'Undo' }).press('Enter');
    await shows(scores(panel), /test 100\.0%.* 3 leaves/);

    await inspector(panel).getByRole('slider', { name: 'Threshold' }).press('Home');
    await inspector(panel).getByRole('button', { name: 'Split here' }).press('Enter');
    await showsEdits(panel, /Root split on size at 0\.5/);
    await inspector(panel).press('Escape');
    await inspector(panel).waitFor({ state: 'detached' });
  });

  it("merges a leaf's conditions, and lights up the path of the cursor's row", async () => {
    const { panel, page } = editor;
    await editor.openFile('bands.csv');
    await editor.train('bands.csv', 'tree', 'kind');
    await diagramNodes(panel, 5);
    await page.locator('.view-line', { hasText: 'middle' }).first().click();
    await panel
      .locator('[aria-current]')
      .and(panel.getByRole('treeitem', { name: 'predicts middle' }))
      .click();
    await shows(inspector(panel).getByRole('list', { name: 'Rule' }), /^size is above 2\.5 and at most 6\.5$/);
  });
});

describeWithSharedData('how a tree chooses, by clicking', () => {
  const editor = useEditor(() => ({ 'penguins.csv': readFileSync(sharedFile('course/penguins.csv')) }));

  it('shows the criterion at each threshold, and forces body mass first', async () => {
    const { panel } = editor;
    const field = (label) => panel.getByRole('region', { name: 'Settings' }).getByLabel(label, { exact: true });
    await editor.train('penguins.csv', 'tree', 'species');
    await press(panel, 'Settings');
    await field('One against the rest').selectOption('Gentoo');
    await press(panel, 'None');
    for (const name of ['bill_depth_mm', 'body_mass_g']) await field(name).check();
    await field('Missing values').selectOption({ label: 'Drop rows (any column)' });
    await field('Stratify by class').uncheck();
    for (const [label, value] of [
      ['Seed', '1'],
      ['Max depth', '2'],
    ]) {
      await field(label).fill(value);
      await field(label).press('Enter');
    }
    await press(panel, 'Settings');
    await shows(scores(panel), /test 100\.0%.* 4 leaves/);
    assert.match((await diagramNodes(panel, 7))[0], /splits on bill_depth_mm\. 249 training rows.* 84 test rows/);

    const node = inspector(panel);
    await panel.getByRole('treeitem').first().click();
    await node.getByLabel('Criterion', { exact: true }).selectOption('Misclassification rate');
    await shows(node, /rate is 0\.044177, at 16\.35, 16\.45 and 16\.55;/);
    await node.getByLabel('Column', { exact: true }).selectOption('body_mass_g');
    await shows(node, /rate is 0\.060241, at 4,325 and 4,525;/);

    await press(node, 'Force body_mass_g');
    await panel.getByRole('treeitem', { name: /249 rows, splits on body_mass_g.*You forced this split/ }).waitFor();
    const [, after] = await showsEdits(panel, /test 100\.0% → ([\d.]+%).*Root best split on body_mass_g/);
    await shows(scores(panel), new RegExp(`test ${after}`));

    await node.locator('[aria-busy=false] [aria-label^="Cut at 4,325"]').click();
    await showsEdits(panel, /1 edit.*Root split on body_mass_g at 4,325/);
    await press(edits(panel), 'Undo');
    await showsEdits(panel, /Root best split on body_mass_g/);
    await press(edits(panel), 'Undo');
    await panel.getByRole('treeitem', { name: '249 rows, splits on bill_depth_mm' }).waitFor();
  });
});
