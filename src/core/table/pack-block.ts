import { passingRoom } from '../shared-arrays';
import {
  ARE_DATES,
  type Block,
  type FieldFlags,
  FITS_SINGLE,
  IS_PADDED,
  IS_PLAIN,
  PIECE_WORDS,
  ROW_BY_ROW,
  STORES,
  SURE_SHIFT,
} from './block';
import { readDate } from '../cells/dates';
import { fileChanged } from './encoding';
import { addToHeap, type Heap } from './heap';
import { afterText, encodeTexts } from './labels';
import { isMissingSpelling } from '../cells/missing';
import { DOTTED_MONTH, HAS_COMMA, HAS_POINT, PlainNumbers } from '../cells/numbers';
import { MOST_PACKED_BYTES, NumberPacker } from './packed-numbers';
import { packLines } from './row-lines';
import type { Records } from './rows';
import { aligned, Slabs } from './slabs';

const MOST_DISTINCT_SHARE = 2 / 3;

const mayBeMonth = (cell: string): boolean => DOTTED_MONTH.test(cell.trim()) || isMissingSpelling(cell);

/**
 * Packs the cells and tells whether every one is a plain number or missing, with one decimal mark among them. Only
 * their spellings can show whether numbers that are all like 3.2021 are months.
 */
function readPlain(cells: string[][], field: number, numbers: PlainNumbers, packer: NumberPacker): boolean {
  const start = packer.at;
  let textBytes = cells.length;
  for (let row = 0; row < cells.length; row++) {
    const cell = cells[row][field];
    textBytes += cell.length;
    let value = cell === '' ? NaN : numbers.read(cell);
    if (value !== value && cell !== '' && cell !== 'NA') {
      value = numbers.read(cell.trim());
      if (value !== value && !isMissingSpelling(cell)) return false;
    }
    packer.add(value);
  }
  // Cells like 5e-9 are much smaller as text.
  if (packer.at - start > 1.5 * textBytes) return false;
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
const dataRoom = passingRoom();
const slabs = new Slabs();

/** Writes codes into the room, and returns the place after them. */
function storeCodes(codes: Uint32Array, store: number, room: Uint8Array, start: number): number {
  const Store = STORES[store];
  const stored = new Store(room.buffer as ArrayBuffer, aligned(start, Store.BYTES_PER_ELEMENT), codes.length);
  stored.set(codes);
  return stored.byteOffset + stored.byteLength;
}

/** Trims the spellings from `first` on. If any was padded, writes all their paddings and returns the place after. */
function storePaddings(spellings: string[], first: number, room: Uint8Array, start: number): number {
  let isPadded = false;
  for (let at = first; at < spellings.length; at++) {
    const trimmed = spellings[at].trim();
    room[start + at - first] = Math.min(spellings[at].length - trimmed.length, 255);
    isPadded ||= trimmed.length < spellings[at].length;
    spellings[at] = trimmed;
  }
  return isPadded ? start + spellings.length - first : start;
}

/** Encoding costs much for each call, but all the spellings of a wide chunk would take more than its cells. */
const SPELLINGS_AT_ONCE = 4096;

/** Encodes the spellings of the pieces from `first` to before `after`, and notes where each piece's end. */
function packText(
  spellings: readonly string[],
  pieces: Uint32Array,
  first: number,
  after: number,
  heap: Heap,
): Uint8Array {
  const text = encodeTexts(spellings, heap.alphabet);
  if (!text) throw fileChanged();
  for (let at = first, end = 0; at < after; at += PIECE_WORDS) {
    for (let left = pieces[at] & IS_PLAIN ? 0 : pieces[at + 3]; left > 0; left--) end = afterText(text, end);
    pieces[at + PIECE_WORDS + 2] = pieces[first + 2] + end;
  }
  return text;
}

/** With `spelled`, packs those columns alone, and keeps their cells' text even where it is plain numbers. */
export function packBlock({ cells, lines }: Records, width: number, heap: Heap, spelled?: FieldFlags): Block {
  const rowCount = cells.length;
  const pieces = slabs.take(Uint32Array, PIECE_WORDS * (width + 1));
  const room = dataRoom(MOST_PACKED_BYTES * width * (rowCount + 1));
  const codes = new Uint32Array(rowCount);
  const texts: Uint8Array[] = [];
  let spellings: string[] = [];
  for (let field = 0, at = 0, encodedTo = 0; field < width; field++, at += PIECE_WORDS) {
    let end = pieces[at + 1];
    const numbers = new PlainNumbers();
    const packer = new NumberPacker(room, end);
    const areDates = /^\d{4}-\d\d-\d\d.\d/.test(cells[0]?.[field] ?? '');
    if (!spelled && (areDates ? readTimestamps(cells, field, packer) : readPlain(cells, field, numbers, packer))) {
      const flags = IS_PLAIN | (areDates ? ARE_DATES : 0) | (packer.fitsSingle ? FITS_SINGLE : 0);
      pieces[at] = numbers.marks | flags | (numbers.sure << SURE_SHIFT);
      pieces[at + 3] = packer.gaps;
      end = packer.at;
    } else if (!spelled || spelled[field]) {
      const first = spellings.length;
      const store = readSpellings(cells, field, spellings, codes);
      const afterCodes = store === ROW_BY_ROW ? end : storeCodes(codes, store, room, end);
      end = storePaddings(spellings, first, room, afterCodes);
      pieces[at] = store | (end > afterCodes ? IS_PADDED : 0);
      pieces[at + 3] = spellings.length - first;
    }
    pieces[at + PIECE_WORDS + 1] = end;
    if (spellings.length < SPELLINGS_AT_ONCE && field < width - 1) continue;
    texts.push(packText(spellings, pieces, encodedTo, at + PIECE_WORDS, heap));
    [spellings, encodedTo] = [[], at + PIECE_WORDS];
  }
  const data = slabs.keep(Uint8Array, room.subarray(0, pieces[PIECE_WORDS * width + 1]));
  return { ...packLines(lines), pieces, data, text: addToHeap(heap, texts), alphabet: heap.alphabet };
}
