import { firstAtLeast } from '../../core/binary-search';
import { InputError } from '../../core/errors';
import type { Experiment } from '../../core/experiment';
import { emptyBags, isInBag, recordBag, redrawBags } from '../../core/model/bags';
import { outputsPerRow, type Predictions } from '../../core/model/ensemble';
import { predictRows } from '../../core/model/predict/predict';
import type { Notice } from '../../core/notice';
import { SCORED_AS } from '../../core/predict/added-cells';
import { readTruth } from '../../core/predict/unknown-cells';
import { sampleAt } from '../../core/prepare/define-problem';
import { withFittedMeans, withParts } from '../../core/prepare/features/parts/part-columns';
import { rowKeys } from '../../core/prepare/known-rows/row-hashes';
import { findSeenRows } from '../../core/prepare/known-rows/seen-rows';
import type { Problem } from '../../core/prepare/problem';
import { sharedCopy } from '../../core/shared-arrays';
import { firstPositions, positionsWhere, valuesAt } from '../../core/table/cells';
import { withoutParts } from '../../core/table/part';
import { memberPredictions } from '../../core/train/member-predictions';
import { outOfFoldPredictions } from '../../core/train/cross-validation';
import { depthPlan } from '../../core/train/depth-choice';
import { quoted } from '../../core/words';
import { fileWeights } from '../../core/predict/file-weights';
import { fingerprintOf } from '../../runtime/fingerprint';
import type { StepContext } from '../job';
import type { SavedModel } from '../saved/model-file';
import type { ModelInput, ModelReading } from './read-for-model';
import { asRates, exposureColumns } from '../../core/prepare/exposure';

export const changedDataNotice = (name: string): Notice => ({
  code: 'changed-data',
  severity: 'warning',
  column: null,
  message:
    `The model was trained on a file named ${quoted(name)} that had other content; ` +
    'any rows that it learned from get predictions and scores that are too good.',
});

const orNull = (error: unknown): null => {
  if (error instanceof InputError) return null;
  throw error;
};

/** The saved experiment, adapted to this copy of the file, whose dialect and unused columns may have changed. */
function experimentHere({ experiment, model }: SavedModel, dialect: ModelInput['dialect']): Experiment {
  return {
    ...experiment,
    encoding: dialect.encoding,
    delimiter: dialect.delimiter,
    sheet: dialect.sheet,
    header: dialect.header ?? experiment.header,
    task: model.target.task,
    features: withoutParts(model.features).map(({ name }) => name),
    exclude: [],
    include: [],
    // With a test file, no row of this file was held out, and the test file may be gone.
    ...(experiment.testFile !== undefined && { testFile: undefined, testSize: 0 }),
  };
}

/** Reads the file, and reads it again with the saved types if any column's inferred type differs from them. */
async function readAsSaved({ columns, data }: SavedModel, given: Experiment, { session, runner }: StepContext) {
  const read = async (experiment: Experiment) => ({
    experiment,
    table: await session.table(experiment, runner).catch(orNull),
  });
  const first = await read(given);
  if (first.table?.rowCount !== data.rows) return first;
  const types = new Map(first.table.columns.map(({ name, type }) => [name, type]));
  const retyped = columns.filter(({ name, type }) => (types.get(name) ?? type) !== type);
  if (retyped.length === 0) return first;
  return read({ ...given, columns: [...given.columns, ...retyped.map(({ name, type }) => ({ name, type }))] });
}

/** Rebuilds the model's split. Null if the file splits differently, as when it lacks the column of groups. */
async function sameProblem(saved: SavedModel, experiment: Experiment, { session, runner }: StepContext) {
  const { trainingRows, model } = saved;
  const problem = await session.problem(experiment, runner).catch(orNull);
  if (problem?.train.rows.length !== trainingRows.length) return null;
  const classOf = problem.target.classes.map((name) => model.target.classes.indexOf(name));
  if (classOf.every((place, index) => place === index)) {
    return problem.train.rows.every((row, at) => row === trainingRows[at]) ? problem : null;
  }
  // Releases up to 0.2.0 sorted renamed classes by their new names, and split the rows in that order.
  if (classOf.includes(-1)) return null;
  const y = new Float64Array(problem.table.rowCount).fill(NaN);
  for (const part of [problem.train, problem.test]) part.rows.forEach((row, at) => (y[row] = classOf[part.y[at]]));
  const all = { columns: problem.train.columns, rows: firstPositions(y.length), y };
  const trained = new Set(trainingRows);
  const testRows = positionsWhere(y.length, (row) => y[row] >= 0 && !trained.has(row));
  return { ...problem, target: model.target, train: sampleAt(all, trainingRows), test: sampleAt(all, testRows) };
}

/** The rows of a file that the model was trained or tested on. */
interface OwnRows {
  /** For each row, its index among the training rows; a greater number for a test row, and -1 for a new one. */
  places: Int32Array;
  /** What is needed to rebuild the folds; null unless the file has every training row. */
  folded: { experiment: Experiment; problem: Problem } | null;
}

/** Recognises the unchanged training file. For a model without row hashes, this is the only way to find its rows. */
async function byFingerprint(saved: SavedModel, reading: ModelReading, context: StepContext): Promise<OwnRows | null> {
  const { data, columns, trainingRows } = saved;
  if (!reading.target || ![data.rows, data.sampledFrom].includes(reading.table.rowCount)) return null;
  const { experiment, table } = await readAsSaved(saved, experimentHere(saved, reading.dialect), context);
  if (table?.rowCount !== data.rows || fingerprintOf(table, columns) !== data.fingerprint) return null;
  const problem = await sameProblem(saved, experiment, context);
  // If the model trained on a sample, `table` is that sample drawn again, and the file's other rows are new.
  const inFile = (row: number) => firstAtLeast(reading.table.lines, table.lines[row]);
  const places = new Int32Array(reading.table.rowCount).fill(-1);
  for (const row of problem?.test.rows ?? []) places[inFile(row)] = trainingRows.length;
  trainingRows.forEach((row, place) => (places[inFile(row)] = place));
  return { places, folded: problem && { experiment, problem } };
}

/** Rebuilds random folds from a file that has every training row. They depend only on those rows' order and targets. */
function refolded(saved: SavedModel, { table, inputs, exposure, target: truth }: ModelReading, places: Int32Array) {
  const { experiment, model, sourceClasses, trainingRows } = saved;
  const { target } = model;
  if (!truth || experiment.splitBy === 'group' || experiment.splitBy === 'time') return null;
  const found = new Int32Array(trainingRows.length).fill(-1);
  places.forEach((place, row) => {
    if (place >= 0 && place < found.length) found[place] = row;
  });
  if (found.includes(-1)) return null;
  const rows = sharedCopy(Uint32Array, found);
  const y = sharedCopy(Float64Array, valuesAt(readTruth({ ...saved, target }, truth, table).y, rows));
  if (y.includes(NaN)) return null;
  const weighing = fileWeights(table, experiment, new Float64Array(table.rowCount)).weights;
  const weights = weighing && sharedCopy(Float64Array, valuesAt(weighing, rows));
  if (experiment.weight !== undefined && (!weights || weights.includes(0))) return null;
  const train = { columns: inputs, rows, y, weights };
  const problem: Problem = {
    table,
    testFile: null,
    target,
    sourceClasses,
    train: exposure ? asRates(train, exposure) : train,
    test: { columns: inputs, rows: new Uint32Array(), y: new Float64Array() },
    splitRule: { by: 'random', column: null },
    leftOut: [],
    notices: [],
  };
  return { experiment, problem };
}

function byHashes(saved: SavedModel, reading: ModelReading): OwnRows | null {
  const { rowHashes, trainingRows, data } = saved;
  if (!rowHashes) return null;
  const keys = rowKeys(
    [...withoutParts(reading.inputs), ...exposureColumns(reading.table, saved.model.target)],
    reading.target,
    firstPositions(reading.table.rowCount),
    rowHashes.bytes,
  );
  const places = findSeenRows(rowHashes, { training: trainingRows.length, data: data.rows }, keys);
  return places && { places, folded: refolded(saved, reading, places) };
}

/** The held-out predictions for these rows, in order. NaN for a row that has none, and empty if no row has one. */
async function heldOutPredictions(
  { model, data, trainingRows }: SavedModel,
  { inputs }: ModelReading,
  { places, folded }: OwnRows,
  rows: Uint32Array,
  { runner }: StepContext,
): Promise<Predictions> {
  const { features, trees, target, settings } = model;
  const stride = outputsPerRow(target.classes.length);
  const train = folded && {
    ...folded.problem.train,
    columns: withParts(features, withoutParts(folded.problem.train.columns)),
  };
  if (data.heldOut === 'crossValidated' && folded && train) {
    const plan = depthPlan(settings, [settings.maxDepth ?? Infinity]);
    const problem = { ...folded.problem, train };
    const all = await ((model.combination.members ?? 1) > 1
      ? memberPredictions(model, folded.experiment, problem, runner)
      : outOfFoldPredictions(folded.experiment, problem, plan, runner));
    return new Float64Array(rows.length * stride).map(
      (_, at) => all[places[rows[Math.floor(at / stride)]] * stride + (at % stride)],
    );
  }
  if (data.heldOut !== 'outOfBag' || rows.length === 0) return new Float64Array();
  const drawn = redrawBags(settings, trainingRows.length);
  const bags = emptyBags(trees.length, rows.length);
  const isDrawn = new Uint8Array(rows.length);
  for (let tree = 0; tree < trees.length; tree++) {
    for (let at = 0; at < rows.length; at++) isDrawn[at] = isInBag(drawn, tree, places[rows[at]]);
    recordBag(isDrawn, bags, tree);
  }
  if (features.some(({ part }) => part?.kind === 'mean')) {
    // The model's target encoding includes these rows' targets, which would leak, so cross-fitted means are used.
    if (!train) return new Float64Array();
    const own = rows.map((row) => train.rows[places[row]]);
    return predictRows(model, { columns: withFittedMeans(train), rows: sharedCopy(Uint32Array, own) }, runner, bags);
  }
  return predictRows(model, { columns: inputs, rows: sharedCopy(Uint32Array, rows) }, runner, bags);
}

/**
 * Returns each row's index in `SCORED_AS`, and overwrites training rows' `predictions` with held-out ones. Null if the
 * file has no row that the model was trained or tested on.
 */
export async function markOwnData(
  saved: SavedModel,
  reading: ModelReading,
  predictions: Predictions,
  context: StepContext,
): Promise<Uint8Array | null> {
  const own = (await byFingerprint(saved, reading, context)) ?? byHashes(saved, reading);
  if (!own) return null;
  const { places } = own;
  const trained = positionsWhere(places.length, (row) => places[row] >= 0 && places[row] < saved.trainingRows.length);
  const heldOut = await heldOutPredictions(saved, reading, own, trained, context);

  const marks = new Uint8Array(places.length).map((_, row) => SCORED_AS.indexOf(places[row] < 0 ? 'new' : 'test'));
  const honest = saved.data.heldOut === 'outOfBag' ? 'out-of-bag' : 'cross-validated';
  const stride = outputsPerRow(saved.model.target.classes.length);
  trained.forEach((row, at) => {
    const isHeldOut = Number.isFinite(heldOut[at * stride]);
    marks[row] = SCORED_AS.indexOf(isHeldOut ? honest : 'fitted');
    if (isHeldOut) predictions.set(heldOut.subarray(at * stride, (at + 1) * stride), row * stride);
  });
  return marks;
}
