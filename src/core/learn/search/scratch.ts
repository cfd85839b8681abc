import { shared } from '../../shared-arrays';
import { threadArrays } from '../../thread-arrays';

const LEAST_ROWS = 1 << 18;
const MOST_CLASSES = 1 << 10;
const MOST_LEVELS = 1 << 10;
const MOST_FEATURES = 1 << 16;

/** `rows` is a power of two, and above every code of a column as well. */
function allocate({ rows }: { rows: number }) {
  return {
    /** A node is a range of these row numbers, in the half that its parent does not use. */
    rows: shared(Int32Array, 2 * rows),
    /** How often the tree drew each row of the training set, and that row's target or class. */
    draws: shared(Uint8Array, rows),
    targets: shared(Float64Array, rows),
    labels: shared(Uint16Array, rows),
    /** Where rows have weights, as the flag says, each row's draws times its weight. */
    rowWeights: shared(Float64Array, rows),
    isWeighted: new Uint8Array(1),
    /** The occupied bins after a fill, ascending. A search may reorder them between scans. */
    bins: shared(Int32Array, rows),
    binWords: new Int32Array(rows >> 5),
    binGroups: new Int32Array(rows >> 10),
    /** Occupied bins that `bins` does not list yet, as bits. An array, because Electron boxes 32 bits in a field. */
    unlisted: new Int32Array(1),
    /** A count and a sum of targets: for each row of the node from entry 1 on, and for each bin. */
    entryPairs: shared(Float64Array, 2 * rows),
    binPairs: shared(Float64Array, 4 * rows),
    /** The lists of the class histogram, and its table of bins by classes. */
    entryClass: shared(Uint16Array, 2 * rows),
    entryRows: shared(Float64Array, 2 * rows),
    nextEntry: shared(Int32Array, 2 * rows),
    firstEntry: shared(Int32Array, rows),
    cells: shared(Float64Array, rows),
    /** The nodes that wait, the questions above the current one, and the splits that lack their thresholds. */
    frames: shared(Int32Array, 8 * rows),
    trail: shared(Int32Array, 3 * rows),
    /** By class, and then by a class's place among those present in the node. */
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
    /** The features in their own order between nodes, and the swaps that a node has made to draw some. */
    deck: new Int32Array(MOST_FEATURES).map((_, feature) => feature),
    swaps: new Int32Array(MOST_FEATURES),
    /** By feature, the codes that can reach the node. */
    low: new Int32Array(MOST_FEATURES),
    high: new Int32Array(MOST_FEATURES),
  };
}

/** The working arrays of the tree that this thread is growing; nothing in them outlasts one tree. */
export const { arrays: scratch, reserve: reserveScratch } = threadArrays({ rows: LEAST_ROWS }, allocate);

/** How many rows a row counts for in this tree. Without weights it is read from an eighth of the memory. */
export const rowWeight = (row: number): number =>
  scratch.isWeighted[0] === 0 ? scratch.draws[row] : scratch.rowWeights[row];
