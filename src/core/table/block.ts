import { shared } from '../shared-arrays';
import { readDate } from './dates';
import { isMissingSpelling } from './missing';
import { HAS_COMMA, HAS_POINT, PlainNumbers, POWERS_OF_TEN } from './numbers';
import type { Records } from './rows';

/**
 * The rows of one chunk, column by column, before any column's type is known. A column's piece is either plain numbers
 * or codes into its distinct spellings. A few flat arrays hold it all, so it is small and cheap to send.
 */
export interface Block {
  rowCount: number;
  /** The line of each row, or of the first alone where each of the others is on the next line. */
  lines: Uint32Array;
  /** PIECE_WORDS for each column, and for one more to mark the end: its form, offset, first spelling and `sure`. */
  pieces: Uint32Array;
  data: Uint8Array;
  /** Spelling i is the UTF-8 from text[offsets[i]] up to text[offsets[i + 1]]. */
  text: Uint8Array;
  offsets: Uint32Array;
}

/** Numbers are stored as `value * scale` where that is a small integer, with `gap` for a missing one. */
export interface NumberPiece {
  kind: 'numbers';
  stored: Int8Array | Int16Array | Int32Array | Float64Array;
  scale: number;
  gap: number;
  /** Whether the numbers are the times of ISO dates. */
  areDates: boolean;
  /** See `PlainNumbers`. */
  marks: number;
  sure: number;
}

export interface SpellingPiece {
  kind: 'spellings';
  codes: NumberPiece['stored'];
  text: Uint8Array;
  offsets: Uint32Array;
}

const PIECE_WORDS = 4;
/** A form is two bits for the store, these two flags, two bits for the marks, and the power of ten of the scale. */
const IS_PLAIN = 4;
const ARE_DATES = 8;
const STORES = [Int8Array, Int16Array, Int32Array, Float64Array];
const GAPS = [-(2 ** 7), -(2 ** 15), -(2 ** 31), NaN];
const DOUBLES = 3;

const narrowestStore = (largest: number): number => {
  const store = GAPS.findIndex((gap) => largest < -gap);
  return store < 0 ? DOUBLES : store;
};

/** Fills `values` and tells whether every cell is a plain number or missing, with one decimal mark among them. */
function readPlain(cells: string[][], field: number, numbers: PlainNumbers, values: Float64Array): boolean {
  let hasNumber = false;
  for (let row = 0; row < cells.length; row++) {
    const cell = cells[row][field];
    let value = cell === '' ? NaN : numbers.read(cell);
    if (value !== value && cell !== '') {
      value = numbers.read(cell.trim());
      if (value !== value && !isMissingSpelling(cell)) return false;
    }
    // Adding zero turns -0 into 0, so that equal values have equal bits.
    values[row] = value + 0;
    hasNumber ||= value === value;
  }
  return hasNumber && (numbers.marks & (HAS_POINT | HAS_COMMA)) !== (HAS_POINT | HAS_COMMA);
}

/** Fills `values` and tells whether the cells are ISO timestamps, which repeat too little to keep as spellings. */
function readTimestamps(cells: string[][], field: number, values: Float64Array): boolean {
  if (!/^\d{4}-\d\d-\d\d.\d/.test(cells[0]?.[field] ?? '')) return false;
  return cells.every((record, row) => {
    const cell = record[field];
    values[row] = (cell[4] === '-' ? readDate(cell)?.dmy : NaN) ?? NaN;
    return !Number.isNaN(values[row]) || isMissingSpelling(cell);
  });
}

/** Turns the values into integers where that loses nothing, and returns the store that holds them. */
function scaleDown(values: Float64Array, decimals: number): number {
  if (decimals >= POWERS_OF_TEN.length) return DOUBLES;
  const scale = POWERS_OF_TEN[decimals];
  let largest = 0;
  for (let row = 0; row < values.length; row++) {
    if (Number.isNaN(values[row])) continue;
    const whole = Math.round(values[row] * scale);
    if (whole / scale !== values[row]) return DOUBLES;
    largest = Math.max(largest, Math.abs(whole));
  }
  const store = narrowestStore(largest);
  if (store === DOUBLES) return store;
  for (let row = 0; row < values.length; row++) {
    values[row] = Number.isNaN(values[row]) ? GAPS[store] : Math.round(values[row] * scale);
  }
  return store;
}

/** Fills `codes`, adds the column's distinct cells to `spellings`, and returns the store that holds the codes. */
function readSpellings(cells: string[][], field: number, spellings: string[], codes: Float64Array): number {
  const known = new Map<string, number>();
  for (let row = 0; row < cells.length; row++) {
    const cell = cells[row][field];
    let code = known.get(cell);
    if (code === undefined) {
      known.set(cell, (code = known.size));
      spellings.push(cell);
    }
    codes[row] = code;
  }
  return narrowestStore(known.size);
}

function packText(spellings: readonly string[]): Pick<Block, 'text' | 'offsets'> {
  // No cell holds a NUL, so one call can encode them all.
  const text = new TextEncoder().encode(`${spellings.join('\0')}\0`);
  const offsets = new Uint32Array(spellings.length + 1);
  for (let from = 0, to = 0, next = 1; next < offsets.length; from++) {
    if (text[from] === 0) offsets[next++] = to;
    else text[to++] = text[from];
  }
  return { text, offsets };
}

/** Where this thread lays out a block before its size is known. */
let room = new ArrayBuffer(0);

/** Blocks lie side by side in shared slabs, which are sent without a copy and go back to the system whole. */
const SLAB_BYTES = 2 ** 20;
let slabRest: Uint8Array = new Uint8Array(0);

/** A lasting copy of the room's first bytes, aligned for doubles. */
function keep(size: number): Uint8Array {
  const taken = 8 * Math.ceil(size / 8);
  if (slabRest.length < taken) slabRest = shared(Uint8Array, Math.max(SLAB_BYTES, taken));
  const kept = slabRest.subarray(0, size);
  slabRest = slabRest.subarray(taken, slabRest.length);
  kept.set(new Uint8Array(room, 0, size));
  return kept;
}

/** Columns in `spelled` keep their cells' text even where those are plain numbers. */
export function packBlock({ cells, lines }: Records, width: number, spelled: ReadonlySet<number>): Block {
  const rowCount = cells.length;
  const pieces = new Uint32Array(PIECE_WORDS * (width + 1));
  const mostBytes = 8 * width * (rowCount + 1);
  if (room.byteLength < mostBytes) room = new ArrayBuffer(2 * mostBytes);
  const values = new Float64Array(rowCount);
  const spellings: string[] = [];
  let size = 0;
  for (let field = 0; field < width; field++) {
    const numbers = new PlainNumbers();
    const areDates = !spelled.has(field) && readTimestamps(cells, field, values);
    const isPlain = areDates || (!spelled.has(field) && readPlain(cells, field, numbers, values));
    const store = isPlain ? scaleDown(values, numbers.decimals) : readSpellings(cells, field, spellings, values);
    const Store = STORES[store];
    size = Math.ceil(size / Store.BYTES_PER_ELEMENT) * Store.BYTES_PER_ELEMENT;
    new Store(room, size, rowCount).set(values);
    const decimals = store === DOUBLES ? 0 : numbers.decimals;
    pieces[PIECE_WORDS * field] =
      store | (isPlain ? IS_PLAIN | (areDates ? ARE_DATES : 0) | (numbers.marks << 4) | (decimals << 6) : 0);
    pieces[PIECE_WORDS * field + 1] = size;
    pieces[PIECE_WORDS * (field + 1) + 2] = spellings.length;
    pieces[PIECE_WORDS * field + 3] = numbers.sure;
    size += rowCount * Store.BYTES_PER_ELEMENT;
  }
  const areConsecutive = lines[rowCount - 1] - lines[0] === rowCount - 1;
  const keptLines = new Uint32Array(areConsecutive ? [lines[0]] : lines);
  return { rowCount, lines: keptLines, pieces, data: keep(size), ...packText(spellings) };
}

export const countRows = (blocks: readonly Block[]): number => blocks.reduce((sum, block) => sum + block.rowCount, 0);

/** How many of a piece's numbers are missing. The platform's search is the quickest way to learn that none is. */
export function countGaps({ stored, gap }: NumberPiece): number {
  if (!stored.includes(gap)) return 0;
  let gaps = 0;
  for (let row = 0; row < stored.length; row++) if (stored[row] === gap || Number.isNaN(stored[row])) gaps++;
  return gaps;
}

export const lineOf = ({ lines }: Block, row: number): number => (lines.length === 1 ? lines[0] + row : lines[row]);

export function pieceOf(block: Block, field: number): NumberPiece | SpellingPiece {
  const { pieces, text, data } = block;
  const at = PIECE_WORDS * field;
  const form = pieces[at];
  const stored = new STORES[form & 3](data.buffer as ArrayBuffer, data.byteOffset + pieces[at + 1], block.rowCount);
  if (form & IS_PLAIN) {
    return {
      kind: 'numbers',
      stored,
      scale: POWERS_OF_TEN[form >> 6],
      gap: GAPS[form & 3],
      areDates: (form & ARE_DATES) !== 0,
      marks: (form >> 4) & 3,
      sure: pieces[at + 3],
    };
  }
  const offsets = block.offsets.subarray(pieces[at + 2], pieces[at + PIECE_WORDS + 2] + 1);
  return { kind: 'spellings', codes: stored, text, offsets };
}

const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** The distinct cells of a piece. */
export function paddedSpellingsOf({ text, offsets }: SpellingPiece): string[] {
  const [first, last] = [offsets[0], offsets[offsets.length - 1]];
  const all = decoder.decode(text.subarray(first, last));
  const isAscii = all.length === last - first;
  return Array.from({ length: offsets.length - 1 }, (_, code) => {
    const [start, end] = [offsets[code], offsets[code + 1]];
    return isAscii ? all.slice(start - first, end - first) : decoder.decode(text.subarray(start, end));
  });
}

export const spellingsOf = (piece: SpellingPiece): string[] => paddedSpellingsOf(piece).map((cell) => cell.trim());

/** How many rows have each spelling. */
export function countsOf({ codes, offsets }: SpellingPiece): Uint32Array {
  const counts = new Uint32Array(offsets.length - 1);
  for (let row = 0; row < codes.length; row++) counts[codes[row]]++;
  return counts;
}
