import { lineNumber, linesPhrase, say, type Wording } from '../wording';
import { quoted } from '../words';

/** The source of a table that is not text. Its `lines` are the sheet's row numbers, or count from 1 in Parquet. */
export type Origin =
  | { format: 'parquet' }
  /** `firstColumn` is the sheet's column, from 0, that holds field 0. `sheets` are those to choose from. */
  | { format: 'workbook'; sheet: string; firstColumn: number; sheets: string[] };

/** A, B, …, Z, AA. */
export const columnLetters = (index: number): string =>
  (index < 26 ? '' : columnLetters(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));

/** "line 4", "rows 4 and 9", or "cell B4 of the sheet 'Sales'", given the first few of `count` lines. */
export function placesPhrase(lines: readonly number[], count: number, origin?: Origin, field?: number): Wording {
  if (origin?.format !== 'workbook') return linesPhrase(lines, count, origin ? 'row' : 'line');
  const cell = (line: number) => say`${columnLetters(origin.firstColumn + (field ?? 0))}${lineNumber(line)}`;
  const places = field === undefined ? linesPhrase(lines, count, 'row') : linesPhrase(lines, count, 'cell', cell);
  return say`${places} of the sheet ${quoted(origin.sheet)}`;
}

/** "on line 4", or "in cell B4 of the sheet 'Sales'". */
export const atPlaces: typeof placesPhrase = (lines, count, origin, field) =>
  say`${origin ? 'in' : 'on'} ${placesPhrase(lines, count, origin, field)}`;
