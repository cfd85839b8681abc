import { shapValues } from '../core/explain/shap';
import { decideClass } from '../core/learn/model';
import { predictStages } from '../core/learn/predict';
import { outputsPerRow } from '../core/learn/staged-vote';
import type { Notice } from '../core/notice';
import type { Runner } from '../core/parallel';
import { type Matrix, matrixReader } from '../core/prepare/matrix';
import type { Job } from './job';
import { type ModelData, type ModelInput, readForModel } from './read-for-model';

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

/** `matrix` holds the `rows` of the table, prepared. */
async function explainRows({ model, table, columns }: ModelData, rows: Uint32Array, matrix: Matrix, runner: Runner) {
  const { target, decision, features, trees } = model;
  const classCount = target.classes.length;
  const stages = [{ trees: trees.length, maxDepth: Infinity, minSplit: 0 }];
  const [predictions] = await predictStages({ features, trees, classCount, columns, rows, stages, bags: null }, runner);
  const stride = outputsPerRow(classCount);
  const outputs = new Int32Array(matrix.rowCount).map((_, row) =>
    decideClass(target, decision, predictions, row * stride),
  );
  const { baseline, values } = await shapValues(model, matrix, outputs, runner);
  return Array.from(outputs, (output, row) => ({
    line: table.lines[rows[row]],
    label: target.classes.at(output) ?? null,
    value: predictions[row * stride + output],
    baseline: baseline[output],
    shap: values.subarray(row * matrix.width, (row + 1) * matrix.width),
  }));
}

/** The SHAP values of a saved model for the first `rows` rows of the session's file, or for all of them. */
export const explainFile: Job<ModelInput & { rows?: number }, FileExplanation> = async (input, context) => {
  const { session, runner, partial } = context;
  const data = await readForModel(input, session.source, runner);
  const { model, table, columns } = data;
  const read = matrixReader(model.features, columns);
  const order = columns.map((_, feature) => feature).sort((a, b) => columns[a].field - columns[b].field);
  const whole = {
    task: model.target.task,
    features: order.map((feature) => model.features[feature].name),
    rows: Math.min(input.rows ?? Infinity, table.rowCount),
    notices: table.notices,
  };
  for (let done = 0, size = 1; done < whole.rows;) {
    const start = performance.now();
    const rows = new Uint32Array(Math.min(size, whole.rows - done)).map((_, index) => done + index);
    const batch = (await explainRows(data, rows, read(rows), runner)).map(({ shap, ...row }) => ({
      ...row,
      shap: order.map((feature) => shap[feature]),
    }));
    done += rows.length;
    const seconds = (performance.now() - start) / 1000;
    const isSteady = isSteadyBatch(size, order.length, seconds);
    partial({ ...whole, batch, secondsLeft: isSteady ? (seconds / rows.length) * (whole.rows - done) : null });
    if (!isSteady) size *= 2;
  }
  return { ...whole, batch: [], secondsLeft: 0 };
};
