import { normalizeName } from '../../cells/spelling-key';
import { NULL_SPELLINGS } from '../../cells/missing';
import { cellsOf } from '../../table/cells';
import { levelList } from '../../table/levels';
import { type Column, isOrdered } from '../../table/table';

// Saved models hold these hashes, so nothing here can change without a new format version.

/** A row's key is (hash of its features) × this + a byte that also depends on its target. */
export const TARGET_KEYS = 256;

/** The keys of a model's training rows in their order, and then those of its test rows. */
export interface RowHashes {
  /** The length of the features' hash, in bytes. */
  bytes: number;
  keys: Float64Array;
  /** See `fillsGrid`. */
  isGrid: boolean;
}

/**
 * Whether the rows could cover most combinations of their features' values, as with one feature or a designed
 * experiment. New rows then usually have the same features as an old row. Dates do not recur, so they never form a
 * grid.
 */
export function fillsGrid(features: Column[], rows: Uint32Array): boolean {
  let combinations = 1;
  for (const column of features) {
    const cells = cellsOf(column);
    const distinct = new Set<number>();
    for (const row of rows) distinct.add(cells[row]);
    combinations *= distinct.size;
    if (column.type === 'date' || combinations > 2 * rows.length) return false;
  }
  return true;
}

/** The hash length at which at most 1 new row in 16,384 collides with a stored hash, for up to 67 million rows. */
export const hashBytesFor = (rows: number): number => (rows <= 2 ** 10 ? 3 : rows <= 2 ** 18 ? 4 : 5);

function mix(hash: number, word: number, multiplier: number): number {
  const mixed = Math.imul(hash ^ word, multiplier);
  const again = Math.imul(mixed ^ (mixed >>> 15), 0x846ca68b);
  return again ^ (again >>> 16);
}

const [FIRST, SECOND] = [0x7feb352d, 0x9e3779b1];

/** Other programs save levels such as NA as empty cells, so those levels hash as missing. */
function levelHash(spelled: string, multiplier: number): number {
  if (NULL_SPELLINGS.includes(spelled)) return 0;
  // A model does not store the spelling of its rare levels, so the label is normalised.
  const label = normalizeName(spelled).replace(/^0+(?=\d)/, '');
  let hash = 1;
  for (let at = 0; at < label.length; at++) hash = mix(hash, label.charCodeAt(at), multiplier);
  return hash;
}

const double = new DataView(new ArrayBuffer(8));

/** Mixes each row's cell, as two words, into both halves of its hash. */
function mixColumn([low, high]: Int32Array[], column: Column, rows: Uint32Array): void {
  const add = (at: number, first: number, second: number) => {
    low[at] = mix(mix(low[at], first, FIRST), second, FIRST);
    high[at] = mix(mix(high[at], second, SECOND), first, SECOND);
  };
  if (isOrdered(column)) {
    const { values } = column;
    for (let at = 0; at < rows.length; at++) {
      const value = values[rows[at]];
      // Spreadsheets and R drop the last digits of a long fraction. NaN has many bit patterns, and 0 has two.
      double.setFloat64(0, Number.isNaN(value) ? Infinity : (Number.isInteger(value) ? value : Math.fround(value)) + 0);
      add(at, double.getInt32(0), double.getInt32(4));
    }
  } else {
    const { codes } = column;
    const labels = levelList(column.levels);
    const [first, second] = [FIRST, SECOND].map((by) => [0, ...labels.map((label) => levelHash(label, by))]);
    for (let at = 0; at < rows.length; at++) add(at, first[codes[rows[at]]], second[codes[rows[at]]]);
  }
}

/** The keys of these rows, from their cells as read. Without a target, the last byte is 0. */
export function rowKeys(
  features: Column[],
  target: Column | undefined,
  rows: Uint32Array,
  bytes: number,
): Float64Array {
  const halves = [FIRST, SECOND].map((seed) => new Int32Array(rows.length).fill(seed));
  const [low, high] = halves;
  for (const column of features) mixColumn(halves, column, rows);
  const hashes = new Float64Array(rows.length).map(
    (_, at) => ((high[at] & 0xff) * 2 ** 32 + (low[at] >>> 0)) % 256 ** bytes,
  );
  if (target) mixColumn(halves, target, rows);
  return hashes.map((hash, at) => hash * TARGET_KEYS + (target ? high[at] >>> 24 : 0));
}
