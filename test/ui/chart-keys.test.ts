import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { eventually } from '../support/eventually';
import { useEditor } from './editor';
import { openTab, scores, shows } from './reading';

const MARKUP = '<img src=x>';
const rows = Array.from({ length: 80 }, (_, row) => (row % 4 === 0 ? `${100 + row},${MARKUP}` : `${row / 2},plain`));

describe('charts by keyboard', () => {
  const editor = useEditor(() => ({
    'penguins.csv': readFileSync('media/sample/penguins.csv'),
    'sizes.csv': ['size,kind', ...rows].join('\n'),
  }));
  const tooltip = () => editor.panel.locator('#chart-tooltip.visible');
  const cursor = () => editor.panel.locator('.chart-cursor');
  const spoken = () => editor.panel.locator('.explorable:focus-within [aria-live]');
  const rowBar = () => editor.panel.getByRole('complementary', { name: 'Rows' });

  async function press(...keys) {
    for (const key of keys) await editor.page.keyboard.press(key);
  }

  async function focusChart(name, drawn = 'svg') {
    const chart = editor.panel.getByRole('application', { name }).first();
    await chart.locator(drawn).waitFor();
    await chart.focus();
    return chart;
  }

  it("reads a cell aloud as text, shows the cell's rows, and is one tab stop", async () => {
    await editor.train('sizes.csv', 'tree', 'kind');
    await openTab(editor.panel, 'Evaluate');
    const chart = await focusChart('Confusion matrix');
    await press('ArrowRight');
    await shows(tooltip(), /^Correct Actual <img src=x> Predicted <img src=x> Rows 5 of 5/);
    await shows(spoken(), /^Correct; Actual: <img src=x>; .* 1 of 4$/);
    assert.equal(await editor.panel.locator('img').count(), 0);

    await press('ArrowRight', 'ArrowDown', 'Enter');
    await shows(rowBar(), /^15 test rows/);
    await shows(spoken(), /Actual: plain; Predicted: plain/);
    const [ring, cell] = await Promise.all(
      [cursor(), chart.getByLabel(/^Correct; Actual: plain/)].map((part) => part.boundingBox()),
    );
    for (const side of ['x', 'y', 'width', 'height']) assert.ok(Math.abs(ring[side] - cell[side]) <= 1.5, side);

    await press('Escape');
    await tooltip().waitFor({ state: 'detached' });
    assert.equal(await cursor().count(), 0);
    await press('ArrowDown', 'Tab');
    await cursor().waitFor({ state: 'detached' });

    await openTab(editor.panel, 'Data');
    await focusChart('Histogram of kind', '.data-bars');
    await press('End');
    await shows(tooltip(), /^plain \(45 rows\)/);
  });

  it('sets the depth, and keeps its place when the chart is redrawn', async () => {
    await editor.train('penguins.csv', 'tree', 'Species');
    await openTab(editor.panel, 'Depth');
    await editor.panel.getByRole('figure').getByText('Recommended').waitFor();
    await focusChart('against depth');
    await press('Home', 'Enter');
    await shows(scores(editor.panel), / 2 leaves/);
    await press('ArrowRight', 'Enter');
    await shows(scores(editor.panel), / 4 leaves/);
    await shows(tooltip(), /^Depth 2/);
  });

  it('reaches points and the regions behind them, and cuts a node', async () => {
    const { panel } = editor;
    await editor.train('penguins.csv', 'tree', 'Species');
    await openTab(panel, 'Regions');
    await focusChart('Decision regions');
    await press('Home', 'Shift+ArrowRight', 'Enter');
    const [, line] = await shows(tooltip(), /^Line (\d+)/);
    await shows(rowBar(), new RegExp(`line ${line}\\b`, 'i'));
    await press('Space');
    await shows(tooltip(), /^Predicted by this leaf/);

    await openTab(panel, 'Tree');
    await panel.getByRole('tree').press('Enter');
    await focusChart('against each threshold');
    await press('Home', 'Shift+ArrowRight');
    const [, threshold] = await shows(tooltip(), /^Cut at ([\d.]+)/);
    await press('Enter');
    await eventually(async () => (await panel.getByRole('tree').textContent()).includes(`> ${threshold}`));
  });

  it("shows the scores' hints when Tab reaches them, until the next key", async () => {
    await editor.closeEditors();
    await editor.train('sizes.csv', 'tree', 'kind');
    await scores(editor.panel).focus();
    await press('Shift+Tab', 'Tab');
    const hint = editor.panel.locator('.focus-hint');
    await shows(hint, /test 100\.0%: On 20 rows that the model never saw\./);
    await press('Escape');
    await hint.waitFor({ state: 'hidden' });
  });
});
