import type { Notice } from '../../notice';
import { quoted } from '../../words';
import { readDate } from '../../cells/dates';
import { readNumber } from '../../cells/number-shapes';

// Spaces may be delimiters, as in R's write.table, or part of a cell: a name, an address, a date or 12 500.

const NUMBER = /^(-?(\d+([.,]\d+)?|\.\d+)(e[-+]?\d+)?|NA)$/i;

/** A comma may be a number's decimal mark. Any other delimiter shows that the spaces are text. */
const isCell = (cell: string): boolean => cell !== '' && (!/[,;|\t]/.test(cell) || NUMBER.test(cell));
const isNumber = (cell: string): boolean => NUMBER.test(cell);

/** The columns that spaces cut these lines into, if they cut each into as many cells. */
function columnsOf(lines: readonly string[]): string[][] | null {
  const rows = lines.map((line) => line.split(' '));
  if (rows.length < 2 || !rows.every((cells) => cells.length === rows[0].length && cells.every(isCell))) return null;
  return lines.every(readDate) ? null : rows[0].map((_, field) => rows.map((cells) => cells[field]));
}

/** Judges whether spaces split these unquoted lines into a table. `names` are the words of the first line. */
function judgeSpaces(names: readonly string[], lines: readonly string[]): 'table' | 'unclear' | 'column' {
  const columns = names.every(isCell) && columnsOf(lines);
  if (!columns || columns.length < 2 || ![0, 1].includes(columns.length - names.length)) return 'column';
  // "1,5 Main St" is two cells of a file without a header.
  if (names.some((name) => name.includes(',')) && names.filter(isNumber).length < 2) return 'column';
  const hasRowNames = columns.length > names.length;
  if (hasRowNames && lines.length > 2 && columns[0].every((cell, row) => cell === String(row + 1))) return 'table';
  if (names.length === 1) return 'column';
  if (names.length > 2) return lines.every((line) => line.split(' ').some(isNumber)) ? 'table' : 'column';

  // Two words may be one heading, and one whole number in a line proves nothing: "12 Main St", "Room 12".
  const numbers = columns.filter((cells) => cells.every(isNumber));
  if (lines.every(readNumber))
    return numbers.length > 1 && !lines.some((line) => /\s0\d/.test(line)) ? 'unclear' : 'column';
  if (numbers.length > 1 || numbers.some((cells) => cells.some((cell) => /[.,]/.test(cell)))) return 'table';
  const repeats = (cells: string[]) => 2 * new Set(cells).size <= cells.length;
  return numbers.length > 0 || columns.every(repeats) ? 'unclear' : 'column';
}

/** Whether single spaces separate the cells of a file's first lines. */
export function arePartedBySpaces([names = '', ...lines]: readonly string[]): boolean {
  if (/^"[^",;|\t][^"]*"( "[^"]*")+$/.test(names)) return true;
  // One variable has one name, over row names and values.
  const isNamedValue = (line: string) => /^"[^"]+" ("[^"]*"|[^\s",;|]+|-?\d+,\d+)$/.test(line);
  if (/^("[^"]+"|[^\s",;|]+)$/.test(names) && lines.length > 0 && lines.every(isNamedValue)) return true;
  return judgeSpaces(names.split(' '), lines) === 'table';
}

/** For a file that was read as one column, given its first cells. */
export function unclearSpacesNotices([heading, ...cells]: readonly string[]): Notice[] {
  if (judgeSpaces(heading.split(' '), cells) !== 'unclear') return [];
  const message = `The file was read as one column, but the spaces in ${quoted(cells[0])} could separate its cells.`;
  const fixes = [{ label: 'Split at the spaces', patch: { delimiter: ' ' } }];
  return [{ code: 'ambiguous-delimiter', severity: 'warning', column: null, message, fixes }];
}
