import assert from 'node:assert/strict';
import { useOwnEditor } from './editor';
import { openTab, scores } from './reading';

describe('the walkthrough', () => {
  const editor = useOwnEditor(() => ({}));

  it('leads from the sample to a tuned forest, ticking off each step', async () => {
    const { page, panel, quickInput } = editor;
    const step = (id) => page.locator(`.getting-started-step[data-step-id$="#${id}"]`);
    const tick = (id) => step(id).locator('.codicon.complete');
    const press = (name) => panel.getByRole('button', { name, exact: true }).click();

    /** Takes a step, which must be open before and done after. */
    async function take(id, action) {
      await step(id).locator('.step-title').click();
      assert.equal(await tick(id).count(), 0, `${id} was done too early`);
      await action((name) => step(id).getByRole('button', { name }).click());
      await tick(id).waitFor();
    }

    await editor.runCommand('Welcome: Open Walkthrough...');
    await quickInput.getByPlaceholder('Select a walkthrough').fill('Coppice');
    await quickInput.getByRole('option', { name: /Get Started with Coppice/ }).click();

    await take('sample', (button) => button('Open the Penguins'));
    await page.getByRole('tab', { name: 'penguins.csv' }).waitFor();
    await take('tree', async (button) => {
      await button('Train a Tree');
      await editor.pickTarget('Species');
      await scores(panel).waitFor();
    });
    await take('depth', () => panel.getByRole('slider', { name: 'Depth' }).fill('1'));
    await take('forest', async (button) => {
      await button('Train a Forest');
      await editor.pickTarget('Species');
      await scores(panel).waitFor();
    });
    await take('tune', async () => {
      await openTab(panel, 'Tune');
      await press('Start tuning');
      await press('Use the best');
    });
  });
});
