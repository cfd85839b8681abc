import assert from 'node:assert/strict';
import fc from 'fast-check';
import { evaluateClasses } from '../../../../src/core/evaluate/evaluation';
import { confusionChart } from '../../../../webview/tabs/evaluate/confusion-chart';
import { importanceBars } from '../../../../webview/tabs/explain/importance-bars';
import { sameStop, stopAfter } from '../../../../webview/shared/charts/stops';
import { renderChart, theme } from '../../../support/render-chart';
import { scoredOf } from '../../../support/scored';

const frame = { theme, width: 420 };
const dot = (heading, x, y, backdrop = false) => ({
  x,
  y,
  width: 4,
  height: 4,
  backdrop,
  tooltip: { heading, lines: [] },
});

/** The stops that the keys lead to, one after another. */
function walk(stops, keys) {
  let at = null;
  return keys.split(',').map((key) => (at = stopAfter(stops, at, key.replace('Shift+', ''), key.startsWith('Shift'))));
}
const headings = (stops, keys) =>
  walk(stops, keys)
    .map(({ tooltip }) => tooltip.heading)
    .join('');

describe("a chart's cursor", () => {
  it('walks the cells of a confusion matrix as a grid, and stays at its edges', async () => {
    const y = [0, 1, 2];
    const predictions = y.map((actual) => y.map((index) => +(index === actual)));
    const evaluation = evaluateClasses(scoredOf({ classes: ['a', 'b', 'c'], name: 'kind', y, predictions }));
    const stops = (await renderChart(confusionChart(evaluation, evaluation.confusion, frame))).stops();
    assert.equal(stops.length, 9);
    const cells = walk(stops, 'ArrowUp,ArrowUp,ArrowRight,ArrowDown,ArrowRight,ArrowRight,End,ArrowLeft,Home');
    assert.equal(cells.map(({ datum }) => `${datum.actual}${datum.predicted}`).join(' '), '00 00 01 11 12 12 22 21 00');
  });

  it('takes bars in their order, however their lengths differ', async () => {
    const columns = [9, 0.1, 8, -3].map((mean, index) => ({ name: 'abcd'[index], mean, error: 0 }));
    const stops = (await renderChart(importanceBars(columns, { title: 'Loss', factor: 1, unit: '' }, frame))).stops();
    assert.equal(headings(stops, 'Home,ArrowDown,ArrowDown,ArrowDown,ArrowUp'), 'abcdc');
  });

  it('leaps with Shift, and changes layer only on Space', () => {
    const stops = [dot('a', 0, 0), dot('b', 10, 0), dot('c', 50, 0), dot('X', 5, 0, true), dot('Y', 45, 0, true)];
    assert.equal(headings(stops, 'Home,ArrowRight,Home,Shift+ArrowRight, ,ArrowLeft,End'), 'abacYXc');
  });

  it('reaches every mark with Page Down or Page Up, even where marks coincide', () => {
    const place = fc.tuple(fc.nat(2), fc.nat(2), fc.boolean());
    fc.assert(
      fc.property(fc.array(place, { minLength: 1 }), fc.constantFrom('PageDown', 'PageUp'), (places, key) => {
        const stops = places.map((where) => dot('', ...where));
        assert.equal(new Set(walk(stops, stops.map(() => key).join())).size, stops.length);
      }),
      { seed: 1 },
    );
  });

  it('leaves other keys, and the keys of an empty chart, to the page', () => {
    assert.equal(stopAfter([dot('a', 0, 0)], null, 'Tab'), undefined);
    assert.equal(stopAfter([], null, 'ArrowDown'), undefined);
  });

  it('follows its mark through a redraw, or else takes the nearest', () => {
    const stops = [dot('a', 0, 0), dot('b', 90, 0)];
    assert.equal(sameStop(stops, dot('b', 0, 0)), stops[1]);
    assert.equal(sameStop(stops, dot('gone', 10, 0)), stops[0]);
  });
});
