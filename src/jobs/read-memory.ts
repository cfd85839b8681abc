import { setImmediate } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { isMainThread } from 'node:worker_threads';
import type { Chunk } from '../core/table/chunks';
import { collectGarbage } from './threads/collect';

// Reading may take three times the file's size plus 100 MB. While it is parsed, the blocks share that with the helper
// threads; once those have ended, with the columns.

const MB = 2 ** 20;
/** What is left of the 100 MB once Node has started and parsed something. */
const SPARE_BYTES = 18 * MB;
const HELPER_BYTES = 28 * MB;
/** What a column adds to a thread: its objects, and its cells in the least chunk. */
const COLUMN_BYTES = 2000;
/** What each byte of a long chunk takes on its way from the file to a block. */
const CHUNK_SHARE = 16;
/** The most that the blocks of one reading take, for each byte of the file. */
const BLOCK_SHARE = 1.75;

/** One thread, and as many helpers as fit beside the blocks that they read and the bytes that are held already. */
export function threadsFor(fileBytes: number, heldBytes: number, width: number, chunks: readonly Chunk[]): number {
  const longest = chunks.reduce((most, { start, end }) => Math.max(most, end - start), 0);
  const chunkBytes = Math.max(COLUMN_BYTES * width, CHUNK_SHARE * longest);
  const spare = (3 - BLOCK_SHARE) * fileBytes - heldBytes + SPARE_BYTES - chunkBytes;
  return 1 + Math.max(0, Math.floor(spare / (HELPER_BYTES + chunkBytes)));
}

/** How much a thread may leave uncollected. In a wide file the columns' own objects need that room. */
export const garbageFor = (width: number): number => Math.max(2 * MB, 8 * MB - (COLUMN_BYTES / 4) * width);

/** See `Memory`. */
export const roomFor = (fileBytes: number, width: number): number =>
  2.75 * fileBytes + 8 * MB - (COLUMN_BYTES / 4) * width;

/** V8 does not count the shared memory of blocks or of a pipe's content, so it would keep them long after their use. */
export async function releaseShared(bytes: number): Promise<void> {
  if (bytes < 8 * MB) return;
  // Work that has just given its last result holds its input until the next turn.
  await setImmediate();
  collectGarbage();
}

/**
 * Keeps the young generation at its present size, as `resourceLimits` do for a worker. The start of any worker undoes
 * this, so it is repeated.
 */
export function holdYoungGeneration(): void {
  if (isMainThread) setFlagsFromString('--semi-space-growth-factor=1');
}

let isFrugal = false;

/** Where a file has too few bytes to pay for its columns, has the command's V8 collect sooner, at a fifth more time. */
export function beFrugalIfWide(width: number, fileBytes: number): void {
  if (!isMainThread || COLUMN_BYTES * width <= SPARE_BYTES + 2 * fileBytes) return;
  isFrugal = true;
  setFlagsFromString('--optimize-for-size');
}

/** The bound is on reading, so what follows need not pay for it. */
export function stopBeingFrugal(): void {
  if (isFrugal) setFlagsFromString('--no-optimize-for-size --semi-space-growth-factor=2');
  isFrugal = false;
}
