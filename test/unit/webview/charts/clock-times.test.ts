import assert from 'node:assert/strict';
import { formatFigure } from '../../../../src/core/numbers';
import { notationOf } from '../../../../src/core/table/notation';
import { chartSvg } from '../../../../webview/report/chart-svg';
import { notationAxis } from '../../../../webview/shared/charts/notation-axis';
import { coppice, scratchFile } from '../../cli/run-cli';

describe('clock times', () => {
  it('are as fine as their column, also below zero', () => {
    const column = (...values) => notationOf({ name: 'at', format: { clock: true }, values });
    const [minutes, seconds] = [column(14.5, NaN, 9 + 7 / 60), column(14.5, 9 + 7 / 3600)];
    assert.equal(formatFigure(minutes, 14.509), '14:31');
    assert.equal(formatFigure(seconds, 14.509), '14:30:32');
    assert.equal(formatFigure(minutes, 9.999), '10:00');
    assert.equal(formatFigure(minutes, -0.25), '-0:15');
    assert.equal(formatFigure(notationOf({ name: 'at', values: [14.5] }), 14.5), '14.5');
  });

  it('label an axis', async () => {
    const axis = { values: [-0.5, 9.05, 14.5, 14.51], labelOverlap: false, ...notationAxis({ notation: 'minute' }) };
    const svg = await chartSvg({
      data: { values: [{ at: -1 }, { at: 15 }] },
      mark: 'point',
      encoding: { x: { field: 'at', type: 'quantitative', axis } },
    });
    assert.deepEqual(svg.match(/(?<=>)-?\d+:[\d:]+(?=<)/g), ['-0:30', '9:03', '14:30', '14:30:36']);
  });

  it('are what a model of times predicts', () => {
    // Each shift's times lie evenly around 8:30 or 14:30.
    const rows = Array.from({ length: 42 }, (_, i) => `${i % 2 ? 'late,14' : 'early,8'}:${20 + (i >> 1)}`);
    const data = scratchFile('shifts.csv', ['shift,start', ...rows].join('\n'));
    const model = data.replace(/csv$/, 'coppice');
    const { stdout } = coppice('train', data, '--target', 'start', '--test-size', '0', '--out', model);
    assert.match(stdout, /start ≈ 14:30/);
    const predicted = coppice('predict', model, scratchFile('new-shifts.csv', 'shift,note\nearly,a\nlate,b\n')).stdout;
    assert.match(predicted, /^early,a,8:30,8:\d\d,8:\d\d\nlate,b,14:30,14:\d\d,14:\d\d$/m);
  });
});
