import assert from 'node:assert/strict';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { forestOf, noise } from '../support/noise';
import { useOwnEditor } from './editor';
import { openTab, scores, shows } from './reading';

describe('a panel under strain', () => {
  const editor = useOwnEditor(() => ({
    'dragged.csv': noise(400),
    'kept.csv': noise(100),
    'growing.csv': noise(20),
    'growing.coppice.json': JSON.stringify({ data: 'growing.csv', ...forestOf(5000) }),
  }));
  const press = (name) => editor.panel.getByRole('button', { name, exact: true }).click();

  it('ends at the last of 200 moves of the slider, and never shows another depth as current', async () => {
    const { panel } = editor;
    await editor.train('dragged.csv', 'tree', 'y');
    await scores(panel).waitFor();
    const wrong = await panel.getByRole('slider', { name: 'Depth' }).evaluate(async (slider) => {
      const wrong = [];
      for (let move = 1; move <= 200; move++) {
        const depth = move === 200 ? 1 : 2 + (move % 6);
        slider.value = depth;
        slider.dispatchEvent(new Event('input', { bubbles: true }));
        await new Promise(requestAnimationFrame);
        const leaves = /(\d+) leaves/.exec(document.querySelector('[aria-busy=false] .facts li:last-child')?.innerText);
        if (leaves && (leaves[1] <= depth || leaves[1] > 2 ** depth)) wrong.push(`${leaves[0]} at depth ${depth}`);
      }
      return wrong;
    });
    assert.deepEqual(wrong, []);
    await shows(scores(panel), / 2 leaves/);
    await panel.locator('[aria-busy=true], progress').first().waitFor({ state: 'detached' });
    assert.equal(await panel.getByRole('alert').count(), 0);
  });

  it('stops all work on Cancel after the file has changed, and has one message once it is gone', async () => {
    const { panel, workspace } = editor;
    const path = join(workspace, 'growing.csv');
    await editor.openFile('growing.coppice.json');
    await editor.runCommand('Coppice: Run Experiment');
    await shows(scores(panel), /5,000 trees/);

    writeFileSync(path, noise(8000));
    await shows(panel.getByRole('banner'), /Growing trees/);
    await panel.getByRole('banner').getByRole('button', { name: 'Cancel' }).click();
    await shows(panel.getByRole('banner'), /Cancelled/);
    assert.equal(await panel.locator('progress').count(), 0);
    assert.equal(await panel.locator('[aria-busy=false] .scores').count(), 0);

    rmSync(path);
    await shows(panel.getByRole('banner'), /no longer there/);
    await openTab(panel, 'Evaluate');
    await panel.locator('progress').first().waitFor({ state: 'detached' });
    await shows(panel.getByRole('alert'), /^The file "growing.csv" is no longer there; [^.]+\. Try again$/);
    assert.equal(await scores(panel).count(), 0);
  });

  it('keeps its tab, settings and tuning results while hidden and through a reload', async () => {
    const { panel, page } = editor;
    const results = panel.getByRole('region', { name: 'Results' });
    await editor.train('kept.csv', 'tree', 'y');
    await scores(panel).waitFor();
    await openTab(panel, 'Tune');
    await press('Start tuning');
    await press('Use the best');
    const [found] = await shows(results, /^Results \d+ candidates scored.*In use.*test rows.*/);
    const [scored] = await shows(scores(panel), /.+/);
    const isAsItWas = async () => {
      assert.equal((await shows(scores(panel), /.+/))[0], scored);
      await shows(panel.getByRole('tab', { selected: true }), /^Tune$/);
      assert.equal((await shows(results, /.*In use.*test rows.*/))[0], found);
      assert.equal(await panel.locator('[aria-busy=true]').count(), 0);
    };

    await editor.runCommand('File: New Untitled Text File');
    await page.locator('iframe.webview:visible').waitFor({ state: 'detached' });
    await page.getByRole('tab', { name: 'Coppice: y' }).click();
    await isAsItWas();
    await Promise.all([page.waitForEvent('load'), editor.runCommand('Developer: Reload Window')]);
    await isAsItWas();
  });
});
