import { shapValues } from '../core/explain/shap';
import { decideClass, type Model } from '../core/learn/model';
import { predictMatrix } from '../core/learn/predict';
import { outputsPerRow } from '../core/learn/staged-vote';
import type { Notice } from '../core/notice';
import type { Runner } from '../core/parallel';
import { noCounts } from '../core/predict/cell-counts';
import type { Matrix } from '../core/prepare/matrix';
import type { Chunk } from '../core/table/chunks';
import { dataRows, type OddRows } from '../core/table/data-rows';
import type { Job } from './job';
import { matchToModel, type ModelInput, type ModelReading, readingNotices, readMatrix } from './read-for-model';
import { readRecords } from './read-records';

export interface ExplainedRow {
  line: number;
  /** The predicted class, or null for regression. */
  label: string | null;
  /** The predicted number, or that class's probability: the sum of the baseline and the SHAP values. */
  value: number;
  baseline: number;
  /** In the order of `features`. */
  shap: number[];
}

export interface FileExplanation {
  task: 'classification' | 'regression';
  /** In the file's order. */
  features: string[];
  /** How many rows are explained in all. */
  rows: number;
  notices: Notice[];
  /** The next rows. Each comes once, in a partial result. */
  batch: ExplainedRow[];
  /** Null until a batch has been long enough to judge by. */
  secondsLeft: number | null;
}

/** Batches double until one is large enough to judge the rest by; the first few rows also pay for warming up. */
const isSteadyBatch = (rows: number, width: number, seconds: number): boolean =>
  seconds >= (rows < 8 ? 4 : 0.4) || rows * width >= 2 ** 18;

interface Rows {
  matrix: Matrix;
  lines: number[];
}

/** The file's first rows, in one part for each chunk. The chunks after them are never parsed. */
function readFirstRows(reading: ModelReading, chunks: Chunk[], most: number) {
  const { content, layout, inputs } = reading;
  const counts = inputs.map(noCounts);
  const parts: Rows[] = [];
  const odd: OddRows[] = [];
  let found = 0;
  for (const chunk of chunks) {
    if (found >= most) break;
    const read = dataRows(readRecords(content, chunk, layout.delimiter), layout);
    const rows = { cells: read.rows.cells.slice(0, most - found), lines: read.rows.lines.slice(0, most - found) };
    parts.push({ matrix: readMatrix(reading, rows, counts), lines: rows.lines });
    odd.push(read.odd);
    found += read.rows.lines.length;
  }
  return { parts, rows: Math.min(most, found), notices: readingNotices(reading, found, odd, counts) };
}

function sliceOf({ matrix: { values, width }, lines }: Rows, start: number, size: number): Rows {
  const kept = lines.slice(start, start + size);
  const matrix = { values: values.slice(start * width, (start + size) * width), rowCount: kept.length, width };
  return { matrix, lines: kept };
}

async function explainRows(model: Model, { matrix, lines }: Rows, runner: Runner) {
  const { target, decision } = model;
  const predictions = predictMatrix(model, matrix, runner.cancelled);
  const stride = outputsPerRow(target.classes.length);
  const outputs = new Int32Array(matrix.rowCount).map((_, row) =>
    decideClass(target, decision, predictions, row * stride),
  );
  const { baseline, values } = await shapValues(model, matrix, outputs, runner);
  return Array.from(outputs, (output, row) => ({
    line: lines[row],
    label: target.classes.at(output) ?? null,
    value: predictions[row * stride + output],
    baseline: baseline[output],
    shap: values.subarray(row * matrix.width, (row + 1) * matrix.width),
  }));
}

/** The SHAP values of a saved model for the first `rows` rows of the session's file, or for all of them. */
export const explainFile: Job<ModelInput & { rows?: number }, FileExplanation> = async (input, context) => {
  const { session, runner, partial } = context;
  const { reading, chunks } = await matchToModel(input, session.source, runner);
  const { model, inputs } = reading;
  const { parts, rows, notices } = readFirstRows(reading, chunks, input.rows ?? Infinity);
  const order = [...inputs.keys()].sort((a, b) => inputs[a].field - inputs[b].field);
  const features = order.map((feature) => model.features[feature].name);
  const whole = { task: model.target.task, features, rows, notices };
  let [left, size] = [rows, 1];
  for (const part of parts) {
    for (let done = 0; done < part.lines.length;) {
      const start = performance.now();
      const batch = (await explainRows(model, sliceOf(part, done, size), runner)).map(({ shap, ...row }) => ({
        ...row,
        shap: order.map((feature) => shap[feature]),
      }));
      done += batch.length;
      left -= batch.length;
      const seconds = (performance.now() - start) / 1000;
      const isSteady = isSteadyBatch(size, order.length, seconds);
      partial({ ...whole, batch, secondsLeft: isSteady ? (seconds / batch.length) * left : null });
      if (!isSteady) size *= 2;
    }
  }
  return { ...whole, batch: [], secondsLeft: 0 };
};
