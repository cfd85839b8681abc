import assert from 'node:assert/strict';
import { stringify } from 'csv-stringify/sync';
import { eventually } from '../support/eventually';
import { configure, openNotices, openQuickFixes } from './actions';
import { useOwnEditor } from './editor';
import { finished, scores, TABS } from './reading';

const WORDS = ['<img src=x>', 'a.b[0]', 'image', '__proto__', '"', '\\', '$(zap)', '[a](command:x)'];
const TARGET = '$(zap) [a](command:x) <img src=x>';
const MARKUP = 'img[src="x"], .codicon-zap, a[href^="command:x"], a[data-href^="command:x"], #chart-tooltip img';

/** Each word is a class, and names a column that tells that class from the rest. One cell holds a stray word. */
function trickyTable() {
  const rows = Array.from({ length: 320 }, (_, row) => [
    ...WORDS.map((_, field) => (row % 8 === field ? 50 : 0) + ((row * (field + 3)) % 11) + 0.5),
    WORDS[row % 8],
  ]);
  rows[100][0] = TARGET;
  return stringify([[...WORDS, TARGET], ...rows]);
}

/** As it looks: without the invisible character that keeps the editor from drawing icons and links. */
const visibleText = async (locator) => (await locator.allTextContents()).join(' ').replaceAll('\u2060', '');
const showsText = (locator, text) =>
  eventually(
    async () => (await visibleText(locator)).includes(text),
    () => `${locator} does not show ${text}`,
  );

describe("users' names and values", () => {
  const editor = useOwnEditor(() => ({
    'tricky.csv': trickyTable(),
    '.vscode/settings.json': '{}',
  }));
  const assertNoMarkup = async (root) => assert.equal(await root.locator(MARKUP).count(), 0);

  async function train(kind) {
    await editor.rightClick('tricky.csv', kind);
    const options = editor.quickInput.getByRole('option');
    for (const word of [...WORDS, TARGET]) await showsText(options, word);
    await assertNoMarkup(editor.quickInput);
    await options.filter({ hasText: '8 classes' }).click();
    await scores(editor.panel).waitFor();
  }

  /** The tooltips of a few marks of each kind in each chart. */
  async function tooltips() {
    const seen = [];
    for (const group of await editor.panel.locator('.chart .role-mark').all()) {
      const shown = await group.evaluate((marks) => {
        const texts = [];
        for (const mark of [...marks.children].slice(0, 64)) {
          for (const type of ['pointerover', 'pointermove'])
            mark.dispatchEvent(new PointerEvent(type, { bubbles: true }));
          const tooltip = document.getElementById('chart-tooltip');
          texts.push(tooltip?.querySelector('img, a') ? null : (tooltip?.textContent ?? ''));
        }
        return texts;
      });
      assert.ok(!shown.includes(null), 'a tooltip holds an image or a link');
      seen.push(...shown);
    }
    return seen.join(' ');
  }

  for (const kind of ['tree', 'forest']) {
    it(`stay text in every tab of a ${kind}`, async () => {
      const { panel } = editor;
      await train(kind);
      let [inTabs, inTooltips] = ['', ''];
      for (const tab of await panel.getByRole('tablist', { name: 'Views of the model' }).getByRole('tab').all()) {
        await tab.click();
        await finished(panel, `#view ${TABS[await tab.innerText()]}`);
        const text = await visibleText(panel.locator('#view'));
        assert.doesNotMatch(text, /\[object |undefined|&lt;|&quot;/, await tab.innerText());
        assert.deepEqual(await panel.getByRole('alert').allInnerTexts(), [], await tab.innerText());
        inTabs += text;
        inTooltips += await tooltips();
        await assertNoMarkup(panel);
      }
      await panel.getByRole('button', { name: 'Settings' }).click();
      for (const word of WORDS) {
        assert.ok(inTabs.includes(word), `no tab shows ${word}`);
        assert.ok(inTooltips.includes(word), `no tooltip shows ${word}`);
        await showsText(panel.locator('header'), word);
      }
      await assertNoMarkup(panel);
    });
  }

  it("stay text in the panel's title, diagnostics and the titles of quick fixes", async () => {
    const { page, panel } = editor;
    await train('tree');
    await train('forest');
    await showsText(page.locator('.tabs-container .tab'), `Coppice: ${TARGET}`);
    await openNotices(editor.panel);
    await panel.getByRole('button', { name: /Show line 102/ }).click();
    await showsText(page.locator('[id="status.editor.selection"]'), 'Ln 102');
    await openQuickFixes(editor);
    await showsText(page.locator('.action-widget'), `(forest for "${TARGET}")`);
    await assertNoMarkup(page);
    await page.keyboard.press('Escape');
    await editor.runCommand('Show or Focus Hover');
    await showsText(page.locator('.monaco-hover'), TARGET);
    await assertNoMarkup(page);
    await editor.runCommand('View: Toggle Problems');
    await showsText(page.locator('.markers-panel'), TARGET);
    await assertNoMarkup(page);
    await editor.runCommand('View: Toggle Panel Visibility');
  });

  it('stay text in a notification', async () => {
    await editor.openFile('tricky.csv');
    await configure(editor, { 'coppice.defaults.seed': TARGET });
    await editor.rightClick('tricky.csv', 'tree');
    await showsText(editor.notifications, TARGET);
    await assertNoMarkup(editor.page);
  });
});
