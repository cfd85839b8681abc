import assert from 'node:assert/strict';
import { eventually } from '../support/eventually';
import { toCsv } from '../support/session';
import { litLines, openNotices } from './actions';
import { useOwnEditor } from './editor';
import { diagramNodes, finished, openTab, scores, shows, TABS } from './reading';

// Three bands of size, of which the middle one differs. The id and the constant each bring a notice.
const ROWS = Array.from({ length: 120 }, (_, row) => {
  const size = (row * 7) % 12;
  return [row + 1, size, row % 5, 'same', size >= 3 && size <= 6 ? 'middle' : 'end'];
});
const linesWhere = (holds) => ROWS.flatMap(([, size], row) => (holds(size) ? [row + 2] : []));

describe('the panel on a laptop', () => {
  const editor = useOwnEditor(() => ({ 'bands.csv': toCsv(['id', 'size', 'noise', 'constant', 'kind'], ROWS) }));
  const button = (name) => editor.panel.getByRole('button', { name, exact: true });
  const inspector = () => editor.panel.getByRole('region', { name: 'Node', exact: true });
  const bar = () => editor.panel.getByRole('complementary', { name: 'Rows' });
  const box = (selector) => editor.panel.locator(selector).first().boundingBox();
  const bottomOf = ({ y, height }) => y + height;

  async function train(kind) {
    await editor.page.setViewportSize({ width: 1366, height: 680 });
    await editor.train('bands.csv', kind, 'kind');
    await shows(scores(editor.panel), /baseline/);
  }

  it('keeps half its height for the diagram, whatever is open', async () => {
    const { panel, page } = editor;
    await train('tree');
    await diagramNodes(panel, 3);
    await panel.getByRole('treeitem').first().click();
    await button('Force noise').click();
    await panel.getByRole('treeitem', { name: 'You forced this split' }).click();
    await shows(bar(), /120 rows at this node.*Line/);
    await shows(panel.getByRole('region', { name: 'Edits' }), /1 edit/);
    const { width, height } = await box('#root');
    assert.ok(width < 520 && height < 600, `a panel of ${width} x ${height}`);
    const keepsHalf = async () => {
      const diagram = await box('.diagram');
      assert.ok(diagram.height >= height / 2 - 0.5, `a diagram ${diagram.height} high`);
      assert.ok((await box('.inspector')).height >= 100);
      assert.equal(bottomOf(await box('.row-bar')), bottomOf(await box('#root')));
    };
    await keepsHalf();
    await (await openNotices(panel)).waitFor();
    await keepsHalf();
    await button('Settings').click();
    await panel.getByRole('region', { name: 'Settings' }).waitFor();
    await keepsHalf();
    await button('Settings').click();

    const divider = panel.getByRole('separator');
    const line = await divider.boundingBox();
    await page.mouse.move(line.x + line.width / 2, line.y);
    await page.mouse.down();
    await page.mouse.move(line.x + line.width / 2, line.y - 100, { steps: 4 });
    await page.mouse.up();
    await eventually(async () => Math.abs((await divider.boundingBox()).y - (line.y - 100)) < 3);
    await divider.press('ArrowDown');
    await eventually(async () => (await divider.boundingBox()).y > line.y - 90);
    await divider.press('Enter');
    await eventually(async () => (await divider.boundingBox()).y === line.y);
  });

  it('shows every tab in one row, and the main charts without scrolling', async () => {
    const { panel } = editor;
    await train('tree');
    assert.ok(await panel.getByRole('tablist').evaluate((tabs) => tabs.scrollWidth <= tabs.clientWidth));
    for (const tab of ['Regions', 'Depth', 'Evaluate', 'Explain']) {
      await openTab(panel, tab);
      await finished(panel, TABS[tab]);
      assert.ok(bottomOf(await box('.chart svg')) <= bottomOf(await box('#view')), tab);
    }
  });

  it('lights the rows of any node, and inspects each from the top', async () => {
    const { panel, page } = editor;
    await train('tree');
    await diagramNodes(panel, 3);
    const lights = (lines) =>
      eventually(async () => {
        const lit = await litLines(page);
        const inView = lines.filter((line) => line >= lit[0] && line <= lit.at(-1));
        return lit.length > 5 && String(lit) === String(inView);
      });
    // The root sets the five largest sizes apart.
    await panel.getByRole('treeitem', { name: 'predicts end' }).last().click();
    await shows(bar(), /^50 rows at this node/);
    await lights(linesWhere((size) => size > 6));
    await inspector().evaluate((pane) => (pane.scrollTop = 40));
    await panel.getByRole('treeitem', { name: 'splits on size' }).nth(1).click();
    await shows(bar(), /^70 rows at this node/);
    await lights(linesWhere((size) => size <= 6));
    assert.equal(await inspector().evaluate((pane) => pane.scrollTop), 0);
  });

  it("puts a node's rows out at the next tree, whose own nodes light up", async () => {
    const { panel, page } = editor;
    await train('forest');
    await diagramNodes(panel, 3);
    await panel.getByRole('treeitem').last().click();
    await shows(bar(), /at this node/);
    await button('Next tree').click();
    await shows(bar(), /^(?!.*at this node)/);
    await eventually(async () => (await litLines(page)).length === 0);
    await finished(panel, TABS.Tree);
    await panel.getByRole('treeitem').first().click();
    await shows(bar(), /^120 rows at this node/);
  });

  it('fills the window at a click, stays so when a node is clicked, and goes back', async () => {
    const { panel } = editor;
    await train('tree');
    await diagramNodes(panel, 3);
    const width = async () => (await box('#root')).width;
    const before = await width();
    await button('Fill the window').click();
    await eventually(async () => (await width()) > 1280);
    await panel.getByRole('treeitem').first().click();
    await shows(bar(), /120 rows at this node.*Why/);
    assert.equal(await panel.getByRole('separator').getAttribute('aria-orientation'), 'vertical');
    await button('Restore the layout').click();
    await eventually(async () => Math.abs((await width()) - before) <= 1);

    await editor.runCommand('View: Close Editors in Other Groups');
    await eventually(async () => (await width()) > before + 100);
    const explorer = editor.page.locator('.explorer-folders-view');
    await button('Fill the window').click();
    await explorer.waitFor({ state: 'hidden' });
    await button('Restore the layout').click();
    await explorer.waitFor();
  });
});
