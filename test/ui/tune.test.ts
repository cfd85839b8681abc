import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { useEditor } from './editor';
import { openTab, scores, shows } from './reading';

describe('the Tune tab', () => {
  const editor = useEditor(() => ({ 'penguins.csv': readFileSync('media/sample/penguins.csv') }));
  const press = (name) => editor.panel.getByRole('button', { name, exact: true }).click();
  const results = () => editor.panel.getByRole('region', { name: 'Results' });

  async function enterRange(setting, range) {
    for (const [label, value] of Object.entries(range)) {
      const field = editor.panel.getByRole('group', { name: setting }).getByLabel(label, { exact: true });
      await field.fill(String(value));
      await field.press('Enter');
    }
  }

  async function openTune(kind) {
    await editor.train('penguins.csv', kind, 'Species');
    await scores(editor.panel).waitFor();
    await openTab(editor.panel, 'Tune');
  }

  it("tunes a forest, then on the user's grid, and takes the best", async () => {
    const { panel } = editor;
    await openTune('forest');
    await press('Start tuning');
    await openTab(panel, 'Overview');
    await openTab(panel, 'Tune');
    await shows(results(), /^Results 20 candidates scored on 10 folds/);
    assert.equal(await panel.getByRole('figure', { name: /^AUC against/ }).count(), 4);

    await panel.getByRole('radio', { name: 'Custom grid' }).check();
    await enterRange('Features per split', { From: 1, To: 3 });
    await enterRange('Min rows to split', { From: 5, To: 10 });
    await enterRange('Trees', { From: 700, To: 1100 });
    await press('Try 75 candidates');
    const [, trees] = await shows(results(), /^Results 75 candidates scored.*?trees ([\d,]+)\./);
    await press('Use the best');
    await shows(results(), /In use.*Refitted on all training rows\. AUC (0\.99\d|1\.000) on the 86 test rows/);
    await press('Settings');
    const settings = panel.getByRole('region', { name: 'Settings' });
    assert.equal(await settings.getByLabel('Trees', { exact: true }).inputValue(), trees.replace(',', ''));
    assert.ok(await panel.getByRole('button', { name: 'Try 75 candidates' }).isEnabled());
  });

  it('refines a tree, sorts its candidates, and holds a depth that the user sets', async () => {
    const { panel } = editor;
    await openTune('tree');
    await press('Start tuning');
    await press('Refine around the best');
    await shows(results(), /^Results (?!20 )\d+ candidates scored/);
    await press('Leaves');
    const leaves = (await panel.locator('.tune-table tbody td:nth-last-child(2)').allInnerTexts()).map(Number);
    assert.equal(leaves.length, 20);
    assert.deepEqual(
      leaves,
      leaves.toSorted((a, b) => a - b),
    );

    await panel.getByRole('slider', { name: 'Depth' }).fill('2');
    await shows(panel.getByRole('tabpanel'), /Max depth stays at 2, as you set it.*settings have changed/);
    assert.ok(await panel.getByRole('button', { name: 'Use the best' }).isDisabled());
    await press('Tune Max depth too');
    await press('Use the best');
    await shows(results(), /In use/);
  });

  it('keeps a search through a new name for a class, but not through new rows', async () => {
    const { panel } = editor;
    await openTune('tree');
    await press('Start tuning');
    await shows(results(), /^Results 20 candidates scored/);
    await press('Settings');
    await panel.getByText('Rename or merge classes').click();
    const name = panel.getByRole('region', { name: 'Settings' }).getByPlaceholder('Adelie');
    await name.fill('Zebra');
    await name.press('Enter');
    await press('Settings');
    await press('Use the best');
    await shows(results(), /In use/);
    assert.doesNotMatch(await panel.getByRole('tabpanel').innerText(), /have changed/);

    const file = join(editor.workspace, 'penguins.csv');
    writeFileSync(file, readFileSync(file, 'utf8').trimEnd().split('\n').slice(0, -5).join('\n'));
    await shows(panel.getByRole('tabpanel'), /training rows or the settings have changed/);
  });

  it('cancels a search', async () => {
    const { panel } = editor;
    await openTune('forest');
    await panel.getByRole('radio', { name: 'Custom grid' }).check();
    await enterRange('Trees', { To: 100_000 });
    await press(/^Try \d+ candidates/);
    await press('Cancel');
    await shows(panel.getByRole('tabpanel'), /Cancelled/);
  });
});
