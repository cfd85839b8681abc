import { TreeBuilder } from '../../../src/core/model/tree-builder';

/**
 * A two-class tree from a sketch. A leaf is its two class counts; a split is
 * { feature, threshold or rightLevels, missingRight, left, right }.
 */
export function sketchedTree(root) {
  const builder = new TreeBuilder(2 ** 17, 2);
  const write = (sketch, node, depth) => {
    let counts = sketch;
    if (sketch.left) {
      const { feature = 0, threshold, rightLevels, missingRight = false } = sketch;
      const sides = Uint8Array.from({ length: 33 }, (_, code) =>
        code === 0 ? missingRight : rightLevels?.includes(code - 1),
      );
      const child = rightLevels
        ? builder.splitCategory(node, depth, feature, sides, 32)
        : builder.splitOrdered(node, depth, feature, missingRight, threshold);
      const [left, right] = [write(sketch.left, child, depth + 1), write(sketch.right, child + 1, depth + 1)];
      counts = [left[0] + right[0], left[1] + right[1]];
    }
    builder.setCounts(node, counts[0] + counts[1], [0, 1], counts, 2);
    return counts;
  };
  write(root, 0, 0);
  return builder.finish();
}

export const fullSketch = (depth) =>
  depth === 0 ? [3, 1] : { threshold: depth + 0.5, left: fullSketch(depth - 1), right: fullSketch(depth - 1) };

export const numberInput = (name, values, overrides = {}) => ({
  feature: { name, type: 'number', hasMissing: false, fill: null, center: 0, scale: 1, ...overrides },
  column: { name, type: 'number', values: Float64Array.from(values), missing: values.filter(Number.isNaN).length },
});

export const categoryInput = (name, levels, overrides = {}) => ({
  feature: { name, type: 'category', hasMissing: false, fill: null, levels, pooled: 0, ...overrides },
  column: { name, type: 'category', missing: 0 },
});

export const contextOf = (...inputs) => ({
  features: inputs.map(({ feature }) => feature),
  columns: inputs.map(({ column }) => column),
  target: { name: 'survived', task: 'classification', classes: ['0', '1'], positive: 1 },
  criterion: 'gini',
  decision: { classWeights: null, threshold: null },
});
