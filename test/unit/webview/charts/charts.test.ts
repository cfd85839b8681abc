import assert from 'node:assert/strict';
import { evaluateClasses, evaluateRegression } from '../../../../src/core/evaluate/evaluation';
import { confusionChart } from '../../../../webview/tabs/evaluate/confusion-chart';
import { depthChart } from '../../../../webview/tabs/depth/depth-chart';
import { predictedChart, residualChart } from '../../../../webview/tabs/evaluate/residual-charts';
import { rocChart, weakestCurve } from '../../../../webview/tabs/evaluate/roc-chart';
import { shortened } from '../../../../webview/shared/charts/spec';
import { tooltipHtml } from '../../../../webview/shared/charts/tooltip';
import { renderChart, theme } from '../../../support/render-chart';
import { assertClose, scoredOf } from '../../../support/scored';

const ODD_NAMES = ['<img src=x>', 'a.b[0]', 'image', '__proto__', '"', '\\', '$(zap)', "'+datum+'"];
const narrow = { theme, width: 420 };
const wide = { theme, width: 1160 };

/** Each class has three rows: two predicted correctly, and one taken for the next class. */
function evaluationOf(classes, name = 'kind') {
  const y = classes.flatMap((_, actual) => [actual, actual, actual]);
  const predicted = y.map((actual, row) => (row % 3 === 0 ? (actual + 1) % classes.length : actual));
  const predictions = predicted.map((chosen) => classes.map((_, index) => +(index === chosen)));
  return evaluateClasses(scoredOf({ classes, name, y, predictions }));
}

const longNames = (count) => Array.from({ length: count }, (_, index) => `${'A very long name '.repeat(6)}${index}`);
const roc = (evaluation, frame) => renderChart(rocChart(evaluation, weakestCurve(evaluation), frame));
const confusion = (evaluation, frame) => renderChart(confusionChart(evaluation, evaluation.confusion, frame));

describe('the ROC chart', () => {
  it('names each class, as plain text, and gives it its own dashes', async () => {
    const chart = await roc(evaluationOf(ODD_NAMES), narrow);
    // Found 2 of 3, wrongly picked 1 of 21: (1 + 2/3 - 1/21) / 2.
    assert.deepEqual(
      chart.texts('legend-label'),
      ODD_NAMES.map((name) => `${name} (AUC 0.810)`),
    );
    assert.deepEqual([...new Set(chart.tooltips.map(({ heading }) => heading))], ODD_NAMES);
    assert.equal(new Set(chart.scale('strokeDash').range().map(String)).size, ODD_NAMES.length);
  });

  for (const [count, named] of [
    [2, 1],
    [3, 3],
    [26, 1],
  ]) {
    it(`fits its frame with ${count} long names, and names ${named}`, async () => {
      const chart = await roc(evaluationOf(longNames(count)), narrow);
      assert.ok(chart.width <= narrow.width);
      assert.ok(chart.scale('x')(1) > 0.7 * narrow.width);
      assert.equal(chart.texts('legend-label').length, named);
      assert.equal(chart.texts('axis-title').length, 2);
    });
  }
});

describe('the confusion chart', () => {
  it('puts actual classes down and predicted ones across', async () => {
    const chart = await confusion(evaluationOf(['a', 'b', 'c']), narrow);
    const counts = chart.marks('text').filter(({ text }) => !text.endsWith('%'));
    const reading = counts.sort((a, b) => a.y - b.y || a.x - b.x).map(({ text }) => text);
    assert.equal(reading.join(''), '210' + '021' + '102');
  });

  it('shows odd names as plain text', async () => {
    for (const name of ODD_NAMES) {
      const chart = await confusion(evaluationOf(ODD_NAMES, name), wide);
      assert.deepEqual(chart.texts('axis-label'), [...ODD_NAMES, ...ODD_NAMES]);
      assert.deepEqual(chart.texts('axis-title'), [`Predicted ${name}`, `Actual ${name}`]);
      assert.ok(chart.tooltips.some(({ lines }) => lines[0][1] === name));
    }
  });

  it('fits 26 classes into a narrow panel', async () => {
    const chart = await confusion(evaluationOf([...'ABCDEFGHIJKLMNOPQRSTUVWXYZ']), narrow);
    assert.ok(chart.width <= narrow.width, `${chart.width} pixels`);
    assert.equal(chart.marks('text').length, 2 * 26);
  });

  it('keeps long names apart by their ends', async () => {
    const chart = await confusion(evaluationOf(longNames(26)), narrow);
    assert.equal(new Set(chart.texts('axis-label')).size, 26);
  });
});

describe('the regression charts', () => {
  const regression = (y, predictions, name) =>
    evaluateRegression(scoredOf({ y, predictions, name }), Uint32Array.from(y.keys()), 0);

  it('title their axes with odd names as plain text', async () => {
    for (const name of ODD_NAMES) {
      const chart = await renderChart(predictedChart(regression([1, 2], [2, 4], name), narrow));
      assert.deepEqual(chart.texts('axis-title'), [`Actual ${name}`, `Predicted ${name}`]);
    }
  });

  it('draw a row that is predicted too low under the diagonal, and above the line of no residual', async () => {
    const evaluation = regression([9, 1], [4, 2]);
    const [predicted, residual] = await Promise.all(
      [predictedChart, residualChart].map((draw) => renderChart(draw(evaluation, narrow))),
    );
    assertClose(predicted.marks('symbol')[0].x, predicted.scale('x')(9));
    assertClose(predicted.marks('symbol')[0].y, predicted.scale('y')(4));
    assertClose(residual.marks('symbol')[0].y, residual.scale('y')(5));
    assertClose(residual.marks('line')[0].y, residual.scale('y')(0));
  });

  it('draw a single exact prediction inside the plot', async () => {
    for (const draw of [predictedChart, residualChart]) {
      const chart = await renderChart(draw(regression([0], [0]), narrow));
      const [low, high] = chart.scale('y').domain();
      assert.ok(low < 0 && high > 0);
    }
  });
});

describe('the depth chart', () => {
  const scores = (depth, rest) => ({
    depth,
    train: 0.7 + depth / 100,
    test: 0.7,
    outOfBag: null,
    cv: 0.75,
    cvError: 0.01,
    ...rest,
  });
  const sweepOf = (depths, rest) => ({ metric: 'accuracy', depths, best: 2, basis: 'cv', overfitsFrom: 4, ...rest });

  it('marks the recommended depth, the start of overfitting and the current depth', async () => {
    const chart = await renderChart(depthChart(sweepOf([1, 2, 3, 4, 5].map((depth) => scores(depth))), 3, narrow));
    const x = chart.scale('x');
    assert.deepEqual(chart.texts('mark'), ['Overfits from 4', 'Recommended: 2']);
    assert.deepEqual(
      chart.marks('rule').map((rule) => rule.x),
      [x(4), x(2)],
    );
    assert.deepEqual(
      chart.marks('symbol').map((dot) => dot.x),
      [x(3), x(3), x(3)],
    );
    assert.deepEqual(chart.texts('legend-label'), ['Training', 'Cross-validated', 'Test']);
    assert.deepEqual(chart.tooltips[1], {
      heading: 'Depth 2 (recommended)',
      lines: [
        ['Training', '72.0%'],
        ['Cross-validated', '75.0% ± 1.0%'],
        ['Test', '70.0%'],
      ],
    });
  });

  it("keeps each line out of the other's caption, wherever they are", async () => {
    const depths = Array.from({ length: 20 }, (_, index) => scores(index + 1));
    for (const [best, overfitsFrom] of [
      [1, 2],
      [2, 20],
      [12, 16],
      [15, 16],
      [19, 20],
    ]) {
      const chart = await renderChart(depthChart(sweepOf(depths, { best, overfitsFrom }), 1, narrow));
      const rules = chart.marks('rule');
      for (const { bounds } of chart.marks('text')) {
        assert.ok(bounds.x1 >= 0 && !rules.some(({ x, y }) => x > bounds.x1 && x < bounds.x2 && y < bounds.y2));
      }
    }
  });

  it('labels its axis plainly when every score is perfect', async () => {
    const perfect = scores(1, { train: 1, test: 1, cv: 1, cvError: 0 });
    const chart = await renderChart(depthChart(sweepOf([perfect], { best: 1, overfitsFrom: null }), 1, narrow));
    assert.deepEqual(chart.texts('axis-label'), ['1', '96%', '97%', '98%', '99%', '100%']);
  });

  it('gives every part of the plot to the nearest depth', async () => {
    const chart = await renderChart(depthChart(sweepOf([1, 2, 4, 8].map((depth) => scores(depth))), 2, wide));
    const strips = chart.marks('rect').filter(({ tooltip }) => tooltip);
    const spans = strips.map(({ datum }) => [datum.from, datum.depth, datum.to]);
    assert.deepEqual(spans, [
      [0.5, 1, 1.5],
      [1.5, 2, 3],
      [3, 4, 6],
      [6, 8, 8.5],
    ]);
  });

  it('draws only the scores that have arrived, even for a single depth', async () => {
    const first = scores(1, { cv: null, cvError: null, test: null, outOfBag: 2.5 });
    const chart = await renderChart(
      depthChart(sweepOf([first], { metric: 'rmse', best: null, overfitsFrom: null }), 1, narrow),
    );
    assert.deepEqual(chart.texts('legend-label'), ['Training', 'Out-of-bag']);
    assert.deepEqual(chart.texts('axis-title'), ['Maximum depth', 'RMSE (lower is better)']);
  });
});

describe("a chart's text", () => {
  it('is escaped everywhere in a tooltip', () => {
    const html = tooltipHtml({ heading: '<a>', lines: [['<b>', '<c>']] }, (text) => text.replace('<', '&lt;'));
    assert.deepEqual(html.match(/(<|&lt;)[abc]>/g), ['&lt;a>', '&lt;b>', '&lt;c>']);
  });

  it('is shortened to one line of whole characters', () => {
    assert.equal(shortened('two\nlines', 200), 'two lines');
    assert.equal(shortened('🌳'.repeat(20), 47), '🌳🌳🌳🌳…🌳🌳');
  });
});
