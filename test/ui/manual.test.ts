import assert from 'node:assert/strict';
import { useEditor } from './editor';

describe('what the package says of itself', () => {
  const editor = useEditor(() => ({}));

  it('opens the manual from a command, and follows its links', async () => {
    await editor.runCommand('Coppice: Open Manual');
    await editor.panel.getByRole('link', { name: 'How deep should a tree be?' }).click();
    await editor.panel.getByRole('heading', { name: 'How deep should a tree be?', level: 1 }).waitFor();
  });

  it('has a page in the Extensions view with no dead link or picture', async () => {
    const { page, panel } = editor;
    await editor.runCommand('Extensions: Show Installed Extensions');
    await page.locator('.extension-list-item', { hasText: 'Coppice' }).first().click();
    await panel.getByRole('heading', { name: 'Try it' }).waitFor();
    assert.equal(
      await panel
        .locator('img:not([src^="https:"]), a[href]:not([href^="https:"], [href^="#"]), a:not([href], #scroll-to-top)')
        .count(),
      0,
    );
    await editor.runCommand('View: Show Explorer');
  });
});
