import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventually } from '../support/eventually';
import { useOwnEditor } from './editor';
import { openTab, scores } from './reading';

const OWN = 'name,zoo\nPingu,Berlin\n';

describe('the walkthrough', () => {
  const editor = useOwnEditor(() => ({ 'penguins.csv': OWN }));

  it('leads from the sample to a tuned forest, ticking off each step, and saves into the workspace', async () => {
    const { page, quickInput, workspace } = editor;
    await page.setViewportSize({ width: 1366, height: 680 });
    // The walkthrough's pages are webviews too.
    const panel = page
      .locator('iframe.webview[src*="extensionId=coppice"]:visible')
      .contentFrame()
      .frameLocator('#active-frame');
    const step = (id) => page.locator(`.getting-started-step[data-step-id$="#${id}"]`);
    const tick = (id) => step(id).locator('.codicon.complete');
    const showTab = (name) => page.locator('.tabs-container').getByRole('tab', { name }).first().click();
    // Each new tab opens next to the walkthrough, so the first panel is the newest.
    const showPanel = () => showTab(/^Coppice: Species/);
    const press = (name) => panel.getByRole('button', { name, exact: true }).click();

    /** Takes a step, which must be open before and done after, with its page in view. */
    async function take(id, action) {
      await step(id).locator('.step-title').click();
      assert.equal(await tick(id).count(), 0, `${id} was done too early`);
      await action((name) => step(id).getByRole('button', { name }).click());
      await showTab(/^(Welcome|Walkthrough)/);
      await tick(id).waitFor();
      await page.locator('.getting-started-media').waitFor();
      assert.equal(await page.locator('.editor-group-container').count(), 1);
    }

    await editor.runCommand('Welcome: Open Walkthrough...');
    await quickInput.getByPlaceholder('Select a walkthrough').fill('Coppice');
    await quickInput.getByRole('option', { name: /Get Started with Coppice/ }).click();

    await take('sample', async (button) => {
      await button('Open the Penguins');
      await page.getByRole('tab', { name: 'penguins.csv' }).waitFor();
    });
    await take('tree', async (button) => {
      await button('Train a Tree');
      await editor.pickTarget('Species');
      await scores(panel).waitFor();
    });
    await take('depth', async () => {
      await showPanel();
      await panel.getByRole('slider', { name: 'Depth' }).fill('1');
    });
    await take('forest', async (button) => {
      await button('Train a Forest');
      await editor.pickTarget('Species');
      await scores(panel).waitFor();
    });
    await take('tune', async () => {
      await showPanel();
      await openTab(panel, 'Tune');
      await press('Start tuning');
      await press('Use the best');
    });

    /** Accepts the save dialog's suggestion, which must be `name` in the workspace. */
    async function save(command, name) {
      await scores(panel).waitFor();
      await editor.runCommand(command);
      const suggested = () => quickInput.getByRole('textbox').inputValue();
      await eventually(async () => (await suggested()).toLowerCase() === join(workspace, name).toLowerCase());
      await quickInput.getByRole('button', { name: 'OK' }).click();
      await eventually(() => readdirSync(workspace).includes(name));
    }
    const read = (name) => readFileSync(join(workspace, name), 'utf8');

    await showPanel();
    await save('Coppice: Save Model…', 'penguins-species-forest.coppice');
    await save('Coppice: Save Experiment…', 'penguins-2-species-forest.coppice.json');
    assert.equal(read('penguins.csv'), OWN);
    assert.equal(read('penguins-2.csv').trim().split('\n').length, 1 + 344);
    assert.equal(JSON.parse(read('penguins-2-species-forest.coppice.json')).data, 'penguins-2.csv');

    await page.getByRole('tab', { name: 'Coppice', exact: true }).click();
    const models = page.getByRole('tree', { name: 'Models' });
    await models.getByRole('treeitem', { name: /^penguins-species-forest/ }).waitFor();
    assert.deepEqual(await models.locator('[aria-level="1"] .label-name').allInnerTexts(), ['penguins-2.csv']);
  });
});
