import { formatDate } from '../../cells/dates';
import { decodeTexts, encodeTexts } from '../../table/levels';
import { type Piece, pieceOfSpellings } from '../infer/pieces';

/** A cell of a workbook or Parquet file. Booleans, times of day and long identifiers are stored as unambiguous text. */
export type TypedCell = string | number | null;

/** Consecutive cells of a column, off the heap. */
export type TypedCells = { areDates: boolean } & (
  | { values: Float64Array }
  /** The distinct cells as text, each with its number or NaN, and each row's index among them. */
  | { text: Uint8Array; numbers: Float64Array; codes: Uint32Array }
);

export const booleanCell = (value: boolean): string => (value ? 'TRUE' : 'FALSE');

/** A time of day or a duration, such as 14:30:00. */
export function clockCell(ms: number): string {
  const rest = new Date(ms).toISOString().slice(13, -1).replace('.000', '');
  return String(Math.floor(ms / 3_600_000)).padStart(2, '0') + rest;
}

export function spellCell(cell: TypedCell, isDate = false): string {
  if (typeof cell !== 'number') return cell ?? '';
  return Number.isNaN(cell) ? '' : isDate ? formatDate(cell) : String(cell);
}

function coded(cells: ArrayLike<TypedCell>, areDates: boolean) {
  const known = new Map<TypedCell, number>();
  const codes = new Uint32Array(cells.length);
  for (let row = 0; row < cells.length; row++) {
    let code = known.get(cells[row]);
    if (code === undefined) known.set(cells[row], (code = known.size));
    codes[row] = code;
  }
  const distinct = [...known.keys()];
  const text = encodeTexts(distinct.map((cell) => spellCell(cell, areDates).replaceAll('\0', '')));
  const numbers = new Float64Array(distinct.map((cell) => (typeof cell === 'number' && !areDates ? cell : NaN)));
  return { areDates, text, numbers, codes };
}

/** With `areDates`, the numbers are milliseconds since 1970. */
export function packCells(cells: readonly TypedCell[], areDates = false): TypedCells {
  if (cells.some((cell) => typeof cell === 'string')) return coded(cells, areDates);
  const values = new Float64Array(cells.length);
  for (let row = 0; row < values.length; row++) values[row] = (cells[row] as number | null) ?? NaN;
  return { areDates, values };
}

/** Gives each row's cell: a number, or else its text. */
export function cellReader(cells: TypedCells): (row: number) => string | number {
  if ('values' in cells) {
    const { values, areDates } = cells;
    return (row) => (areDates || Number.isNaN(values[row]) ? spellCell(values[row], areDates) : values[row]);
  }
  const { numbers, codes } = cells;
  const texts = decodeTexts(cells.text);
  return (row) => (Number.isNaN(numbers[codes[row]]) ? texts[codes[row]] : numbers[codes[row]]);
}

export function pickCells(cells: TypedCells, rows: Uint32Array): TypedCells {
  if ('values' in cells) return { ...cells, values: Float64Array.from(rows, (row) => cells.values[row]) };
  return packCells(Array.from(rows, cellReader(cells)));
}

/** The counterpart of `pieceOf` for typed cells. */
export function typedPiece(cells: TypedCells, isSpelled: boolean, missingCodes?: readonly string[]): Piece {
  if ('values' in cells && !isSpelled) {
    const { values, areDates } = cells;
    let gaps = 0;
    let fitsSingle = true;
    for (let row = 0; row < values.length; row++) {
      if (values[row] !== values[row]) gaps++;
      else if (Math.fround(values[row]) !== values[row]) fitsSingle = false;
    }
    // `marks` is 0, so these values are valid whatever decimal mark the column's text cells use.
    const piece = { kind: 'numbers', areDates, gaps, marks: 0, sure: 1 } as const;
    if (gaps < values.length) return { ...piece, values: fitsSingle ? new Float32Array(values) : values };
  }
  const { text, codes, numbers } = 'values' in cells ? coded(cells.values, cells.areDates) : cells;
  return { ...pieceOfSpellings(decodeTexts(text), codes, missingCodes), numbers };
}
