import assert from 'node:assert/strict';
import { MODEL_KINDS } from '../../../src/core/kinds';
import { shapeKeys } from '../../../webview/shared/charts/shape-legend';
import { picture } from '../../../webview/shared/pictures/picture';
import { gridRange } from '../../../webview/tabs/tune/grid-range';
import { noise } from '../../support/noise';
import { openSession, textSource } from '../../support/session';

describe("the user's own grid", () => {
  for (const model of MODEL_KINDS) {
    it(`offers no range that a search refuses, for ${model}`, async () => {
      const session = openSession(textSource(noise(40)));
      const experiment = { target: 'y', model, folds: 2, testSize: 0 };
      const { axes } = await session.job('tuneSpace', { experiment });
      const grid = axes.map((axis) =>
        gridRange(axis, { from: 0, to: axis.name === 'trees' ? 3 : 1e6, levels: 2, words: [] }),
      );
      const { candidates } = await session.job('tune', { experiment, grid });
      assert.equal(candidates.length, 2 ** axes.length);
    });
  }

  it('takes fractions for a learning rate', () => {
    assert.equal(gridRange({ name: 'learningRate', values: [0.03, 0.1], most: 1 }, {}).rules.step, 'any');
  });
});

describe("a saved picture's legend", () => {
  it('has one mark for each key, in its shape and colour', () => {
    const keys = shapeKeys({
      title: 'y',
      keys: [
        { label: 'a', color: '#111111' },
        { label: 'b', color: '#222222' },
      ],
    });
    const { svg } = picture('y', { width: 10, height: 10 }, [...keys, { label: 'c', color: '#333333' }], null);
    const marks = [...svg.matchAll(/<(\w+) [^>]*fill="#(\d)\2{5}">([^<]*)/g)].map((match) => match.slice(1).join(''));
    assert.deepEqual(marks, ['text1●', 'text2▲', 'rect3']);
    assert.equal(svg.match(/[●▲]/g).length, 2);
  });
});
