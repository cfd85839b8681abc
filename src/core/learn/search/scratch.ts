import { shared } from '../../shared-arrays';
import { threadArrays } from '../../thread-arrays';

const LEAST_ROWS = 1 << 18;
const MOST_CLASSES = 1 << 10;
const MOST_LEVELS = 1 << 10;
const MOST_FEATURES = 1 << 16;

/** `rows` is a power of two, and above every code of a column as well. */
function allocate({ rows }: { rows: number }) {
  return {
    /** Row numbers. A node is a range of them, in the half of the array that its parent does not use. */
    rows: shared(Int32Array, 2 * rows),
    /** How often the tree drew each row of the training set, and that row's target or class. */
    draws: shared(Uint8Array, rows),
    targets: shared(Float64Array, rows),
    labels: shared(Uint16Array, rows),
    /** Each row's draws times its weight. It is filled only if `isWeighted[0]` is 1. */
    rowWeights: shared(Float64Array, rows),
    isWeighted: new Uint8Array(1),
    /** The occupied bins after a fill, ascending. A search may reorder them between scans. */
    bins: shared(Int32Array, rows),
    binWords: new Int32Array(rows >> 5),
    binGroups: new Int32Array(rows >> 10),
    /** A bitmask of occupied bins not yet in `bins`. It is an array because Electron boxes a 32-bit field. */
    unlisted: new Int32Array(1),
    /** A count and a sum of targets: for each row of the node from entry 1 on, and for each bin. */
    entryPairs: shared(Float64Array, 2 * rows),
    binPairs: shared(Float64Array, 4 * rows),
    /** The class histogram's linked lists, and its table of counts by bin and class. */
    entryClass: shared(Uint16Array, 2 * rows),
    entryRows: shared(Float64Array, 2 * rows),
    nextEntry: shared(Int32Array, 2 * rows),
    firstEntry: shared(Int32Array, rows),
    cells: shared(Float64Array, rows),
    /** The stack of nodes still to grow (`NodeStack`), and the splits above the current node (`CodeRanges`). */
    frames: shared(Int32Array, 8 * rows),
    trail: shared(Int32Array, 3 * rows),
    /** `placeOfClass` gives a class's index among those present in the node. The next six arrays use that index. */
    placeOfClass: new Int32Array(MOST_CLASSES).fill(-1),
    present: new Int32Array(MOST_CLASSES),
    counts: new Float64Array(MOST_CLASSES),
    weights: new Float64Array(MOST_CLASSES),
    totals: new Float64Array(MOST_CLASSES),
    left: new Float64Array(MOST_CLASSES),
    right: new Float64Array(MOST_CLASSES),
    /** By a category's code: what it is ranked by, and 1 if the best split sends it right. */
    keys: new Float64Array(MOST_LEVELS),
    sides: new Uint8Array(MOST_LEVELS),
    /** `deck` holds the features, in order between nodes. `swaps` records a node's shuffle so it can be undone. */
    deck: new Int32Array(MOST_FEATURES).map((_, feature) => feature),
    swaps: new Int32Array(MOST_FEATURES),
    /** For each feature, the range of codes that can reach the node. */
    low: new Int32Array(MOST_FEATURES),
    high: new Int32Array(MOST_FEATURES),
  };
}

/** The working arrays of the tree that this thread is growing; nothing in them outlasts one tree. */
export const { arrays: scratch, reserve: reserveScratch } = threadArrays({ rows: LEAST_ROWS }, allocate);

/** A row's weight in this tree. Unweighted rows are read from `draws`, which takes an eighth of the memory. */
export const rowWeight = (row: number): number =>
  scratch.isWeighted[0] === 0 ? scratch.draws[row] : scratch.rowWeights[row];
