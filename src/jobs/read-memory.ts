import { setFlagsFromString } from 'node:v8';
import { isMainThread } from 'node:worker_threads';
import { collectGarbage } from './threads/collect';

// Reading may take three times the file's size plus 100 MB. Node starts with 58 MB, and the blocks and columns of
// one-digit cells take 2.5 times the file, so the threads and their garbage must fit in what is left.

const MB = 2 ** 20;
/** Under this size the bound holds without any care. */
const SMALL_FILE = 4 * MB;
const MOST_GARBAGE = 6 * MB;
/** The cells of a chunk past this many outlive the young generation. */
const MANY_CELLS = 2 ** 18;
const WIDE_COLUMNS = 4000;

/** A helper takes some 20 MB, and twice that with the large chunks of a wide file. */
export function threadsFor(fileBytes: number, width: number): number {
  const isWide = width > WIDE_COLUMNS;
  return isWide ? 1 + Math.floor(fileBytes / (128 * MB)) : 2 + Math.floor(fileBytes / (64 * MB));
}

let garbage = 0;

/** Collects once enough has been left behind. V8 would wait for ten times as much. */
export function discarded(bytes: number): void {
  garbage += bytes;
  if (garbage < MOST_GARBAGE) return;
  garbage = 0;
  collectGarbage();
}

/**
 * Keeps the young generation at its present size, as `resourceLimits` do for a worker. The start of any worker undoes
 * this, so it is repeated.
 */
export function holdYoungGeneration(fileBytes: number): void {
  if (isMainThread && fileBytes > SMALL_FILE) setFlagsFromString('--semi-space-growth-factor=1');
}

export function makeRoomForChunk(fileBytes: number, cells: number): void {
  holdYoungGeneration(fileBytes);
  if (cells > MANY_CELLS) discarded(8 * cells);
}
