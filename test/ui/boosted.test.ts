import { chooseModel } from './actions';
import { useEditor } from './editor';
import { finished, openTab, scores, shows } from './reading';

const rows = Array.from({ length: 150 }, (_, row) => {
  const [width, height] = [(row * 37) % 50, (row * 11) % 23];
  return [width, height, ['low', 'middle', 'high'][Math.floor((width + ((row * 7) % 10)) / 20)]].join(',');
});

describe('boosted trees', () => {
  const editor = useEditor(() => ({ 'boxes.csv': ['width,height,grade', ...rows].join('\n') }));

  it('go by rounds in the header, the chart and the diagram', async () => {
    const { panel } = editor;
    await editor.train('boxes.csv', 'boosted', 'grade');
    const [, stop] = await shows(scores(panel), /([\d,]+) rounds, up to \d+ leaves/);
    await openTab(panel, 'Rounds');
    await finished(panel, '.chart svg');
    await panel.getByRole('slider', { name: 'Rounds' }).fill('3');
    await shows(scores(panel), /\b3 rounds/);
    await shows(panel.locator('.depth-verdict'), new RegExp(`Use ${stop} rounds`));

    await openTab(panel, 'Tree');
    await panel.getByRole('button', { name: 'Previous round' }).click();
    await panel.locator('.tree-head').getByLabel('Class').selectOption({ label: 'middle' });
    await shows(panel.locator('.tree-head'), /of 3 .*adds to the score of middle/);
    await finished(panel, '[role=treeitem]');
    await panel.getByRole('treeitem').first().click();
    await shows(panel.getByRole('region', { name: 'Node' }), /The leaves below add [-−+]?\d/);

    await chooseModel(panel, 'Forest');
    await shows(scores(panel), /300 trees/);
  });
});
