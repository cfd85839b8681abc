import { sourcesOf, sumByColumn } from '../../core/explain/columns';
import { InputError } from '../../core/errors';
import { shapTotal, shapValues } from '../../core/explain/shap/shap';
import { type Link, outputsPerRow } from '../../core/model/ensemble';
import { decideClass, type Model } from '../../core/model/model';
import { predictMatrix } from '../../core/model/predict/predict';
import type { Runner } from '../../core/parallel';
import { type Matrix, matrixReader } from '../../core/prepare/features/matrix';
import { findClass, type Target } from '../../core/prepare/target/target';
import { firstPositions } from '../../core/table/cells';
import { quoted } from '../../core/words';
import type { Job } from '../job';
import { openModel } from '../saved/model-file';
import { type ModelInput, readForModel } from './read-for-model';
import { type Notice } from '../../core/notice';
import { either, say } from '../../core/wording';

export interface ExplainedRow {
  line: number;
  /** The predicted class, or null for regression. */
  label: string | null;
  /** The predicted number, or the explained class's probability. */
  value: number;
  /** The sum of the baseline and the SHAP values, which the link turns into `value`. */
  total: number;
  baseline: number;
  /** In the order of `features`. */
  shap: number[];
}

export interface FileExplanation {
  task: 'classification' | 'regression';
  /** The class explained in every row; null for a number, or where it is each row's predicted class. */
  class: string | null;
  /** With an exposure, its name. Every value is then a rate per unit of it. */
  per: string | null;
  link: Link;
  /** In the file's order. */
  features: string[];
  /** How many rows are explained in all. */
  rows: number;
  notices: Notice[];
  /** The next rows. Each comes once, in a partial result. */
  batch: ExplainedRow[];
  /** Null until a batch has run long enough to give an estimate. */
  secondsLeft: number | null;
}

/**
 * Batches double in size until one gives a reliable timing. The first few rows include warm-up, so they need longer.
 */
const isSteadyBatch = (rows: number, width: number, seconds: number): boolean =>
  seconds >= (rows < 8 ? 4 : 0.4) || rows * width >= 2 ** 18;

export function explainedClass({ name, task, classes, positive }: Target, wanted: string | undefined): number | null {
  if (wanted === undefined) return positive;
  if (task === 'classification') return findClass(name, classes, wanted);
  throw new InputError(
    say`This model predicts ${quoted(name)} as a number, which has no classes; ${either({ terminal: 'leave out --class', editor: 'choose none' })}.`,
  );
}

export async function explainRows(
  model: Model,
  matrix: Matrix,
  lines: Uint32Array,
  explained: number | null,
  runner: Runner,
) {
  const { target, decision } = model;
  const predictions = predictMatrix(model, matrix, runner.cancelled);
  const stride = outputsPerRow(target.classes.length);
  const decided = new Int32Array(matrix.rowCount).map((_, row) =>
    decideClass(target, decision, predictions, row * stride),
  );
  const outputs = decided.map((predicted) => explained ?? predicted);
  const { baseline, values } = await shapValues(model, matrix, outputs, runner);
  const sources = sourcesOf(model.features);
  return Array.from(outputs, (output, row) => {
    const own = values.subarray(row * matrix.width, (row + 1) * matrix.width);
    const value = predictions[row * stride + output];
    return {
      line: lines[row],
      label: target.classes.at(decided[row]) ?? null,
      value,
      total: shapTotal(model, value, baseline[output], own),
      baseline: baseline[output],
      shap: sumByColumn(sources, own),
    };
  });
}

/** The SHAP values of a saved model for the first `rows` rows of the session's file, or for all of them. */
export const explainFile: Job<ModelInput & { rows?: number; class?: string }, FileExplanation> = async (
  input,
  context,
) => {
  const { session, runner, partial } = context;
  const saved = await openModel(input.modelPath, runner);
  const { model } = saved;
  const explained = explainedClass(model.target, input.class);
  const { table, inputs, notices } = await readForModel(saved, input, session.source, runner);
  const rows = firstPositions(Math.min(table.rowCount, input.rows ?? Infinity));
  const read = matrixReader(model.features, inputs);
  const order = [...sourcesOf(model.features).partsOf.keys()].sort((a, b) => inputs[a].field - inputs[b].field);
  const features = order.map((feature) => model.features[feature].name);
  const whole = {
    task: model.target.task,
    class: explained === null ? null : model.target.classes[explained],
    link: model.combination.link,
    per: model.target.exposure?.name ?? null,
    features,
    rows: rows.length,
    notices,
  };
  for (let done = 0, size = 1; done < rows.length;) {
    const start = performance.now();
    const matrix = read(rows.subarray(done, done + size));
    const batch = (await explainRows(model, matrix, table.lines.subarray(done), explained, runner)).map(
      ({ shap, ...row }) => ({
        ...row,
        shap: order.map((feature) => shap[feature]),
      }),
    );
    done += batch.length;
    const seconds = (performance.now() - start) / 1000;
    const isSteady = isSteadyBatch(size, model.features.length, seconds);
    partial({ ...whole, batch, secondsLeft: isSteady ? (seconds / batch.length) * (rows.length - done) : null });
    if (!isSteady) size *= 2;
  }
  return { ...whole, batch: [], secondsLeft: 0 };
};
