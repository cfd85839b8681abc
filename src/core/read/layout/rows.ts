import { readDate } from '../../cells/dates';
import { isMissingSpelling, isPlaceholder } from '../../cells/missing';
import { readNumber } from '../../cells/number-shapes';
import { mayBeNumberOrDate } from '../../cells/numbers';

/** Parsed records, with the line of the file on which each starts. */
export interface Records {
  cells: string[][];
  lines: number[];
}

/** A record near the top or bottom of the file, looked at closely to find where the data begins and ends. */
export interface Row {
  /** Trimmed. */
  cells: string[];
  line: number;
  /** The number of cells that are not empty. */
  filled: number;
  afterGap: boolean;
}

export const TOP_ROWS = 60;
/** A wide file's header and footer are judged from fewer rows, or judging would take as long as reading the rest. */
const JUDGED = { cells: 2 ** 17, leastRows: 8 };

export const rowsJudged = (wanted: number, width: number): number =>
  Math.min(wanted, Math.max(JUDGED.leastRows, Math.floor(JUDGED.cells / width)));

/** Trims the cells in place: the rows of a wide file are too long to copy. */
export function toRows({ cells, lines }: Records): Row[] {
  const rows: Row[] = [];
  cells.forEach((record, index) => {
    let filled = 0;
    for (let field = 0; field < record.length; field++) if ((record[field] = record[field].trim())) filled++;
    const afterGap = rows.length > 0 && lines[index] > rows[rows.length - 1].line + 1;
    if (filled > 0) rows.push({ cells: record, line: lines[index], filled, afterGap });
  });
  return rows;
}

/** A line such as `----+----`, which database shells draw around the column names and under the last row. */
export const isRule = (cells: readonly string[]): boolean =>
  cells.length === 1 && /^[-=]*(\+[-=]{2,})+\+?$/.test(cells[0]);

export type CellKind = 'missing' | 'number' | 'date' | 'word';

export function cellKind(cell = ''): CellKind {
  if (/^-?\d+(\.\d+)?$/.test(cell)) return 'number';
  if (isMissingSpelling(cell) || isPlaceholder(cell)) return 'missing';
  if (!mayBeNumberOrDate(cell)) return 'word';
  if (readNumber(cell)) return 'number';
  return readDate(cell) ? 'date' : 'word';
}

/** What each column mostly holds in these rows. */
export function columnKinds(rows: readonly Row[], width: number): CellKind[] {
  return Array.from({ length: width }, (_, field) => {
    const counts = { missing: 0, number: 0, date: 0, word: 0 };
    for (const row of rows) counts[cellKind(row.cells[field])]++;
    if (counts.missing === rows.length) return 'missing';
    if (2 * counts.word >= counts.number + counts.date) return 'word';
    return counts.date > counts.number ? 'date' : 'number';
  });
}

/** How many of a row's cells do and do not suit the number and date columns that they stand in. */
export function fitOf(row: Row, kinds: readonly CellKind[]): { fits: number; misfits: number } {
  const fit = { fits: 0, misfits: 0 };
  kinds.forEach((wanted, field) => {
    if (wanted !== 'number' && wanted !== 'date') return;
    const kind = cellKind(row.cells[field]);
    if (kind === wanted) fit.fits++;
    else if (kind !== 'missing') fit.misfits++;
  });
  return fit;
}

/** The most frequent value; the largest of them on a tie. */
export function commonest(values: readonly number[]): number {
  const counts = new Map<number, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0]?.[0] ?? 0;
}
