import { setFlagsFromString } from 'node:v8';
import { isMainThread } from 'node:worker_threads';
import type { Memory } from '../core/table/assemble';
import type { Row } from '../core/table/rows';
import { collectGarbage } from './threads/collect';

// Reading may take three times the file's size plus 100 MB. Blocks and packed columns each take at most the file's
// size, so the threads and their garbage must fit in what is left.

const MB = 2 ** 20;
/** Under this size the bound holds without any care. */
const SMALL_FILE = 4 * MB;
const MOST_GARBAGE = 6 * MB;
/** The cells of a chunk past this many outlive the young generation. */
const MANY_CELLS = 2 ** 15;
/** What is left of the 100 MB once Node has started and parsed something. */
const SPARE_BYTES = 20 * MB;
const HELPER_BYTES = 28 * MB;
/** What a column adds to a thread: its objects, and its cells in the least chunk. */
const COLUMN_BYTES = 2000;

/** What a cell of this column takes as a block and a column together. */
function cellBytes(cells: readonly string[]): number {
  const length = cells.reduce((sum, cell) => sum + cell.length, 0) / cells.length;
  if (cells.every((cell) => !Number.isNaN(Number(cell)))) return 2 * Math.min(Math.max(1, length), 9);
  const newShare = (new Set(cells).size - 1) / cells.length;
  return 3 + newShare * (2 * length + 16);
}

/** One thread, and as many helpers as fit beside the table, whose size is judged from its first rows. */
export function threadsFor(fileBytes: number, rowCount: number, firstRows: readonly Row[]): number {
  const fields = firstRows[0].cells.map((_, field) => field);
  const helperBytes = HELPER_BYTES + COLUMN_BYTES * fields.length;
  const spare = (tableBytes: number) => 3 * fileBytes + SPARE_BYTES - COLUMN_BYTES * fields.length - tableBytes;
  const { room } = memoryFor(fileBytes);
  if (spare(room) < helperBytes) return 1;
  const rowBytes = fields.reduce((sum, field) => sum + cellBytes(firstRows.map(({ cells }) => cells[field] ?? '')), 0);
  const tableBytes = Math.min(2.9 * fileBytes, Math.max(room, rowCount * rowBytes));
  return 1 + Math.max(0, Math.floor(spare(tableBytes) / helperBytes));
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
