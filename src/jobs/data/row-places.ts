import type { Experiment } from '../../core/experiment';
import { type FileLine, fillsOneLine, lineOfRow, type RowPlace, rowStartingBy } from '../../core/selection/places';
import type { Problem } from '../../core/prepare/problem';
import { recordsAt } from '../../core/read/csv/record-text';
import { countLineEnds } from '../../core/table/lines';
import { testSource } from '../../runtime/files/read-test-file';
import type { Source } from '../../runtime/files/source';
import { textToSearch } from '../../runtime/files/source-text';

/** A problem, with the settings and the data file that it came from. */
export interface Origin {
  problem: Problem;
  experiment: Experiment;
  source: Source;
}

function recordTexts({ problem, experiment, source }: Origin, inTestFile: boolean, lines: number[]) {
  const none = new Map<number, string>();
  if (lines.length === 0) return none;
  const { testFile, testEncoding } = experiment;
  const encoding = (inTestFile && testFile && testEncoding) || experiment.encoding;
  const file = inTestFile && testFile ? testSource(source, testFile) : source;
  const text = textToSearch(file, encoding);
  const { delimiter } = (inTestFile && problem.testFile) || problem.table;
  return recordsAt(text, delimiter, new Set(lines));
}

/**
 * Finds each row's lines. A gap before the next row may be a quoted line break or skipped lines, so the file is read.
 */
export function placeRows(origin: Origin, rows: number[]): RowPlace[] {
  const { problem } = origin;
  const unsure = rows.filter((row) => !fillsOneLine(problem, row)).map((row) => lineOfRow(problem, row));
  const [dataRecords, testRecords] = [false, true].map((inTestFile) => {
    const lines = unsure.filter((start) => start.inTestFile === inTestFile).map(({ line }) => line);
    return recordTexts(origin, inTestFile, lines);
  });
  return rows.map((row) => {
    const { line, inTestFile } = lineOfRow(problem, row);
    const record = (inTestFile ? testRecords : dataRecords).get(line) ?? '';
    return { line, lastLine: line + countLineEnds(record), inTestFile };
  });
}

/** The row whose record covers a line: none on a title, the header, a blank line or a footer. */
export function rowOnLine(origin: Origin, at: FileLine): number | null {
  const row = rowStartingBy(origin.problem, at);
  if (row === null || origin.problem.table.lines[row] === at.line) return row;
  return placeRows(origin, [row])[0].lastLine >= at.line ? row : null;
}
