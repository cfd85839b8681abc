import assert from 'node:assert/strict';
import { pairChart } from '../../../../webview/tabs/data/pair-chart';
import { scatterChart } from '../../../../webview/tabs/data/scatter-chart';
import { renderChart, theme } from '../../../support/render-chart';
import { openSession, textSource, toCsv } from '../../../support/session';

const ODD = ['<img src=x>', 'a.b[0]', 'image', '__proto__', '"', '\\', '$(zap)'];
const escaped = (text) => `"${text.replaceAll('"', '""')}"`;
const rows = Array.from({ length: 84 }, (_, row) => [
  ((row * 13) % 50) / 4,
  escaped(ODD[row % 7]),
  `2024-03-${10 + (row % 19)}`,
  row % 5,
  'ab'[row % 2],
]);
const text = toCsv([...ODD.slice(0, 4).map(escaped), 'y'], rows);
const cloud = (plot, columns, settings = {}) =>
  openSession(textSource(text)).job('dataPoints', { experiment: { target: 'y', ...settings }, columns, plot });
const pointsOf = (chart) => chart.marks('symbol').filter(({ datum }) => 'row' in datum);

describe('the scatter of two columns', () => {
  it('tells test rows by shape, and shows odd names and labels as text', async () => {
    const chart = await renderChart(
      scatterChart(await cloud('scatter', ODD.slice(0, 2)), 'split', { theme, width: 420 }),
    );
    const count = (wanted) => chart.marks('symbol').filter(({ shape }) => shape === wanted).length;
    assert.deepEqual([count('circle'), count('triangle-up')], [63, 21]);
    assert.equal(new Set(chart.marks('symbol').map(({ shape, fill }) => shape + fill)).size, 2);
    assert.deepEqual(chart.texts('axis-title'), ODD.slice(0, 2));
    for (const label of ODD) assert.ok(chart.texts('axis-label').includes(label), label);
    for (const { datum } of chart.marks('symbol')) assert.equal(datum.line, datum.row + 2);
  });

  it('gives each class a shape as well as a colour, as the pair plot does', async () => {
    const frame = { theme, width: 420 };
    const scatter = scatterChart(await cloud('scatter', ODD.slice(0, 2)), 'target', frame);
    for (const spec of [scatter, pairChart(await cloud('pairs', ODD.slice(0, 2)), frame)]) {
      const looks = pointsOf(await renderChart(spec)).map(({ datum, shape }) => `${datum.row % 2} ${shape}`);
      assert.deepEqual(new Set(looks), new Set(['0 circle', '1 triangle-up']));
    }
  });

  it('draws dates, and does without test rows', async () => {
    const points = await cloud('scatter', ODD.slice(2, 4), { testSize: 0 });
    const chart = await renderChart(scatterChart(points, 'target', { theme, width: 900 }));
    assert.equal(chart.marks('symbol').length, 84);
    assert.ok(chart.texts('axis-label').some((label) => label.startsWith('Mar')));
  });
});

describe('the pair plot', () => {
  it('gives each class its own lane on the diagonal, marked with its shape', async () => {
    const chart = await renderChart(pairChart(await cloud('pairs', ODD.slice(0, 2)), { theme, width: 420 }));
    // Two columns leave room for cells of the largest size, 150 pixels.
    const laneAt = (y) => Math.floor(y / 75);
    for (const { y, y2, datum } of chart.marks('rect')) {
      assert.deepEqual([laneAt(y), laneAt(y2 - 0.01)], [datum.group, datum.group]);
    }
    const keys = chart.marks('symbol').filter(({ datum }) => !('row' in datum));
    assert.deepEqual(
      keys.slice(0, 2).map(({ shape, y }) => [shape, laneAt(y)]),
      [
        ['circle', 0],
        ['triangle-up', 1],
      ],
    );
  });

  for (const width of [420, 1160]) {
    it(`draws each training row in all twelve cells within ${width} pixels`, async () => {
      const chart = await renderChart(pairChart(await cloud('pairs', ODD.slice(0, 4)), { theme, width }));
      assert.equal(pointsOf(chart).length, 12 * 63);
      const counted = chart.marks('rect').reduce((total, { datum }) => total + datum.rows, 0);
      assert.equal(counted, 4 * 63);
      assert.deepEqual(chart.texts('axis-title').sort(), [...ODD.slice(0, 4), ...ODD.slice(0, 4)].sort());
      assert.ok(chart.width <= width, `${chart.width} pixels`);
    });
  }
});
