import { ASKS_CATEGORY, FEATURE_SHIFT, MISSING_RIGHT, NODE_WORDS } from '../../../src/core/learn/tree';

/**
 * A two-class tree from a sketch. A leaf is its two class counts; a split is
 * { feature, threshold or rightLevels, missingRight, left, right }.
 */
export function sketchedTree(root) {
  const queue = [{ sketch: root, depth: 0 }];
  for (const { sketch, depth } of queue) {
    if (sketch.left) queue.push({ sketch: sketch.left, depth: depth + 1 }, { sketch: sketch.right, depth: depth + 1 });
  }
  const size = queue.length;
  const words = new Int32Array(NODE_WORDS * size);
  const thresholds = new Float64Array(words.buffer);
  const counts = (sketch) => {
    if (!sketch.left) return sketch;
    const [left, right] = [counts(sketch.left), counts(sketch.right)];
    return [left[0] + right[0], left[1] + right[1]];
  };
  const sets = [];
  let nextChild = 1;
  queue.forEach(({ sketch }, node) => {
    if (!sketch.left) return;
    const { feature = 0, threshold, rightLevels, missingRight } = sketch;
    thresholds[2 * node] = rightLevels ? sets.length : threshold;
    if (rightLevels) sets.push(rightLevels.reduce((bits, level) => bits | (1 << level), 0));
    const flags = (rightLevels ? ASKS_CATEGORY : 0) | (missingRight ? MISSING_RIGHT : 0);
    words.set([nextChild, (feature << FEATURE_SHIFT) | flags], NODE_WORDS * node + 2);
    nextChild += 2;
  });
  const tallies = queue.map(({ sketch }) => counts(sketch));
  return {
    size,
    depth: queue[size - 1].depth,
    words,
    thresholds,
    rows: Uint32Array.from(tallies, ([zeros, ones]) => zeros + ones),
    value: Float64Array.from(tallies, ([zeros, ones]) => ones / (zeros + ones)),
    variance: new Float32Array(),
    countStart: new Uint32Array(),
    countClass: new Uint16Array(),
    countRows: new Uint32Array(),
    sets: Int32Array.from(sets),
  };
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
