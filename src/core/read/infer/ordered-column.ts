import { readClock } from '../../cells/clock';
import { readDate, readDateOrDigits } from '../../cells/dates';
import { type CellFormat, MOST_SHAPES } from '../../cells/format';
import { isMissingSpelling } from '../../cells/missing';
import { readNumber } from '../../cells/number-shapes';
import { HAS_COMMA, HAS_POINT, unitName } from '../../cells/numbers';
import type { Notice } from '../../notice';
import { sharedConcat } from '../../shared-arrays';
import { decodeTexts } from '../../table/levels';
import { LINES_SHOWN, linesOf, type RowLines } from '../../table/lines';
import { atPlaces } from '../../table/origin';
import type { Column, OrderedColumn } from '../../table/table';
import { quotingCells, say } from '../../wording';
import { listOf, plural, quoted } from '../../words';
import { type NumberPiece, ownNumber, type Piece } from './pieces';

/** How the cells of a number or date column become values. */
export interface CellReading {
  /** NaN for a trimmed cell that has no value. */
  valueOf: (cell: string) => number;
  /** Converts a numeric cell of a workbook or Parquet file. If absent, such a cell is read as text by `valueOf`. */
  ofNumber?: (value: number) => number;
  /** Whether a piece's parsed values can be used as they are. If not, its cells must be read again as text. */
  takes: (piece: NumberPiece) => boolean;
}

/** Cells that are neither readable nor a usual spelling of missing. */
export interface Strays {
  /** How many rows have each spelling. */
  counts: Map<string, number>;
  count: number;
  /** The first few rows that hold one. */
  rows: number[];
}

export function cellReadingOf(type: OrderedColumn['type'], format: CellFormat, isTypeGiven: boolean): CellReading {
  const { decimal = 'point', dateOrder = 'dmy', unit } = format;
  if (type === 'date') {
    const dateOf = isTypeGiven ? readDateOrDigits : readDate;
    return { valueOf: (cell) => dateOf(cell)?.[dateOrder] ?? NaN, takes: ({ areDates }) => areDates };
  }
  if (format.clock) return { valueOf: readClock, takes: () => false };
  return {
    valueOf(cell) {
      const number = readNumber(cell);
      return number && (!number.unit || unitName(number.unit) === unit) ? number[decimal] : NaN;
    },
    ofNumber: (value) => value,
    takes: ({ areDates, marks }) => !areDates && !(marks & (decimal === 'point' ? HAS_COMMA : HAS_POINT)),
  };
}

/** Joins the pieces' values. `onRead` is called with each spelling that has one. */
export function joinValues(
  pieces: readonly Piece[],
  { valueOf, ofNumber }: CellReading,
  onRead?: (cell: string) => void,
): { values: OrderedColumn['values']; strays: Strays } {
  const strays: Strays = { counts: new Map(), count: 0, rows: [] };
  let rowCount = 0;
  let fitsSingle = true;
  const parts = pieces.map((piece) => {
    const first = rowCount;
    rowCount += (piece.kind === 'numbers' ? piece.values : piece.codes).length;
    if (piece.kind === 'numbers') {
      fitsSingle &&= piece.values instanceof Float32Array;
      return piece.values;
    }
    const cells = decodeTexts(piece.text);
    const values = new Float64Array(cells.length);
    const isStray = cells.map((cell, code) => {
      const own = ownNumber(piece, cell, code);
      const isOwn = ofNumber && !Number.isNaN(own);
      const value = (values[code] = isOwn ? ofNumber(own) : valueOf(cell));
      if (value !== value) return !isMissingSpelling(cell);
      if (!isOwn) onRead?.(cell);
      fitsSingle &&= Math.fround(value) === value;
      return false;
    });
    const part = new Float64Array(piece.codes.length);
    for (let row = 0; row < part.length; row++) {
      const code = piece.codes[row];
      part[row] = values[code];
      if (!isStray[code]) continue;
      if (strays.count++ < LINES_SHOWN) strays.rows.push(first + row);
      const seen = strays.counts.get(cells[code]) ?? 0;
      if (seen > 0 || strays.counts.size < MOST_SHAPES) strays.counts.set(cells[code], seen + 1);
    }
    return part;
  });
  const values = fitsSingle ? sharedConcat(Float32Array, parts) : sharedConcat(Float64Array, parts);
  return { values, strays };
}

/** Sets the values that equal one of the codes to NaN, and returns how many values are then missing. */
export function blankCodes(values: OrderedColumn['values'], codes: readonly string[] = []): number {
  for (const code of codes.map((text) => Number(text.replace(',', '.') || NaN))) {
    for (let row = values.indexOf(code); row >= 0; row = values.indexOf(code, row)) values[row] = NaN;
  }
  let missing = 0;
  for (let row = 0; row < values.length; row++) if (values[row] !== values[row]) missing++;
  return missing;
}

export const strayExamples = ({ counts }: Strays): string => listOf([...counts.keys()].slice(0, 5).map(quoted));

export function strayNotice(
  { name, type, field }: Pick<Column, 'name' | 'type' | 'field'>,
  strays: Strays,
  table: RowLines,
  unit?: string,
): Notice {
  const { count } = strays;
  const lines = linesOf(table, strays.rows);
  const what = `${count === 1 ? `is not a ${type}` : `are not ${type}s`}${unit ? ` in ${unit}` : ''}`;
  const lead = `${quoted(name)} has ${plural(count, 'cell')} that ${what}, treated as missing`;
  const examples = quotingCells(say`: ${strayExamples(strays)} ${atPlaces(lines, count, table.origin, field)}`);
  return { code: 'stray-values', severity: 'warning', column: name, ...say`${lead}${examples}.`, lines };
}
