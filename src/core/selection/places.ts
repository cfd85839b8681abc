import { lastAtMost } from '../binary-search';
import type { Problem } from '../prepare/problem';

export interface FileLine {
  /** From 1. */
  line: number;
  inTestFile: boolean;
}

/** The lines of one record, which are several where a quoted cell holds a line break. */
export interface RowPlace extends FileLine {
  lastLine: number;
}

export interface RowMark extends RowPlace {
  /** Whether another class was predicted. */
  isWrong: boolean;
}

const firstTestRow = ({ table, testFile }: Problem) => testFile?.firstRow ?? table.rowCount;

export const lineOfRow = (problem: Problem, row: number): FileLine => ({
  line: problem.table.lines[row],
  inTestFile: row >= firstTestRow(problem),
});

/** Whether the next row starts on the next line, which shows without reading the file that this row has one line. */
export function fillsOneLine(problem: Problem, row: number): boolean {
  const { lines } = problem.table;
  return row + 1 !== firstTestRow(problem) && lines[row + 1] === lines[row] + 1;
}

/** The last row of a file that starts on or above a line. Its record may end before that line. */
export function rowStartingBy(problem: Problem, { line, inTestFile }: FileLine): number | null {
  const [first, end] = inTestFile ? [firstTestRow(problem), problem.table.rowCount] : [0, firstTestRow(problem)];
  const index = lastAtMost(problem.table.lines.subarray(first, end), line);
  return index < 0 ? null : first + index;
}
