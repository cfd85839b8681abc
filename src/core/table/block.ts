import type { Codes } from '../shared-arrays';
import { readDate } from './dates';
import { isMissingSpelling } from './missing';
import { HAS_COMMA, HAS_POINT, PlainNumbers } from './numbers';
import { MOST_PACKED_BYTES, NumberPacker } from './packed-numbers';
import { packLines, type RowLines } from './row-lines';
import type { Records } from './rows';
import { aligned, keep } from './slabs';

/**
 * The rows of one chunk, column by column, before any column's type is known. A column's piece is either plain numbers
 * or codes into its distinct spellings. A few flat arrays hold it all, so it is small and cheap to send.
 */
export interface Block extends RowLines {
  /** PIECE_WORDS for each column, and for one more to mark the end: its form, offset, first spelling and gaps. */
  pieces: Uint32Array;
  data: Uint8Array;
  /** Spelling i is the UTF-8 from text[offsets[i]] up to text[offsets[i + 1]], trimmed of paddings[i] spaces. */
  text: Uint8Array;
  offsets: Uint16Array | Uint32Array;
  paddings: Uint8Array | null;
}

export interface NumberPiece {
  kind: 'numbers';
  packed: Uint8Array;
  /** See `NumberPacker`. */
  gaps: number;
  fitsSingle: boolean;
  /** Whether the numbers are the times of ISO dates. */
  areDates: boolean;
  /** See `PlainNumbers`. */
  marks: number;
  sure: number;
}

export interface SpellingPiece extends Pick<Block, 'text' | 'offsets' | 'paddings'> {
  kind: 'spellings';
  codes: Codes;
}

const PIECE_WORDS = 4;
/** A form is two bits for the store of codes or for the marks, then these flags, then `sure`. */
const IS_PLAIN = 4;
const ARE_DATES = 8;
const FITS_SINGLE = 16;
const SURE_SHIFT = 5;
const STORES = [Uint8Array, Uint16Array, Uint32Array];
/** In place of a store: no cell repeats, so each row's code is its own number. */
const ALL_DISTINCT = 3;

/** Packs the cells and tells whether every one is a plain number or missing, with one decimal mark among them. */
function readPlain(cells: string[][], field: number, numbers: PlainNumbers, packer: NumberPacker): boolean {
  for (let row = 0; row < cells.length; row++) {
    const cell = cells[row][field];
    let value = cell === '' ? NaN : numbers.read(cell);
    if (value !== value && cell !== '' && cell !== 'NA') {
      value = numbers.read(cell.trim());
      if (value !== value && !isMissingSpelling(cell)) return false;
    }
    packer.add(value);
  }
  return packer.gaps < cells.length && (numbers.marks & (HAS_POINT | HAS_COMMA)) !== (HAS_POINT | HAS_COMMA);
}

/** Packs the cells and tells whether they are ISO timestamps, which repeat too little to keep as spellings. */
const readTimestamps = (cells: string[][], field: number, packer: NumberPacker): boolean =>
  cells.every((record) => {
    const cell = record[field];
    const time = (cell[4] === '-' ? readDate(cell)?.dmy : NaN) ?? NaN;
    packer.add(time);
    return !Number.isNaN(time) || isMissingSpelling(cell);
  });

/** The code last seen for each outline of a cell. A Map would first hash every new string, which is much slower. */
const lastCodes = new Uint32Array(256);

/** Fills `codes`, adds the column's distinct cells to `spellings`, and returns the store that holds the codes. */
function readSpellings(cells: string[][], field: number, spellings: string[], codes: Uint32Array): number {
  const known = new Map<string, number>();
  const first = spellings.length;
  for (let row = 0; row < cells.length; row++) {
    const cell = cells[row][field];
    const last = cell.length - 1;
    const outline =
      last < 0
        ? 0
        : (last + 7 * cell.charCodeAt(0) + 29 * cell.charCodeAt(last >> 1) + 67 * cell.charCodeAt(last)) & 255;
    let code: number | undefined = lastCodes[outline];
    if (first + code >= spellings.length || spellings[first + code] !== cell) {
      code = known.get(cell);
      if (code === undefined) {
        known.set(cell, (code = known.size));
        spellings.push(cell);
      }
      lastCodes[outline] = code;
    }
    codes[row] = code;
  }
  if (known.size === cells.length) return ALL_DISTINCT;
  return known.size <= 2 ** 8 ? 0 : known.size <= 2 ** 16 ? 1 : 2;
}

function packText(spellings: readonly string[]): Pick<Block, 'text' | 'offsets' | 'paddings'> {
  const trimmed = spellings.map((spelling) => spelling.trim());
  const paddingOf = (index: number) => Math.min(spellings[index].length - trimmed[index].length, 255);
  const isPadded = trimmed.some((_, index) => paddingOf(index) > 0);
  // No cell holds a NUL, so one call can encode them all.
  const text = new TextEncoder().encode(`${trimmed.join('\0')}\0`);
  const Offsets = text.length - spellings.length < 2 ** 16 ? Uint16Array : Uint32Array;
  const offsets = new Offsets(spellings.length + 1);
  for (let from = 0, to = 0, next = 1; next < offsets.length; from++) {
    if (text[from] === 0) offsets[next++] = to;
    else text[to++] = text[from];
  }
  return {
    text: keep(Uint8Array, text.subarray(0, offsets[spellings.length])),
    offsets: keep<Block['offsets']>(Offsets, offsets),
    paddings: isPadded
      ? keep(
          Uint8Array,
          trimmed.map((_, index) => paddingOf(index)),
        )
      : null,
  };
}

/** Where this thread lays out a block before its size is known. */
let room = new Uint8Array(0);

/** Writes codes into the room, and returns the place after them. */
function storeCodes(codes: Uint32Array, store: number, start: number): number {
  const Store = STORES[store];
  const stored = new Store(room.buffer, aligned(start, Store.BYTES_PER_ELEMENT), codes.length);
  stored.set(codes);
  return stored.byteOffset + stored.byteLength;
}

let counting = new Uint32Array(0);

function codesOf({ data, rowCount }: Block, store: number, start: number): Codes {
  if (store === ALL_DISTINCT) {
    if (counting.length < rowCount) counting = new Uint32Array(2 * rowCount).map((_, row) => row);
    return counting.subarray(0, rowCount);
  }
  const Store = STORES[store];
  return new Store(data.buffer as ArrayBuffer, data.byteOffset + aligned(start, Store.BYTES_PER_ELEMENT), rowCount);
}

/** Columns in `spelled` keep their cells' text even where those are plain numbers. */
export function packBlock({ cells, lines }: Records, width: number, spelled: ReadonlySet<number>): Block {
  const rowCount = cells.length;
  const pieces = new Uint32Array(PIECE_WORDS * (width + 1));
  const mostBytes = MOST_PACKED_BYTES * width * (rowCount + 1);
  if (room.length < mostBytes) room = new Uint8Array(2 * mostBytes);
  const codes = new Uint32Array(rowCount);
  const spellings: string[] = [];
  for (let field = 0, at = 0; field < width; field++, at += PIECE_WORDS) {
    const start = pieces[at + 1];
    const numbers = new PlainNumbers();
    const packer = new NumberPacker(room, start);
    const areDates = /^\d{4}-\d\d-\d\d.\d/.test(cells[0]?.[field] ?? '');
    const isPlain =
      !spelled.has(field) &&
      (areDates ? readTimestamps(cells, field, packer) : readPlain(cells, field, numbers, packer));
    if (isPlain) {
      const flags = IS_PLAIN | (areDates ? ARE_DATES : 0) | (packer.fitsSingle ? FITS_SINGLE : 0);
      pieces[at] = numbers.marks | flags | (numbers.sure << SURE_SHIFT);
      pieces[at + 3] = packer.gaps;
      pieces[at + PIECE_WORDS + 1] = packer.at;
    } else {
      pieces[at] = readSpellings(cells, field, spellings, codes);
      pieces[at + PIECE_WORDS + 1] = pieces[at] === ALL_DISTINCT ? start : storeCodes(codes, pieces[at], start);
    }
    pieces[at + PIECE_WORDS + 2] = spellings.length;
  }
  const data = keep(Uint8Array, room.subarray(0, pieces[PIECE_WORDS * width + 1]));
  return { ...packLines(lines), pieces: keep(Uint32Array, pieces), data, ...packText(spellings) };
}

export const sizeOf = ({ data, text, offsets }: Block): number => data.length + text.length + offsets.byteLength;

export function pieceOf(block: Block, field: number): NumberPiece | SpellingPiece {
  const { pieces, text, data } = block;
  const at = PIECE_WORDS * field;
  const form = pieces[at];
  if (form & IS_PLAIN) {
    return {
      kind: 'numbers',
      packed: data.subarray(pieces[at + 1], pieces[at + PIECE_WORDS + 1]),
      gaps: pieces[at + 3],
      fitsSingle: (form & FITS_SINGLE) !== 0,
      areDates: (form & ARE_DATES) !== 0,
      marks: form & 3,
      sure: form >>> SURE_SHIFT,
    };
  }
  const [first, end] = [pieces[at + 2], pieces[at + PIECE_WORDS + 2]];
  return {
    kind: 'spellings',
    codes: codesOf(block, form, pieces[at + 1]),
    text,
    offsets: block.offsets.subarray(first, end + 1),
    paddings: block.paddings?.subarray(first, end) ?? null,
  };
}

const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** The distinct cells of a piece, trimmed, so that some may be equal. */
export function spellingsOf({ text, offsets }: SpellingPiece): string[] {
  const [first, last] = [offsets[0], offsets[offsets.length - 1]];
  const all = decoder.decode(text.subarray(first, last));
  const isAscii = all.length === last - first;
  const spellings: string[] = [];
  for (let code = 0; code < offsets.length - 1; code++) {
    const start = offsets[code];
    const end = offsets[code + 1];
    spellings.push(isAscii ? all.slice(start - first, end - first) : decoder.decode(text.subarray(start, end)));
  }
  return spellings;
}

/** How many rows have each spelling. */
export function countsOf({ codes, offsets }: SpellingPiece): Uint32Array {
  const counts = new Uint32Array(offsets.length - 1);
  for (let row = 0; row < codes.length; row++) counts[codes[row]]++;
  return counts;
}
