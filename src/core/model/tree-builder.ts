import { shared } from '../shared-arrays';
import {
  ASKS_CATEGORY,
  CHILD_WORD,
  FEATURE_SHIFT,
  HAS_LONG_SET,
  makeLeaf,
  MISSING_RIGHT,
  NODE_WORDS,
  QUESTION_WORD,
  type Tree,
} from './tree';

function withRoom(words: Int32Array, length: number): Int32Array {
  if (length <= words.length) return words;
  const larger = new Int32Array(2 * length);
  larger.set(words);
  return larger;
}

/** Scratch space in which tree after tree is written. Every node starts as a leaf. */
export class TreeBuilder {
  readonly words: Int32Array;
  readonly thresholds: Float64Array;
  private readonly rows: Uint32Array;
  private readonly value: Float64Array;
  private readonly variance: Float32Array;
  /** Nodes are not filled in their own order, so counts wait in a log: how many classes, then each with its rows. */
  private readonly logStart: Uint32Array;
  private log: Int32Array = new Int32Array(1024);
  private logLength = 0;
  private sets: Int32Array = new Int32Array(256);
  private setsLength = 0;
  private size = 1;
  /** How many questions the tree asks at each depth. */
  readonly splitsAtDepth: number[] = [];
  private sparseCounts = { start: new Uint32Array(0), classes: new Uint16Array(0), rows: new Uint32Array(0) };

  /** `classCount` is 0 for regression. The arrays are shared ones, whose pages take no memory until a node uses them. */
  constructor(
    mostNodes: number,
    private readonly classCount: number,
  ) {
    this.words = shared(Int32Array, NODE_WORDS * mostNodes);
    this.thresholds = new Float64Array(this.words.buffer, 0, 2 * mostNodes);
    this.rows = shared(Uint32Array, mostNodes);
    this.value = shared(Float64Array, classCount > 2 ? 0 : mostNodes);
    this.variance = shared(Float32Array, classCount === 0 ? mostNodes : 0);
    this.logStart = shared(Uint32Array, classCount > 2 ? mostNodes : 0);
    this.restart();
  }

  restart(): void {
    makeLeaf(this, 0);
    this.size = 1;
    this.splitsAtDepth.length = this.logLength = this.setsLength = 0;
  }

  setValue(node: number, rows: number, value: number, variance: number): void {
    this.rows[node] = rows;
    this.value[node] = value;
    if (this.classCount === 0) this.variance[node] = variance;
  }

  setCounts(node: number, rows: number, classes: ArrayLike<number>, counts: ArrayLike<number>, present: number): void {
    if (this.classCount === 2) {
      this.setValue(node, rows, (classes[0] === 1 ? counts[0] : rows - counts[0]) / rows, 0);
      return;
    }
    const log = (this.log = withRoom(this.log, this.logLength + 1 + 2 * present));
    let end = this.logLength;
    this.rows[node] = rows;
    this.logStart[node] = end;
    log[end++] = present;
    for (let i = 0; i < present; i++) {
      log[end++] = classes[i];
      log[end++] = counts[i];
    }
    this.logLength = end;
  }

  /** Gives the node at `depth` a question and two leaves, and returns the left one. */
  splitOrdered(node: number, depth: number, feature: number, missingRight: boolean, threshold: number): number {
    const left = this.size;
    this.size += 2;
    makeLeaf(this, left);
    makeLeaf(this, left + 1);
    if (depth === this.splitsAtDepth.length) this.splitsAtDepth.push(0);
    this.splitsAtDepth[depth]++;
    this.thresholds[2 * node] = threshold;
    this.words[NODE_WORDS * node + CHILD_WORD] = left - node;
    this.words[NODE_WORDS * node + QUESTION_WORD] = (feature << FEATURE_SHIFT) | (+missingRight * MISSING_RIGHT);
    return left;
  }

  /** `sides` holds 1 for each code that goes right: missing, then each of `levels` levels. */
  splitCategory(node: number, depth: number, feature: number, sides: Uint8Array, levels: number): number {
    const first = this.setsLength;
    const end = first + ((levels + 31) >> 5);
    const sets = (this.sets = withRoom(this.sets, end));
    for (let level = 0, word = first; word < end; word++) {
      let bits = 0;
      for (const last = Math.min(levels, level + 32); level < last; level++) bits |= sides[(level + 1) | 0] << level;
      sets[word] = bits;
    }
    const isLong = levels > 32;
    if (isLong) this.setsLength = end;
    const left = this.splitOrdered(node, depth, feature, sides[0] === 1, Number.MAX_VALUE);
    this.words[NODE_WORDS * node] = isLong ? first : sets[first];
    this.words[NODE_WORDS * node + QUESTION_WORD] |= ASKS_CATEGORY | (isLong ? HAS_LONG_SET : 0);
    return left;
  }

  /** The tree as it stands, on arrays that the next tree overwrites and that may be longer than it needs. */
  view(): Tree {
    if (this.classCount > 2) this.orderCounts();
    const { size, words, thresholds, rows, value, variance, sparseCounts } = this;
    return {
      size,
      depth: this.splitsAtDepth.length,
      words,
      thresholds,
      rows,
      value,
      variance,
      countStart: sparseCounts.start,
      countClass: sparseCounts.classes,
      countRows: sparseCounts.rows,
      sets: this.sets,
    };
  }

  /** The tree in a shared buffer of its own. */
  finish(): Tree {
    const tree = this.view();
    const { size, depth, countStart } = tree;
    const entries = countStart.length > 0 ? countStart[size] : 0;
    const parts = [
      tree.words.subarray(0, NODE_WORDS * size),
      tree.value.subarray(0, size),
      tree.rows.subarray(0, size),
      tree.variance.subarray(0, size),
      tree.sets.subarray(0, this.setsLength),
      countStart.subarray(0, size + 1),
      tree.countRows.subarray(0, entries),
      tree.countClass.subarray(0, entries),
    ];
    const buffer = new SharedArrayBuffer(parts.reduce((bytes, part) => bytes + part.byteLength, 0));
    let offset = 0;
    // Parts come widest first, so each is aligned.
    const next = <T extends { set(values: ArrayLike<number>): void }>(
      Type: new (buffer: SharedArrayBuffer, offset: number, length: number) => T,
    ): T => {
      const [part] = parts.splice(0, 1);
      const copy = new Type(buffer, offset, part.length);
      copy.set(part);
      offset += part.byteLength;
      return copy;
    };
    const [words, value, rows, variance, sets] = [
      next(Int32Array),
      next(Float64Array),
      next(Uint32Array),
      next(Float32Array),
      next(Int32Array),
    ];
    const [start, countRows, countClass] = [next(Uint32Array), next(Uint32Array), next(Uint16Array)];
    const thresholds = new Float64Array(buffer, 0, 2 * size);
    return { size, depth, words, thresholds, rows, value, variance, countStart: start, countClass, countRows, sets };
  }

  private orderCounts(): void {
    const { log, logStart, size } = this;
    if (this.sparseCounts.rows.length < log.length >> 1) {
      const room = log.length >> 1;
      this.sparseCounts = {
        start: new Uint32Array(logStart.length + 1),
        classes: new Uint16Array(room),
        rows: new Uint32Array(room),
      };
    }
    const { start, classes, rows } = this.sparseCounts;
    let entry = 0;
    for (let node = 0; node < size; node++) {
      let at = logStart[node];
      for (const end = entry + log[at++]; entry < end; entry++) {
        classes[entry] = log[at++];
        rows[entry] = log[at++];
      }
      start[node + 1] = entry;
    }
  }
}
