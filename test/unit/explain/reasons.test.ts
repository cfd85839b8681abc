import assert from 'node:assert/strict';
import fc from 'fast-check';
import { Cancelled } from '../../../src/core/errors';
import { cancel, newCancelFlag } from '../../../src/core/parallel';
import { beeswarmChart, shapSizeChart, swarmOffsets } from '../../../webview/tabs/explain/shap-charts';
import { waterfallChart } from '../../../webview/tabs/explain/waterfall-chart';
import { randomStream } from '../../support/random-table';
import { renderChart, theme } from '../../support/render-chart';
import { openSession, textSource, toCsv } from '../../support/session';

const near = (actual, expected) => assert.ok(Math.abs(actual - expected) < 1e-9, `${actual} is not ${expected}`);
const frame = { theme, width: 420 };

/** Every pair of a and b equally often, so the SHAP value of a term of a sum is its distance from its mean. */
const grid = (target, header = ['a', 'b', 'y']) =>
  openSession(
    textSource(
      toCsv(
        header,
        Array.from({ length: 40 }, (_, row) => [row & 1, row & 2 ? 'on' : 'off', target(row & 1, (row >> 1) & 1)]),
      ),
    ),
  );
const whole = { target: 'y', testSize: 0, maxDepth: 'none' };
const sum = { ...whole, task: 'regression' };

function noisy(rowCount, width) {
  const random = randomStream(4);
  const rows = Array.from({ length: rowCount }, () => Array.from({ length: width }, random));
  const names = Array.from({ length: width }, (_, index) => `x${index}`);
  const cells = rows.map((row) => [
    ...row.map((x) => (random() < 0.1 ? '' : x)),
    'pqr'[Math.floor(1.5 * (row[0] + row[1]))],
  ]);
  return openSession(textSource(toCsv([...names, 'y'], cells)));
}
const forest = { target: 'y', model: 'forest', trees: 5 };

describe("a row's reasons", () => {
  it('are the terms of a sum, with their cells', async () => {
    const result = await grid((a, b) => 6 * a + 2 * b).job('reasons', { experiment: sum, row: 1 });
    const { baseline, prediction, actual, line, rowSet, contributions } = result;
    assert.deepEqual([baseline, prediction, actual, line, rowSet], [4, 6, 6, 3, 'train']);
    assert.deepEqual(
      contributions.map(({ name, text, value }) => `${name} ${text} ${value.toFixed(6)}`),
      ['a 1 3.000000', 'b off -1.000000'],
    );
    const chart = await renderChart(waterfallChart(result, frame));
    assert.deepEqual(chart.texts('mark'), ['4', '+3', '−1', '6']);
    assert.deepEqual(chart.texts('axis-label').slice(-4), ['Average row', 'a = 1', 'b = off', 'This row']);
  });

  it('explain the positive class of two, whatever is predicted, unless another is asked for', async () => {
    const session = grid((a, b) => (a && b ? 'both' : 'not'));
    const both = await session.job('reasons', { experiment: whole, row: 3 });
    assert.deepEqual([both.output, both.baseline, both.probabilities], [0, 0.25, [1, 0]]);
    for (const { value } of both.contributions) near(value, 0.375);
    const neither = await session.job('reasons', { experiment: whole, row: 0 });
    assert.deepEqual([neither.prediction, neither.output, neither.value], [1, 0, 0]);
    const not = await session.job('reasons', { experiment: whole, row: 3, output: 1 });
    assert.deepEqual([not.prediction, not.baseline, not.value], [0, 0.75, 0]);
  });

  it('add up to the probability, for any row and class', async () => {
    const session = noisy(120, 15);
    await fc.assert(
      fc.asyncProperty(fc.nat(119), fc.nat(2), async (row, output) => {
        const result = await session.job('reasons', { experiment: forest, row, output });
        const total = result.contributions.reduce((reached, { value }) => reached + value, result.baseline);
        near(total, result.probabilities[output]);
        const chart = await renderChart(waterfallChart(result, frame));
        near(chart.marks('rect').at(-1).datum.to, 100 * total);
      }),
      { seed: 1, numRuns: 8 },
    );
  });

  it('are drawn in log-odds for boosted trees, and say so', async () => {
    const experiment = { ...whole, model: 'boosted', trees: 10, learningRate: 0.3, maxLeaves: 4 };
    const result = await grid((a, b) => (a && b ? 'both' : 'not')).job('reasons', { experiment, row: 3 });
    const chart = await renderChart(waterfallChart(result, frame));
    near(chart.marks('rect').at(-1).datum.to, Math.log(result.probabilities[0] / result.probabilities[1]));
    assert.match(chart.texts('axis-title').join(), /Log-odds of .*both$/);
  });

  it('refuse a row or a class that is not there', async () => {
    const session = grid((a, b) => (a && b ? 'both' : 'not'));
    await assert.rejects(session.job('reasons', { experiment: whole, row: 40 }), /no data row 41; .* 1 to 40/);
    await assert.rejects(session.job('reasons', { experiment: whole, output: 2 }), /no class number 2/);
  });
});

describe('the SHAP summary', () => {
  it('has the mean size of each term, and a dot for each row, under any names', async () => {
    const session = grid((a, b) => 6 * a + 2 * b, ['__proto__', '<img src=x>', 'y']);
    const result = await session.job('shapSummary', { experiment: sum, output: 0, seconds: Infinity });
    const [a, b] = result.columns;
    near(a.sizes[0], 3);
    near(b.sizes[0], 1);
    assert.equal(new Set(result.rows).size, 40);
    result.rows.forEach((row, at) => {
      near(a.dots[at].value, row & 1 ? 3 : -3);
      assert.deepEqual([a.dots[at].shade, b.dots[at].shade, result.lines[at]], [row & 1, (row >> 1) & 1, row + 2]);
    });
    const chart = await renderChart(beeswarmChart(result, frame));
    assert.equal(chart.marks('symbol').length, 80);
    for (const { shape, datum } of chart.marks('symbol'))
      assert.equal(shape, datum.x > 0 ? 'triangle-up' : 'triangle-down');
    assert.deepEqual(chart.texts('axis-label').slice(-2), ['__proto__', '<img src=x> = on']);
  });

  it('gives each class the same sizes alone as among all', async () => {
    const session = noisy(60, 3);
    const ask = (output) => session.job('shapSummary', { experiment: forest, output, seconds: Infinity });
    const all = await ask('all');
    for (const output of [0, 1, 2]) {
      for (const { name, sizes } of (await ask(output)).columns) {
        near(all.columns.find((column) => column.name === name).sizes[output], sizes[0]);
      }
    }
    assert.equal((await renderChart(shapSizeChart(all, frame))).marks('rect').length, 9);
  });

  it('stops at its budget or when cancelled, and goes on to the sample that one run gives', async () => {
    const input = { experiment: forest, output: 1, seconds: Infinity };
    const session = noisy(600, 3);
    const begun = await session.job('shapSummary', { ...input, seconds: 0 });
    const flag = newCancelFlag();
    cancel(flag);
    await assert.rejects(session.job('shapSummary', input, {}, flag), Cancelled);
    const finished = await session.job('shapSummary', input);
    assert.deepEqual([begun.rows, finished.rows.length], [finished.rows.slice(0, 2), 400]);
    assert.deepEqual(finished, await noisy(600, 3).job('shapSummary', input));
  });

  it('piles equal values apart and within their row', () => {
    const offsets = swarmOffsets([...new Array(101).fill(1), 9], [0, 10], 300);
    assert.equal(new Set(offsets.slice(0, 101)).size, 101);
    assert.ok(offsets.every((offset) => Math.abs(offset) < 0.5));
    assert.equal(offsets[101], 0);
  });
});
