import { writeFileSync } from 'node:fs';
import { join } from 'node:path';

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
