import { scratch } from '../search/scratch';

/** Offsets in a stack frame: the node's index, range of rows, depth and random key, then the split that leads to it. */
export const NODE = 0;
export const START = 1;
export const END = 2;
export const DEPTH = 3;
export const KEY = 4;
/** The parent's feature, and the range of its codes that reaches this node. */
export const FEATURE = 5;
export const LOW = 6;
export const HIGH = 7;
const FRAME = 8;

/** The nodes that wait to be grown, as plain numbers in `scratch.frames` so that a node allocates nothing. */
export class NodeStack {
  /** The offset of the top frame; negative when the stack is empty. */
  top = -FRAME;

  push(node: number, start: number, end: number, depth: number, key: number): void {
    const { frames } = scratch;
    const top = (this.top += FRAME);
    frames[top + NODE] = node;
    frames[top + START] = start;
    frames[top + END] = end;
    frames[top + DEPTH] = depth;
    frames[top + KEY] = key >> 2; // Thirty bits stay an unboxed integer in every build of V8.
  }

  /** Records the split that leads to the top node. */
  reachedBy(feature: number, low: number, high: number): void {
    const { frames } = scratch;
    const { top } = this;
    frames[top + FEATURE] = feature;
    frames[top + LOW] = low;
    frames[top + HIGH] = high;
  }

  /** Returns the offset of the popped frame, which is valid until the next push. */
  pop(): number {
    this.top -= FRAME;
    return this.top + FRAME;
  }
}
