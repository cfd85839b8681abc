import { setFlagsFromString } from 'node:v8';
import { isMainThread } from 'node:worker_threads';
import type { Block } from '../core/table/block';
import { collectGarbage } from './threads/collect';

// Reading may take three times the file's size plus 100 MB. While it is parsed, the blocks share that with the helper
// threads; once those have ended, with the columns.

const MB = 2 ** 20;
/** What is left of the 100 MB once Node has started and parsed something. */
const SPARE_BYTES = 20 * MB;
const HELPER_BYTES = 28 * MB;
/** What a column adds to a thread: its objects, and its cells in the least chunk. */
const COLUMN_BYTES = 2000;

/** The most that the blocks of a file take, for each of its bytes. */
const BLOCK_SHARE = 2;

/** One thread, and as many helpers as fit beside the blocks and whatever of the file is held in memory. */
export function threadsFor(fileBytes: number, heldBytes: number, width: number): number {
  const spare = (3 - BLOCK_SHARE) * fileBytes - heldBytes + SPARE_BYTES - COLUMN_BYTES * width;
  return 1 + Math.max(0, Math.floor(spare / (HELPER_BYTES + COLUMN_BYTES * width)));
}

/** How much a thread may leave uncollected. In a wide file the columns' own objects need that room. */
export const garbageFor = (width: number): number => Math.max(2 * MB, 12 * MB - (COLUMN_BYTES / 2) * width);

/** See `Memory`. */
export const roomFor = (fileBytes: number, width: number): number =>
  2.75 * fileBytes + Math.max(0, 8 * MB - (COLUMN_BYTES / 4) * width);

/** V8 does not count the shared memory of blocks, so it would keep them through whatever is done with the table. */
export function releaseBlocks(blocks: Block[], fileBytes: number): void {
  blocks.length = 0;
  if (fileBytes > 12 * MB) collectGarbage();
}

/**
 * Keeps the young generation at its present size, as `resourceLimits` do for a worker. The start of any worker undoes
 * this, so it is repeated.
 */
export function holdYoungGeneration(): void {
  if (isMainThread) setFlagsFromString('--semi-space-growth-factor=1');
}
