import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventually } from '../support/eventually';

/** Sets workspace settings while a file is open. Its line numbers going shows that the editor has read them. */
export async function configure({ workspace, page }, settings) {
  writeFileSync(join(workspace, '.vscode/settings.json'), JSON.stringify({ ...settings, 'editor.lineNumbers': 'off' }));
  await page.locator('.editor-instance .line-numbers').first().waitFor({ state: 'hidden' });
}

/** Waits for the light bulb, since the editor's own search for fixes cancels one that is asked for meanwhile. */
export async function openQuickFixes(editor) {
  await editor.page.locator('.editor-instance [class*="lightbulb"], .lightBulbWidget').first().waitFor();
  await editor.runCommand('Quick Fix...');
}

/** Opens the line of notices, unless it is open, and returns their list. */
export async function openNotices(panel) {
  const line = panel.getByRole('button', { name: /^\d+ notices?/ });
  if ((await line.getAttribute('aria-expanded')) === 'false') await line.click();
  return panel.getByRole('list', { name: 'Notices' });
}

/** While the Models view reloads, VS Code passes no item to a command, so a key that is pressed just then is lost. */
export const pressInModelsView = (key, opened) =>
  eventually(async () => {
    await opened.page().keyboard.press(key === 'Delete' && process.platform === 'darwin' ? 'Meta+Backspace' : key);
    await opened.waitFor({ timeout: 3000 });
    return true;
  });

/** `label` is Tree, Forest or Boosted. */
export const chooseModel = (panel, label) => panel.getByRole('combobox', { name: 'Model' }).selectOption({ label });

/** The numbers of the lines in view that the editor has lit up. */
export const litLines = (page) =>
  page.locator('.editor-instance .view-overlays > div').evaluateAll((lines) =>
    lines
      .filter((line) => line.querySelector('[class*="TextEditorDecorationType"]'))
      .map((line) => Math.round(line.offsetTop / line.offsetHeight) + 1)
      .sort((a, b) => a - b),
  );
