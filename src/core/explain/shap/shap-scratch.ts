import { threadArrays } from '../../thread-arrays';

const LEAST = { levels: 1 << 10, cells: 1 << 17, classCells: 1 << 20, nodes: 1 << 20, features: 1 << 16 };

function allocate({ levels, cells, classCells, nodes, features }: typeof LEAST) {
  return {
    points: new Float64Array(levels),
    /** By feature: its lift on the present path. */
    lifts: new Float64Array(features),
    /** By node: a bit mask of the features split on in its subtree, and the number of distinct features above it. */
    asked: new Int32Array(nodes),
    distinct: new Int32Array(nodes),
    /** By level and point: the product of the factors and the point's weight, and the sum over the finished leaves. */
    reach: new Float64Array(cells),
    sums: new Float64Array(cells),
    /** By level and point, 1 / the factor that the edge to the next level replaces. */
    inverses: new Float64Array(cells),
    /** By level: the part of its sum that is the same at every point, and where its waiting nodes begin. */
    constants: new Float64Array(levels),
    floors: new Int32Array(levels),
    /** By level, the edge to the next: its child and feature, the lift before it, and the sibling still to walk. */
    edgeNodes: new Int32Array(levels),
    edgeFeatures: new Int32Array(levels),
    edgeLifts: new Float64Array(levels),
    siblings: new Int32Array(levels),
    waiting: new Int32Array(levels),
    /** `sums` and `constants` for each class, where all are explained at once. Zero between walks. */
    classSums: new Float64Array(classCells),
    classConstants: new Float64Array(classCells),
    /** Numbers about the current split, passed to `ClassLedger` here because V8 would box them as arguments. */
    figures: new Float64Array(2),
  };
}

export const { arrays: work, reserve } = threadArrays(LEAST, allocate);
