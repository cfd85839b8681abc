import type { Codes } from '../shared-arrays';
import type { Alphabet } from './alphabet';
import { readDate } from './dates';
import { fileChanged } from './encoding';
import { afterText, decodeText, encodeTexts, splitTexts } from './labels';
import { isMissingSpelling } from './missing';
import { DOTTED_MONTH, HAS_COMMA, HAS_POINT, PlainNumbers } from './numbers';
import { MOST_PACKED_BYTES, NumberPacker } from './packed-numbers';
import { packLines, type RowLines } from './row-lines';
import type { Records } from './rows';
import { aligned, Slabs } from './slabs';
import { addToHeap, type Heap } from './heap';

/**
 * The rows of one chunk, column by column, before any column's type is known. A column's piece is either plain numbers
 * or codes into its spellings. A few flat arrays hold it all, so it is small and cheap to send.
 */
export interface Block extends RowLines {
  /**
   * PIECE_WORDS for each column, and for one more to mark the end: its form, its offsets in the data and the text, and
   * its count of gaps or of spellings.
   */
  pieces: Uint32Array;
  data: Uint8Array;
  /** The trimmed spellings, in the heap. */
  text: Uint8Array;
  alphabet: Alphabet | undefined;
  /** Some columns again, as spellings. */
  respelled?: { fields: ReadonlySet<number>; block: Block };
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

export interface SpellingPiece {
  kind: 'spellings';
  codes: Codes;
  text: Uint8Array;
  alphabet: Alphabet | undefined;
  count: number;
  /** How many spaces each spelling was trimmed of, if any was. */
  paddings: Uint8Array | null;
}

const PIECE_WORDS = 4;
/** A form is two bits for the store of codes or for the marks, then these flags, then `sure`. */
const IS_PLAIN = 4;
const ARE_DATES = 8;
const FITS_SINGLE = 16;
const IS_PADDED = 32;
const SURE_SHIFT = 6;
const STORES = [Uint8Array, Uint16Array, Uint32Array];
/** In place of a store: each row has a spelling of its own, since codes would take more than the repeats do. */
const ROW_BY_ROW = 3;
const MOST_DISTINCT_SHARE = 2 / 3;

const mayBeMonth = (cell: string): boolean => DOTTED_MONTH.test(cell.trim()) || isMissingSpelling(cell);

/**
 * Packs the cells and tells whether every one is a plain number or missing, with one decimal mark among them. Only
 * their spellings can show whether numbers that are all like 3.2021 are months.
 */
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
  if (numbers.marks === HAS_POINT && cells.every((record) => mayBeMonth(record[field]))) return false;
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

/** Fills `codes`, adds the column's cells to `spellings`, and returns the store that holds the codes. */
function readSpellings(cells: string[][], field: number, spellings: string[], codes: Uint32Array): number {
  const known = new Map<string, number>();
  const first = spellings.length;
  let repeatedText = 0;
  for (let row = 0; row < cells.length; row++) {
    const cell = cells[row][field];
    const last = cell.length - 1;
    repeatedText += cell.length + 1;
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
        repeatedText -= cell.length + 1;
      }
      lastCodes[outline] = code;
    }
    codes[row] = code;
  }
  const store = known.size <= 2 ** 8 ? 0 : known.size <= 2 ** 16 ? 1 : 2;
  if (known.size <= MOST_DISTINCT_SHARE * cells.length && (store === 0 || repeatedText > cells.length << store))
    return store;
  for (let row = 0; row < cells.length; row++) spellings[first + row] = cells[row][field];
  return ROW_BY_ROW;
}

/** Where this thread lays out a block before its size is known. */
let room = new Uint8Array(0);
const slabs = new Slabs();

/** Writes codes into the room, and returns the place after them. */
function storeCodes(codes: Uint32Array, store: number, start: number): number {
  const Store = STORES[store];
  const stored = new Store(room.buffer, aligned(start, Store.BYTES_PER_ELEMENT), codes.length);
  stored.set(codes);
  return stored.byteOffset + stored.byteLength;
}

/** Trims the spellings from `first` on. If any was padded, writes all their paddings and returns the place after. */
function storePaddings(spellings: string[], first: number, start: number): number {
  let isPadded = false;
  for (let at = first; at < spellings.length; at++) {
    const trimmed = spellings[at].trim();
    room[start + at - first] = Math.min(spellings[at].length - trimmed.length, 255);
    isPadded ||= trimmed.length < spellings[at].length;
    spellings[at] = trimmed;
  }
  return isPadded ? start + spellings.length - first : start;
}

/** Encodes all the spellings in one call, and notes where each piece's begin. */
function packText(spellings: readonly string[], pieces: Uint32Array, heap: Heap): Uint8Array {
  const text = encodeTexts(spellings, heap.alphabet);
  if (!text) throw fileChanged();
  for (let at = 0, end = 0; at + PIECE_WORDS < pieces.length; at += PIECE_WORDS) {
    for (let left = pieces[at] & IS_PLAIN ? 0 : pieces[at + 3]; left > 0; left--) end = afterText(text, end);
    pieces[at + PIECE_WORDS + 2] = end;
  }
  return addToHeap(heap, text);
}

let counting = new Uint32Array(0);

function codesOf({ data, rowCount }: Block, store: number, start: number): Codes {
  if (store === ROW_BY_ROW) {
    if (counting.length < rowCount) counting = new Uint32Array(2 * rowCount).map((_, row) => row);
    return counting.subarray(0, rowCount);
  }
  const Store = STORES[store];
  return new Store(data.buffer as ArrayBuffer, data.byteOffset + aligned(start, Store.BYTES_PER_ELEMENT), rowCount);
}

/** With `spelled`, packs those columns alone, and keeps their cells' text even where it is plain numbers. */
export function packBlock({ cells, lines }: Records, width: number, heap: Heap, spelled?: ReadonlySet<number>): Block {
  const rowCount = cells.length;
  const pieces = new Uint32Array(PIECE_WORDS * (width + 1));
  const mostBytes = MOST_PACKED_BYTES * width * (rowCount + 1);
  if (room.length < mostBytes) room = new Uint8Array(2 * mostBytes);
  const codes = new Uint32Array(rowCount);
  const spellings: string[] = [];
  for (let field = 0, at = 0; field < width; field++, at += PIECE_WORDS) {
    let end = pieces[at + 1];
    const numbers = new PlainNumbers();
    const packer = new NumberPacker(room, end);
    const areDates = /^\d{4}-\d\d-\d\d.\d/.test(cells[0]?.[field] ?? '');
    if (!spelled && (areDates ? readTimestamps(cells, field, packer) : readPlain(cells, field, numbers, packer))) {
      const flags = IS_PLAIN | (areDates ? ARE_DATES : 0) | (packer.fitsSingle ? FITS_SINGLE : 0);
      pieces[at] = numbers.marks | flags | (numbers.sure << SURE_SHIFT);
      pieces[at + 3] = packer.gaps;
      end = packer.at;
    } else if (!spelled || spelled.has(field)) {
      const first = spellings.length;
      const store = readSpellings(cells, field, spellings, codes);
      const afterCodes = store === ROW_BY_ROW ? end : storeCodes(codes, store, end);
      end = storePaddings(spellings, first, afterCodes);
      pieces[at] = store | (end > afterCodes ? IS_PADDED : 0);
      pieces[at + 3] = spellings.length - first;
    }
    pieces[at + PIECE_WORDS + 1] = end;
  }
  const data = slabs.keep(Uint8Array, room.subarray(0, pieces[PIECE_WORDS * width + 1]));
  const text = packText(spellings, pieces, heap);
  return { ...packLines(lines), pieces: slabs.keep(Uint32Array, pieces), data, text, alphabet: heap.alphabet };
}

/** The sum of a measure over these blocks and the ones that they were read again as. */
export const sumOverBlocks = (blocks: readonly Block[], measure: (block: Block) => number): number =>
  blocks.reduce((sum, block) => sum + measure(block) + (block.respelled ? measure(block.respelled.block) : 0), 0);

export function pieceOf(block: Block, field: number): NumberPiece | SpellingPiece {
  const { pieces, text, alphabet, data, respelled } = block;
  if (respelled?.fields.has(field)) return pieceOf(respelled.block, field);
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
  const count = pieces[at + 3];
  const end = pieces[at + PIECE_WORDS + 1];
  return {
    kind: 'spellings',
    codes: codesOf(block, form & 3, pieces[at + 1]),
    text: text.subarray(pieces[at + 2], pieces[at + PIECE_WORDS + 2]),
    alphabet,
    count,
    paddings: form & IS_PADDED ? data.subarray(end - count, end) : null,
  };
}

/** The `count` of a piece of spellings, or 0 for one of numbers, without the cost of the piece. */
export function spellingCountOf({ pieces, respelled }: Block, field: number): number {
  if (respelled?.fields.has(field)) return spellingCountOf(respelled.block, field);
  return pieces[PIECE_WORDS * field] & IS_PLAIN ? 0 : pieces[PIECE_WORDS * field + 3];
}

/** The trimmed cells that a piece's codes stand for. Some may be equal. */
export const spellingsOf = ({ text, alphabet }: SpellingPiece): string[] => splitTexts(decodeText(text, alphabet));

/** How many rows have each spelling. */
export function countsOf({ codes, count }: SpellingPiece): Uint32Array {
  const counts = new Uint32Array(count);
  for (let row = 0; row < codes.length; row++) counts[codes[row]]++;
  return counts;
}
