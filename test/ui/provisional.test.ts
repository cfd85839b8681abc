import assert from 'node:assert/strict';
import { forestOf, noise } from '../support/noise';
import { useEditor } from './editor';
import { finished, scores, shows } from './reading';

describe('a model that is still growing', () => {
  const editor = useEditor(() => ({
    'endless.csv': noise(8000),
    'endless.coppice.json': JSON.stringify({ data: 'endless.csv', ...forestOf(5000) }),
  }));

  it('shows provisional scores and splits, which go on Cancel and give way to the finished ones', async () => {
    const { panel } = editor;
    const provisional = panel.getByRole('group', { name: 'Provisional scores' });
    const button = (name) => panel.getByRole('button', { name, exact: true });
    await editor.openFile('endless.coppice.json');
    await editor.runCommand('Coppice: Run Experiment');
    await shows(provisional, /training … out-of-bag … test [\d,.]+ baseline .* Provisional [\d,]+ trees? so far/);
    await shows(panel.getByRole('tabpanel'), /What was learned so far.*On 2,000 test rows.*The splits of tree/);
    assert.ok(await button('More actions').isDisabled());

    await button('Cancel').click();
    await shows(panel.getByRole('status'), /Cancelled/);
    assert.equal(await panel.locator('.scores, .overview').count(), 0);

    await button('Settings').click();
    const setTrees = async (count) => {
      await panel.getByLabel('Trees', { exact: true }).fill(count);
      await editor.page.keyboard.press('Enter');
    };
    await setTrees('7');
    await shows(scores(panel), /training [\d,.]+ .* 7 trees, /);
    await finished(panel, '.overview');

    await setTrees('4999');
    await shows(provisional, /so far/);
    await button('Cancel').click();
    await shows(panel.locator('.stale .scores'), / 7 trees, /);
    await shows(panel.getByRole('tabpanel'), /^What was learned (?!so far).*averages 7 trees/);
  });
});
