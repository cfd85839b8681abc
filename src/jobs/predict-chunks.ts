import type { Predictions } from '../core/learn/model';
import { predictMatrix } from '../core/learn/predict';
import { outputsPerRow } from '../core/learn/staged-vote';
import type { Task } from '../core/parallel';
import { type Added, addedCells, type CellStyle, SCORED_AS } from '../core/predict/added-cells';
import { appendCells, type Shape } from '../core/predict/append-cells';
import { type CellCounts, noCounts } from '../core/predict/cell-counts';
import type { Judged } from '../core/predict/file-scores';
import { targetReader, type TargetReading } from '../core/predict/target-reader';
import { findBoundaries } from '../core/table/boundaries';
import type { Chunk } from '../core/table/chunks';
import { dataRows, type OddRows } from '../core/table/data-rows';
import type { Records } from '../core/table/rows';
import type { OwnData } from './predict-own-data';
import { outputBytes, rawText } from './predict-text';
import { passingBytesOf } from './read-content';
import { type ModelReading, readMatrix } from './read-for-model';
import { readRecords } from './read-records';

/** Everything that a thread needs to turn a chunk of the input into a chunk of the output. */
export interface PredictPlan extends ModelReading {
  /** The file's, which `content` does not tell for UTF-16. */
  encoding: string;
  truth: (TargetReading & { field: number }) | null;
  own: OwnData | null;
  added: Added;
  style: CellStyle;
  shape: Shape;
}

/** A chunk and the empty rows that follow it, up to `until`. */
export interface Span extends Chunk {
  until: number;
}

export interface PredictedSpan {
  bytes: Uint8Array;
  /** How many rows have each of `SCORED_AS`. */
  marked: number[];
  odd: OddRows;
  /** For each feature, and then for the target. */
  counts: CellCounts[];
  judged: Judged | null;
}

/** Puts held-out predictions in the place of fitted ones, and gives each row's mark. */
function markRows({ own, model }: PredictPlan, lines: number[], predictions: Predictions): Uint8Array {
  if (!own) return new Uint8Array(lines.length);
  const stride = outputsPerRow(model.target.classes.length);
  const marks = Uint8Array.from(lines, (line) => own.marks[line] ?? 0);
  marks.forEach((mark, row) => {
    if (SCORED_AS[mark] !== 'out-of-bag' && SCORED_AS[mark] !== 'cross-validated') return;
    const start = own.places[lines[row]] * stride;
    predictions.set(own.heldOut.subarray(start, start + stride), row * stride);
  });
  return marks;
}

function readTruth({ truth, habits }: PredictPlan, { cells, lines }: Records, counts: CellCounts) {
  if (!truth) return null;
  const read = targetReader(truth, habits, counts);
  return new Float64Array(cells.length).map((_, row) => read(cells[row][truth.field], lines[row]));
}

/** The rows as numbers. Their cells are garbage once this returns, before the trees are walked. */
function readSpan(plan: PredictPlan, span: Span) {
  const { content, layout, inputs } = plan;
  const { rows, odd } = dataRows(readRecords(content, span, layout.delimiter), layout);
  const counts = Array.from({ length: inputs.length + 1 }, noCounts);
  const y = readTruth(plan, rows, counts[inputs.length]);
  return { lines: rows.lines, matrix: readMatrix(plan, rows, counts), y, odd, counts };
}

export const predictChunks: Task<{ plan: PredictPlan; spans: Span[] }, PredictedSpan> = {
  name: 'predict-chunks',
  start({ plan, spans }, cancelled) {
    const { content, layout, model, shape } = plan;
    const cellsOf = addedCells(plan.added, plan.style);
    return (item) => {
      const span = spans[item];
      const { lines, matrix, y, odd, counts } = readSpan(plan, span);
      const predictions = predictMatrix(model, matrix, cancelled);
      const marks = markRows(plan, lines, predictions);
      const marked = SCORED_AS.map(() => 0);
      for (const mark of marks) marked[mark]++;
      const bytes = passingBytesOf(content).read(span.start, span.until);
      const found = findBoundaries(bytes, layout.delimiter, span.line, true);
      const text = appendCells(rawText(content, span.start, span.until), found, lines, shape, (row) =>
        cellsOf(predictions, row, marks[row]),
      );
      return { bytes: outputBytes(text, plan.encoding), marked, odd, counts, judged: y && { y, predictions, marks } };
    };
  },
};
