import { setFlagsFromString } from 'node:v8';
import { isMainThread } from 'node:worker_threads';
import type { Block } from '../core/table/block';
import type { Row } from '../core/table/rows';
import { collectGarbage } from './threads/collect';

// Reading may take three times the file's size plus 100 MB. The threads and their garbage must fit in what the blocks
// and the columns leave of that.

const MB = 2 ** 20;
/** What is left of the 100 MB once Node has started and parsed something. */
const SPARE_BYTES = 20 * MB;
const HELPER_BYTES = 28 * MB;
/** What a column adds to a thread: its objects, and its cells in the least chunk. */
const COLUMN_BYTES = 2000;

/** What a cell of this column takes as a block and a column together. */
function cellBytes(cells: readonly string[]): number {
  const length = cells.reduce((sum, cell) => sum + Buffer.byteLength(cell), 0) / cells.length;
  if (cells.every((cell) => !Number.isNaN(Number(cell)))) return 2 * Math.min(Math.max(1, length), 9);
  const newShare = (new Set(cells).size - 1) / cells.length;
  return 3 + newShare * (length + 9);
}

/** One thread, and as many helpers as fit beside the table, whose size is judged from its first rows. */
export function threadsFor(fileBytes: number, rowCount: number, firstRows: readonly Row[]): number {
  const fields = firstRows[0].cells.map((_, field) => field);
  const helperBytes = HELPER_BYTES + COLUMN_BYTES * fields.length;
  const spare = (tableBytes: number) => 3 * fileBytes + SPARE_BYTES - COLUMN_BYTES * fields.length - tableBytes;
  const room = roomFor(fileBytes);
  if (spare(room) < helperBytes) return 1;
  const rowBytes = fields.reduce((sum, field) => sum + cellBytes(firstRows.map(({ cells }) => cells[field] ?? '')), 0);
  const tableBytes = Math.max(room, rowCount * rowBytes);
  return 1 + Math.max(0, Math.floor(spare(tableBytes) / helperBytes));
}

/** How much a thread may leave uncollected. In a wide file the columns' own objects need that room. */
export const garbageFor = (width: number): number => Math.max(2 * MB, 12 * MB - (COLUMN_BYTES / 2) * width);

/** See `Memory`. */
export const roomFor = (fileBytes: number): number => 1.25 * fileBytes + 4 * MB;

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
