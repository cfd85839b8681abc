import { type ArrayType, shared } from '../shared-arrays';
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
  type Weights,
} from './tree';

type Part = Int32Array | Float32Array | Uint16Array | Weights;

function enlarged<T extends Part>(Type: new (length: number) => T, part: T, length: number): T {
  const larger = new Type(2 * length);
  larger.set(part);
  return larger;
}

function areWhole(weights: Weights, length: number): boolean {
  for (let i = 0; i < length; i++) if (weights[i] !== weights[i] >>> 0) return false;
  return true;
}

/** Scratch space in which tree after tree is written. Every node starts as a leaf. */
export class TreeBuilder {
  readonly words: Int32Array;
  readonly thresholds: Float64Array;
  private readonly weight: Float64Array;
  readonly value: Float64Array;
  private readonly variance: Float32Array;
  readonly observed: Float64Array;
  /**
   * Nodes are filled out of order, so class counts go in a log first: the number of classes, then each class and its
   * weight.
   */
  private readonly logStart: Uint32Array;
  private log = new Float64Array(1024);
  private logLength = 0;
  private sets = new Int32Array(256);
  private setsLength = 0;
  private size = 1;
  /** The number of splits at each depth. */
  readonly splitsAtDepth: number[] = [];
  private sparseCounts = { start: new Uint32Array(0), classes: new Uint16Array(0), weights: new Float64Array(0) };

  /** `classCount` is 0 if nodes hold values. The arrays are shared memory, whose pages cost nothing until used. */
  constructor(
    mostNodes: number,
    private readonly classCount: number,
    private readonly hasVariance = classCount === 0,
    hasObserved = false,
  ) {
    this.words = shared(Int32Array, NODE_WORDS * mostNodes);
    this.thresholds = new Float64Array(this.words.buffer, 0, 2 * mostNodes);
    this.weight = shared(Float64Array, mostNodes);
    this.value = shared(Float64Array, classCount > 2 ? 0 : mostNodes);
    this.variance = shared(Float32Array, hasVariance ? mostNodes : 0);
    this.observed = shared(Float64Array, hasObserved ? mostNodes : 0);
    this.logStart = shared(Uint32Array, classCount > 2 ? mostNodes : 0);
    this.restart();
  }

  restart(): void {
    makeLeaf(this, 0);
    this.size = 1;
    this.splitsAtDepth.length = this.logLength = this.setsLength = 0;
  }

  setValue(node: number, weight: number, value: number, variance = 0): void {
    this.weight[node] = weight;
    this.value[node] = value;
    if (this.hasVariance) this.variance[node] = variance;
  }

  setCounts(
    node: number,
    weight: number,
    classes: ArrayLike<number>,
    counts: ArrayLike<number>,
    present: number,
  ): void {
    if (this.classCount === 2) {
      const ones = classes[0] === 1 ? counts[0] : present === 2 ? counts[1] : 0;
      this.setValue(node, weight, ones / weight);
      return;
    }
    const needed = this.logLength + 1 + 2 * present;
    if (needed > this.log.length) this.log = enlarged(Float64Array, this.log, needed);
    const { log } = this;
    let end = this.logLength;
    this.weight[node] = weight;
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
    if (end > this.sets.length) this.sets = enlarged(Int32Array, this.sets, end);
    const { sets } = this;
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
    const { classCount, size, words, thresholds, weight, value, variance, observed, sets } = this;
    const { start: countStart, classes: countClass, weights: countWeight } = this.sparseCounts;
    const depth = this.splitsAtDepth.length;
    return {
      classCount,
      size,
      depth,
      words,
      thresholds,
      value,
      weight,
      countWeight,
      variance,
      observed,
      sets,
      countStart,
      countClass,
    };
  }

  /** The tree in a shared buffer of its own. */
  finish(): Tree {
    const tree = this.view();
    const { classCount, size, depth } = tree;
    const entries = classCount > 2 ? tree.countStart[size] : 0;
    const Weight = areWhole(tree.weight, size) && areWhole(tree.countWeight, entries) ? Uint32Array : Float64Array;
    const lengthOf = (array: ArrayLike<number>, most: number) => Math.min(array.length, most);
    const [values, variances] = [lengthOf(tree.value, size), lengthOf(tree.variance, size)];
    const observations = lengthOf(tree.observed, size);
    const starts = lengthOf(tree.countStart, size + 1);
    const fours = NODE_WORDS * size + variances + this.setsLength + starts;
    const buffer = new SharedArrayBuffer(
      8 * (values + observations) + Weight.BYTES_PER_ELEMENT * (size + entries) + 4 * fours + 2 * entries,
    );
    let offset = 0;
    const copy = <T extends Part>(Type: ArrayType<T>, source: Part, length: number): T => {
      const part = new Type(buffer, offset, length);
      part.set(source.subarray(0, length));
      offset += part.byteLength;
      return part;
    };
    // The arrays are laid out widest type first, so each is aligned.
    return {
      classCount,
      size,
      depth,
      words: copy(Int32Array, tree.words, NODE_WORDS * size),
      thresholds: new Float64Array(buffer, 0, 2 * size),
      value: copy(Float64Array, tree.value, values),
      observed: copy(Float64Array, tree.observed, observations),
      weight: copy<Weights>(Weight, tree.weight, size),
      countWeight: copy<Weights>(Weight, tree.countWeight, entries),
      variance: copy(Float32Array, tree.variance, variances),
      sets: copy(Int32Array, tree.sets, this.setsLength),
      countStart: copy(Uint32Array, tree.countStart, starts),
      countClass: copy(Uint16Array, tree.countClass, entries),
    };
  }

  private orderCounts(): void {
    const { log, logStart, size } = this;
    if (this.sparseCounts.weights.length < log.length >> 1) {
      const room = log.length >> 1;
      this.sparseCounts = {
        start: new Uint32Array(logStart.length + 1),
        classes: new Uint16Array(room),
        weights: new Float64Array(room),
      };
    }
    const { start, classes, weights } = this.sparseCounts;
    let entry = 0;
    for (let node = 0; node < size; node++) {
      let at = logStart[node];
      for (const end = entry + log[at++]; entry < end; entry++) {
        classes[entry] = log[at++];
        weights[entry] = log[at++];
      }
      start[node + 1] = entry;
    }
  }
}
