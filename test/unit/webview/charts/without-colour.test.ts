import assert from 'node:assert/strict';
import fc from 'fast-check';
import { areaLabels } from '../../../../webview/tabs/regions/region-labels';
import { borders } from '../../../../webview/tabs/regions/region-lines';
import { rampColor } from '../../../../webview/shared/colors';

const SIDE = 4;
const grids = fc.array(fc.nat(2), { minLength: SIDE * SIDE, maxLength: SIDE * SIDE });
const patchesOf = (keys) =>
  keys.map((key, cell) => {
    const [x, y] = [cell % SIDE, Math.floor(cell / SIDE)];
    return { key, x: [x, x + 1], y: [y, y + 1] };
  });
const keyOf = ({ key }) => key;
const labelsOf = (patches, pixels, points = []) =>
  areaLabels(
    {
      patches,
      spans: [
        [0, SIDE],
        [0, SIDE],
      ],
      size: [pixels, pixels],
      points,
    },
    keyOf,
    ({ key }) => `class ${key}`,
  );

describe('the colour scale of numbers', () => {
  it('grows lighter all the way, and its ends contrast by 3 to 1', () => {
    // Relative luminance, as WCAG defines it.
    const luminance = (position) =>
      rampColor(position)
        .match(/\d+/g)
        .map((channel) => ((channel / 255 + 0.055) / 1.055) ** 2.4)
        .reduce((sum, light, channel) => sum + light * [0.2126, 0.7152, 0.0722][channel], 0);
    for (let step = 0; step < 20; step++) assert.ok(luminance((step + 1) / 20) > luminance(step / 20));
    assert.ok((luminance(1) + 0.05) / (luminance(0) + 0.05) >= 3);
  });
});

describe('the areas of decision regions', () => {
  it('have a border wherever neighbours differ, and nowhere else', () => {
    fc.assert(
      fc.property(grids, (keys) => {
        const expected = patchesOf(keys).flatMap(({ key, x, y }, cell) => [
          ...(x[1] < SIDE && keys[cell + 1] !== key ? [[x[1], x[1], ...y]] : []),
          ...(y[1] < SIDE && keys[cell + SIDE] !== key ? [[...x, y[1], y[1]]] : []),
        ]);
        const drawn = borders(patchesOf(keys), keyOf).map(({ x, y }) => [...x, ...y]);
        assert.deepEqual(drawn.sort(), expected.sort());
      }),
      { seed: 1 },
    );
  });

  it('are each named inside themselves', () => {
    fc.assert(
      fc.property(grids, (keys) => {
        const labels = labelsOf(patchesOf(keys), 320);
        for (const { x, y, text } of labels) assert.equal(text, `class ${keys[SIDE * Math.floor(y) + Math.floor(x)]}`);
        assert.equal(new Set(labels.map(({ text }) => text)).size, new Set(keys).size);
      }),
      { seed: 1, numRuns: 30 },
    );
  });

  it('have a name for each separate piece that has room, clear of the points', () => {
    const stripes = patchesOf(Array.from({ length: SIDE * SIDE }, (_, cell) => cell % 2));
    assert.equal(labelsOf(stripes, 320).length, 4);
    assert.equal(labelsOf(stripes, 96).length, 0);
    const whole = patchesOf(new Array(SIDE * SIDE).fill(0));
    const [free] = labelsOf(whole, 320);
    const [moved] = labelsOf(whole, 320, [[free.x, free.y]]);
    assert.ok(Math.abs(moved.y - free.y) > 0.15);
  });
});
