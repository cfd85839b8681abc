import { useEditor } from './editor';
import { openTab, shows } from './reading';

// The price is 60 for each size and 20 for a red one, over every pair equally often; the shelf adds nothing.
const rows = Array.from({ length: 240 }, (_, row) => {
  const [size, isRed, shelf] = [row % 6, Math.floor(row / 6) % 2, Math.floor(row / 12) % 5];
  return [size, isRed ? 'red' : 'blue', `s${shelf}`, 0.5 + 60 * size + 20 * isRed].join(',');
});

describe('the Explain tab', () => {
  const editor = useEditor(() => ({ 'prices.csv': ['size,colour,shelf,price', ...rows].join('\n') }));
  const section = (name) => editor.panel.getByRole('region', { name });
  const chartText = (name) => section(name).getByRole('figure');

  async function open() {
    await editor.train('prices.csv', 'tree', 'price');
    await openTab(editor.panel, 'Explain');
    await shows(chartText('Which columns matter'), /size colour shelf/);
  }

  it('ranks the columns both ways, retrains on the top two and the top one, and goes back', async () => {
    await open();
    const importance = section('Which columns matter');
    await shows(importance, /shuffled in the 60 test rows/);
    await importance.getByRole('radio', { name: 'Impurity' }).check();
    await shows(importance, /This is biased/);

    await importance.getByRole('button', { name: 'Retrain on the top 2 columns' }).click();
    await shows(importance, /Kept "size" and "colour"/);
    await shows(chartText('Which columns matter'), /size colour(?! shelf)/);
    await importance.getByRole('button', { name: 'Retrain on the top column' }).click();
    await importance.getByRole('button', { name: 'Go back to 2 columns' }).click();
    await importance.getByRole('button', { name: 'Go back to 3 columns' }).click();
    await shows(chartText('Which columns matter'), /size colour shelf/);
  });

  it('explains the row under the cursor, and then a clicked dot', async () => {
    const { page } = editor;
    await open();
    await page.locator('.editor-instance .view-line').getByText('5,red,s0,320.5').click();
    await shows(section("One row's reasons"), /Line 13, .* predicted price ≈ 320\.5, actually 320\.5\./);
    await shows(chartText("One row's reasons"), /size = 5 colour = red/);

    await shows(section('SHAP values'), /From all 180 training rows\./);
    await section('SHAP values').locator('.mark-symbol path').last().click({ force: true });
    await shows(section("One row's reasons"), /Line (?!13,)\d+, a training row/);
  });
});
