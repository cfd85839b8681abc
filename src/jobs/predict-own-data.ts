import { InputError } from '../core/errors';
import { outOfFoldPredictions } from '../core/evaluate/cross-validation';
import { depthPlan } from '../core/evaluate/depth-choice';
import type { Experiment } from '../core/experiment';
import type { Predictions } from '../core/learn/model';
import { predictStages } from '../core/learn/predict';
import { outputsPerRow } from '../core/learn/staged-vote';
import type { Notice } from '../core/notice';
import { SCORED_AS } from '../core/predict/added-cells';
import type { Problem } from '../core/prepare/problem';
import { sharedCopy } from '../core/shared-arrays';
import { redrawBags } from '../core/learn/bags';
import { findColumn } from '../core/table/names';
import type { Table } from '../core/table/table';
import { quoted } from '../core/words';
import { fingerprintOf } from './fingerprint';
import type { StepContext } from './job';
import type { SavedModel } from './model-file';
import type { ModelInput, ModelReading } from './read-for-model';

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

/** The saved experiment on this copy of the file, whose dialect and unused columns may have changed. */
function experimentHere({ experiment, model }: SavedModel, dialect: ModelInput['dialect']): Experiment {
  return {
    ...experiment,
    encoding: dialect.encoding,
    delimiter: dialect.delimiter,
    header: dialect.header ?? experiment.header,
    features: model.features.map(({ name }) => name),
    exclude: [],
    include: [],
    // Every row trained then, and the test file need not be at hand.
    ...(experiment.testFile !== undefined && { testFile: undefined, testSize: 0 }),
  };
}

/** Reads the file again if its cells are judged to be of other types than when the model was saved. */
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

/** Null where the file no longer splits as it did, such as without its column of groups. */
async function sameProblem({ trainingRows }: SavedModel, experiment: Experiment, { session, runner }: StepContext) {
  const problem = await session.problem(experiment, runner).catch(orNull);
  const rows = problem?.train.rows;
  return rows?.length === trainingRows.length && rows.every((row, at) => row === trainingRows[at]) ? problem : null;
}

async function heldOutPredictions(
  { model, data, trainingRows }: SavedModel,
  { table, problem, experiment }: { table: Table; problem: Problem | null; experiment: Experiment },
  { runner }: StepContext,
): Promise<Predictions | null> {
  const { features, trees, target, settings } = model;
  if (data.heldOut === 'crossValidated' && problem) {
    return outOfFoldPredictions(experiment, problem, depthPlan(settings, [settings.maxDepth ?? Infinity]), runner);
  }
  if (data.heldOut !== 'outOfBag') return null;
  const request = {
    features,
    trees,
    classCount: target.classes.length,
    columns: features.map(({ name }) => findColumn(table, name)),
    rows: sharedCopy(Uint32Array, trainingRows),
    stages: [{ trees: trees.length, maxDepth: Infinity, minSplit: 0 }],
    bags: redrawBags(settings, trainingRows.length),
  };
  return (await predictStages(request, runner))[0];
}

/**
 * Null unless the file has the model's fingerprint. Gives the index of each row's `SCORED_AS`, and puts held-out
 * predictions in the place of fitted ones.
 */
export async function markOwnData(
  saved: SavedModel,
  reading: ModelReading,
  predictions: Predictions,
  context: StepContext,
): Promise<Uint8Array | null> {
  if (!reading.target || reading.table.rowCount !== saved.data.rows) return null;
  const { experiment, table } = await readAsSaved(saved, experimentHere(saved, reading.dialect), context);
  if (table?.rowCount !== saved.data.rows || fingerprintOf(table, saved.columns) !== saved.data.fingerprint) {
    return null;
  }
  const problem = await sameProblem(saved, experiment, context);
  const heldOut = (await heldOutPredictions(saved, { table, problem, experiment }, context)) ?? new Float64Array();

  const marks = new Uint8Array(table.rowCount);
  const honest = saved.data.heldOut === 'outOfBag' ? 'out-of-bag' : 'cross-validated';
  const stride = outputsPerRow(saved.model.target.classes.length);
  for (const row of problem?.test.rows ?? []) marks[row] = SCORED_AS.indexOf('test');
  saved.trainingRows.forEach((row, place) => {
    const isHeldOut = Number.isFinite(heldOut[place * stride]);
    marks[row] = SCORED_AS.indexOf(isHeldOut ? honest : 'fitted');
    if (isHeldOut) predictions.set(heldOut.subarray(place * stride, (place + 1) * stride), row * stride);
  });
  return marks;
}
