import assert from 'node:assert/strict';
import { visibleTree } from '../../../src/core/explain/nodes/visible-tree';
import { contextOf, fullSketch, numberInput, sketchedTree } from './sketched-tree';

const context = contextOf(numberInput('x', [0, 100]));
const paths = (tree, opening) => visibleTree(context, tree, opening).nodes.map(({ path }) => path);

describe('the visible part of a tree', () => {
  const large = sketchedTree(fullSketch(15));
  const room = { levels: 2, ends: 100 };

  it('is only the open top of 65,535 nodes, and counts the leaves below', () => {
    const { nodes, leaves } = visibleTree(context, large, { room });
    assert.equal(leaves, 2 ** 15);
    assert.deepEqual(
      nodes.map((node) => [node.path, node.leaves]),
      ['', 'L', 'LL', 'LR', 'R', 'RL', 'RR'].map((path) => [path, 2 ** (15 - path.length)]),
    );
  });

  it('follows what the user opened and closed, and ignores paths that the tree lacks', () => {
    const opening = { room, opened: ['RL', 'LL', 'L'.repeat(40)], closed: ['L'] };
    assert.deepEqual(paths(large, opening), ['', 'L', 'R', 'RL', 'RLL', 'RLR', 'RR']);
  });

  it('keeps the way to an opened node open when there is no room', () => {
    assert.deepEqual(paths(large, { room: { levels: 0, ends: 1 }, opened: ['R'] }), ['', 'L', 'R', 'RL', 'RR']);
  });

  it('opens the larger node where there is room for one', () => {
    const tree = sketchedTree({ threshold: 1, left: fullSketch(1), right: fullSketch(2) });
    assert.deepEqual(paths(tree, { room: { levels: 9, ends: 3 } }), ['', 'L', 'R', 'RL', 'RR']);
  });

  it("gives counts, impurity and the class that the model's threshold picks", () => {
    const tree = sketchedTree([3, 1]);
    const [leaf] = visibleTree(context, tree, { room }).nodes;
    assert.deepEqual(leaf.outcome, { kind: 'classes', counts: [3, 1], predicted: 0 });
    assert.equal(leaf.impurity, 1 - 9 / 16 - 1 / 16);
    const eager = { ...context, decision: { classWeights: null, threshold: 0.2 } };
    assert.equal(visibleTree(eager, tree, { room }).nodes[0].outcome.predicted, 1);
  });
});
