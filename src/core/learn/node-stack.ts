/** The words of a waiting node: its index, range of rows, depth and key, then the question that leads to it. */
export const NODE = 0;
export const START = 1;
export const END = 2;
export const DEPTH = 3;
export const KEY = 4;
/** The parent's feature, and the codes of it that come this way. */
export const FEATURE = 5;
export const LOW = 6;
export const HIGH = 7;
const FRAME = 8;

/** The nodes that wait to be grown, as plain numbers so that a node allocates nothing. */
export class NodeStack {
  readonly words: Int32Array;
  /** Where the top node's words begin; negative when none waits. */
  top = -FRAME;

  constructor(deepest: number) {
    this.words = new Int32Array(FRAME * (deepest + 2));
  }

  push(node: number, start: number, end: number, depth: number, key: number): void {
    const { words } = this;
    const top = (this.top += FRAME);
    words[top + NODE] = node;
    words[top + START] = start;
    words[top + END] = end;
    words[top + DEPTH] = depth;
    words[top + KEY] = key >> 2; // Thirty bits stay an unboxed integer in every build of V8.
  }

  /** Records the question that leads to the top node. */
  reachedBy(feature: number, low: number, high: number): void {
    const { words, top } = this;
    words[top + FEATURE] = feature;
    words[top + LOW] = low;
    words[top + HIGH] = high;
  }

  /** Returns where the popped node's words begin. They last until the next push. */
  pop(): number {
    this.top -= FRAME;
    return this.top + FRAME;
  }
}
