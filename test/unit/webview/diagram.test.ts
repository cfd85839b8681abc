import assert from 'node:assert/strict';
import fc from 'fast-check';
import { h } from 'preact';
import { renderToString } from 'preact-render-to-string';
import { visibleTree } from '../../../src/core/explain/nodes/visible-tree';
import { classColor } from '../../../webview/shared/colors';
import { Drawing } from '../../../webview/shared/diagram/drawing';
import { fitted, fittedAround, isReadable } from '../../../webview/shared/diagram/framing';
import { CARD, directionFor, LABEL_HEIGHT, layOut, roomIn } from '../../../webview/shared/diagram/layout';
import { pathAfterKey } from '../../../webview/shared/diagram/navigation';
import { lastLevel, nextLevel, NO_CHOICES, withChoice } from '../../../webview/shared/diagram/opening';
import { fitText, textWidth, wrapText } from '../../../webview/shared/text-fit';
import { categoryInput, contextOf, fullSketch, numberInput, sketchedTree } from '../explain/sketched-tree';

const context = contextOf(numberInput('x', [0, 100]));
const everything = { room: { levels: 99, ends: 9999 } };
const nodesOf = (sketch, opening = everything) => visibleTree(context, sketchedTree(sketch), opening).nodes;

const { sketch: anySketch } = fc.letrec((tie) => ({
  sketch: fc.oneof(
    { maxDepth: 6, depthSize: 'xlarge' },
    fc.constant([2, 1]),
    fc.record({ threshold: fc.constant(1), left: tie('sketch'), right: tie('sketch') }),
  ),
}));

describe('the tree diagram', () => {
  it('never lets two cards or their labels overlap', () => {
    const property = fc.property(anySketch, fc.constantFrom('down', 'right'), (sketch, direction) => {
      const { nodes } = layOut(nodesOf(sketch), direction);
      const apart = (a, b) => Math.abs(a.x - b.x) >= CARD.width || Math.abs(a.y - b.y) >= CARD.height + LABEL_HEIGHT;
      assert.ok(nodes.every((a) => nodes.every((b) => a === b || apart(a, b))));
    });
    fc.assert(property, { seed: 1 });
  });

  for (const width of [450, 700, 1200]) {
    it(`first shows whole, readable cards of a large tree at ${width} px`, () => {
      const size = { width, height: 500 };
      const direction = directionFor(size);
      const layout = layOut(nodesOf(fullSketch(10), { room: roomIn(size, direction) }), direction);
      const frame = fitted(layout, size);
      assert.ok(isReadable(frame) && layout.nodes.length >= 7);
      for (const { x, y } of layout.nodes) {
        assert.ok(frame.x + frame.k * x >= 0 && frame.x + frame.k * (x + CARD.width) <= size.width);
        assert.ok(frame.y + frame.k * y >= 0 && frame.y + frame.k * (y + CARD.height) <= size.height);
      }
    });
  }

  it('keeps a followed node readable and in view where the whole tree would be tiny', () => {
    const size = { width: 450, height: 300 };
    const layout = layOut(nodesOf(fullSketch(5)), 'down');
    assert.ok(!isReadable(fitted(layout, size)));
    for (const { x, y } of layout.nodes) {
      const frame = fittedAround(layout, { x, y, ...CARD }, size);
      assert.ok(isReadable(frame));
      assert.ok(frame.x + frame.k * x >= 0 && frame.x + frame.k * (x + CARD.width) <= size.width);
      assert.ok(frame.y + frame.k * y >= 0 && frame.y + frame.k * (y + CARD.height) <= size.height);
    }
  });

  it("renders without a DOM, in the palette given, with users' text as text", () => {
    const input = categoryInput('<b>&', ['<i>', 'b']);
    const tree = visibleTree(
      contextOf(input),
      sketchedTree({ rightLevels: [1], left: [3, 1], right: [0, 4] }),
      everything,
    );
    const palette = { font: 'serif', text: '#111', muted: '#666', background: '#fff', card: '#eee', border: '#ccc' };
    const svg = renderToString(h(Drawing, { tree, layout: layOut(tree.nodes, 'down'), palette }));
    for (const text of ['&lt;b>&amp;', '&lt;i>', '8 rows', 'Gini 0.47', 'survived = 1'])
      assert.ok(svg.includes(text), text);
    assert.doesNotMatch(svg, /<b>|<i>|var\(|NaN/);
  });

  it('moves where the arrows point', () => {
    const [down, right] = ['down', 'right'].map((direction) => layOut(nodesOf(fullSketch(2)), direction));
    const keys = ['ArrowUp', 'ArrowDown', 'ArrowLeft', 'ArrowRight', 'Home', 'a'];
    const from = (layout) => keys.map((key) => pathAfterKey(layout, 'LR', key));
    assert.deepEqual(from(down), ['L', 'LR', 'LL', 'RL', '', null]);
    assert.deepEqual(from(right), ['LL', 'RL', 'L', 'LR', '', null]);
  });

  it('opens and closes a level at a time', () => {
    const room = { levels: 1, ends: 9 };
    const shown = (choices) => nodesOf(fullSketch(4), { room, ...choices });
    const more = withChoice(NO_CHOICES, nextLevel(shown(NO_CHOICES)), true);
    assert.equal(shown(more).length, 7);
    assert.equal(shown(withChoice(more, lastLevel(shown(more)), false)).length, 3);
  });

  it('cuts text to the width given, and leaves what fits', () => {
    const property = fc.property(fc.string({ unit: 'grapheme', maxLength: 40 }), (text) => {
      const cut = fitText(text, 12, 100);
      assert.ok(textWidth(cut, 12) <= 100);
      assert.equal(cut === text, textWidth(text, 12) <= 100);
    });
    fc.assert(property, { seed: 1 });
  });

  it('wraps a long title between words, and never past the width', () => {
    assert.deepEqual(wrapText('Culmen Length (mm)?', 12, 100), ['Culmen Length', '(mm)?']);
    const property = fc.property(fc.string({ maxLength: 80 }), (text) => {
      assert.ok(wrapText(text, 12, 100).every((line) => textWidth(line, 12) <= 100));
    });
    fc.assert(property, { seed: 1 });
  });

  it('has a colour of its own for each class', () => {
    for (const count of [2, 8, 9, 26, 100]) {
      assert.equal(new Set(Array.from({ length: count }, (_, index) => classColor(index, count))).size, count);
    }
  });
});
