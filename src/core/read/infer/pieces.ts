import { formatDate, readDate } from '../../cells/dates';
import { isMissingLevel, isMissingSpelling } from '../../cells/missing';
import { DOTTED_MONTH, HAS_COMMA, HAS_POINT, PlainNumbers } from '../../cells/numbers';
import type { Codes } from '../../shared-arrays';
import type { CodedTexts } from '../../table/code-levels';
import { decodeTexts, encodeTexts } from '../../table/levels';

/** One column of a chunk whose cells are all plain numbers, or all ISO timestamps, or missing. */
export interface NumberPiece {
  kind: 'numbers';
  values: Float32Array | Float64Array;
  areDates: boolean;
  gaps: number;
  /** See `PlainNumbers`. */
  marks: number;
  sure: number;
}

/** Any other column of a chunk: its distinct cells, trimmed, and empty where they are missing levels. */
export interface SpellingPiece extends CodedTexts {
  kind: 'spellings';
  codes: Codes;
  /** How many spaces were trimmed from each spelling; null if none had any. */
  paddings: Uint8Array | null;
  /** How missing was written, other than as an empty cell. */
  missingSpellings: string[];
  /** In a file that has types, the value of each spelling that is a numeric cell, and NaN for the others. */
  numbers?: Float64Array;
}

/** Pieces are made on any thread, before a column's type is known. */
export type Piece = NumberPiece | SpellingPiece;

const mayBeMonth = (cell: string): boolean => DOTTED_MONTH.test(cell.trim()) || isMissingSpelling(cell);

/** Null unless every cell is a plain number or missing, with one decimal mark among them, or an ISO timestamp. */
function numberPiece(rows: string[][], field: number): NumberPiece | null {
  // Timestamps repeat too little to keep as spellings.
  const areDates = /^\d{4}-\d\d-\d\d.\d/.test(rows[0][field]);
  const numbers = new PlainNumbers();
  const values = new Float64Array(rows.length);
  let gaps = 0;
  let fitsSingle = true;
  for (let row = 0; row < rows.length; row++) {
    const cell = rows[row][field];
    let value = cell === '' ? NaN : areDates ? readIsoDate(cell) : numbers.read(cell);
    if (value !== value && cell !== '' && cell !== 'NA') {
      value = areDates ? NaN : numbers.read(cell.trim());
      if (value !== value && !isMissingSpelling(cell)) return null;
    }
    if (value !== value) gaps++;
    else if (Math.fround(value) !== value) fitsSingle = false;
    values[row] = value;
  }
  const { marks, sure } = numbers;
  if (gaps === rows.length || marks === (HAS_POINT | HAS_COMMA)) return null;
  // Numbers that are all like 3.2021 may be months, which only their text can show.
  if (marks === HAS_POINT && rows.every((cells) => mayBeMonth(cells[field]))) return null;
  return { kind: 'numbers', values: fitsSingle ? new Float32Array(values) : values, areDates, gaps, marks, sure };
}

const ISO_TIMESTAMP = /^\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d(\.\d{1,3})?)?Z?)?$/;

const readIsoDate = (cell: string): number => (ISO_TIMESTAMP.test(cell) ? (readDate(cell)?.dmy ?? NaN) : NaN);

/** A cache of the last code for each cheap hash of a cell. A Map hashes the whole string, which is much slower. */
const lastCodes = new Uint32Array(256);

export function spellingPiece(rows: string[][], field: number, missingCodes?: readonly string[]): SpellingPiece {
  const known = new Map<string, number>();
  const cells: string[] = [];
  const codes = new Uint32Array(rows.length);
  for (let row = 0; row < rows.length; row++) {
    const cell = rows[row][field];
    const last = cell.length - 1;
    const outline =
      last < 0
        ? 0
        : (last + 7 * cell.charCodeAt(0) + 29 * cell.charCodeAt(last >> 1) + 67 * cell.charCodeAt(last)) & 255;
    let code: number | undefined = lastCodes[outline];
    if (code >= cells.length || cells[code] !== cell) {
      code = known.get(cell);
      if (code === undefined) known.set(cell, (code = cells.push(cell) - 1));
      lastCodes[outline] = code;
    }
    codes[row] = code;
  }
  return pieceOfSpellings(cells, codes, missingCodes);
}

/** `cells` are the distinct ones, and `codes` has each row's index among them. */
export function pieceOfSpellings(
  cells: string[],
  codes: Uint32Array,
  missingCodes: readonly string[] = [],
): SpellingPiece {
  const missingSpellings: string[] = [];
  let paddings: Uint8Array | null = null;
  const spellings = cells.map((cell, code) => {
    const trimmed = cell.trim();
    if (trimmed.length < cell.length) (paddings ??= new Uint8Array(cells.length))[code] = cell.length - trimmed.length;
    if (trimmed === '' || !(isMissingLevel(trimmed) || missingCodes.includes(trimmed))) return trimmed;
    missingSpellings.push(trimmed);
    return '';
  });
  const narrow =
    cells.length <= 2 ** 8 ? new Uint8Array(codes) : cells.length <= 2 ** 16 ? new Uint16Array(codes) : codes;
  return {
    kind: 'spellings',
    text: encodeTexts(spellings),
    count: cells.length,
    codes: narrow,
    paddings,
    missingSpellings,
  };
}

/** With `isSpelled`, the cells' text is kept even where it is plain numbers. */
export const pieceOf = (rows: string[][], field: number, isSpelled: boolean, missingCodes?: readonly string[]): Piece =>
  (isSpelled || rows.length === 0 ? null : numberPiece(rows, field)) ?? spellingPiece(rows, field, missingCodes);

/**
 * The stored value of a numeric cell in a workbook or Parquet file, which no format changes. NaN for any other cell.
 */
export const ownNumber = ({ numbers }: SpellingPiece, cell: string, code: number): number =>
  numbers && cell ? numbers[code] : NaN;

/** Visits each distinct spelling with its number of rows. */
export function forEachSpelling(
  { text, count, codes }: SpellingPiece,
  visit: (cell: string, rows: number, code: number) => void,
): void {
  const counts = new Uint32Array(count);
  for (let row = 0; row < codes.length; row++) counts[codes[row]]++;
  decodeTexts(text).forEach((cell, code) => visit(cell, counts[code], code));
}

/** A piece's distinct values as text. If every mark could be a thousands separator, three decimals are kept. */
function spellNumbers({ values, areDates, marks, sure }: NumberPiece): string[] {
  return Array.from(new Set(values), (value) => {
    if (areDates) return formatDate(value);
    const text = sure === 0 && value % 1 ? value.toFixed(3) : String(value);
    return marks === HAS_COMMA ? text.replace('.', ',') : text;
  });
}

/** The first distinct cells of a column that pass a test, up to `most`. */
export function firstCells(pieces: readonly Piece[], most: number, passes: (cell: string) => unknown): string[] {
  const cells = new Set<string>();
  for (const piece of pieces) {
    for (const cell of piece.kind === 'spellings' ? decodeTexts(piece.text) : spellNumbers(piece)) {
      if (passes(cell) && cells.add(cell).size >= most) return [...cells];
    }
  }
  return [...cells];
}
