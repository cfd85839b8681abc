import { setFlagsFromString } from 'node:v8';
import { isMainThread } from 'node:worker_threads';
import type { Memory } from '../core/table/assemble';
import { collectGarbage } from './threads/collect';

// Reading may take three times the file's size plus 100 MB. Node starts with 58 MB, and blocks and packed columns each
// take at most the file's size, so the threads and their garbage must fit in what is left.

const MB = 2 ** 20;
/** Under this size the bound holds without any care. */
const SMALL_FILE = 4 * MB;
const MOST_GARBAGE = 6 * MB;
/** The cells of a chunk past this many outlive the young generation. */
const MANY_CELLS = 2 ** 18;
const WIDE_COLUMNS = 4000;
const HELPER_BYTES = 32 * MB;

/** The most that a cell takes as a block and a column together: a double in each, or a label that never repeats. */
const cellBytes = (cell: string): number => (Number.isNaN(Number(cell)) ? 50 + 2 * cell.length : 16);

/** Two threads fit in the 100 MB, or one with the large chunks of a wide file. More take what the table leaves over. */
export function threadsFor(fileBytes: number, rowCount: number, typicalRow: readonly string[]): number {
  const rowBytes = typicalRow.reduce((sum, cell) => sum + cellBytes(cell), 8);
  const spare = 3 * fileBytes - Math.min(2.75 * fileBytes, rowCount * rowBytes);
  return (typicalRow.length > WIDE_COLUMNS ? 1 : 2) + Math.floor(spare / HELPER_BYTES);
}

let garbage = 0;

/** Collects once enough has been left behind. V8 would wait for ten times as much. */
export function discarded(bytes: number): void {
  garbage += bytes;
  if (garbage < MOST_GARBAGE) return;
  garbage = 0;
  collectGarbage();
}

export const memoryFor = (fileBytes: number): Memory => ({ room: 1.25 * fileBytes + SMALL_FILE, discarded });

/**
 * Keeps the young generation at its present size, as `resourceLimits` do for a worker. The start of any worker undoes
 * this, so it is repeated.
 */
export function holdYoungGeneration(fileBytes: number): void {
  if (isMainThread && fileBytes > SMALL_FILE) setFlagsFromString('--semi-space-growth-factor=1');
}

/** Called before each chunk is parsed, when the last one's cells are garbage. */
export function makeRoomForChunk(fileBytes: number, cells: number): void {
  holdYoungGeneration(fileBytes);
  if (cells > MANY_CELLS) discarded(8 * cells);
}
