import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { InputError } from '../../core/errors';
import type { ExperimentInput } from '../../core/experiment';
import { isExperimentFile } from '../../core/experiment-file';
import { recipeOf } from '../../core/export/scripts/recipe';
import { scoreSqlForest } from '../../core/export/sql/sql-forest';
import { modelColumns } from '../../core/predict/model-columns';
import { intervalsOf } from '../../core/predict/prediction-interval';
import { featureProfiles } from '../../core/predict/profiles';
import { fillsGrid, hashBytesFor, type RowHashes, rowKeys } from '../../core/prepare/known-rows/row-hashes';
import type { Problem } from '../../core/prepare/problem';
import { withResolvedSplit } from '../../core/prepare/split/split-rule';
import { findColumn } from '../../core/table/names';
import { withoutParts } from '../../core/table/part';
import { sampleSize } from '../../core/table/table';
import { trainedColumn } from '../../core/table/trained-column';
import { scoredSets } from '../../core/train/scored-rows';
import { quoted } from '../../core/words';
import { fromDisk } from '../../runtime/files/source-text';
import { writablePlace, writeWhole } from '../../runtime/files/write-whole';
import { fingerprintOf } from '../../runtime/fingerprint';
import { startsAsModel } from '../../runtime/model-file/model-frame';
import type { Job, StepContext } from '../job';
import { identityOf } from '../train/identity';
import { train } from '../train/train';
import { encodeModel, type SavedModel } from './model-file';
import { gatherReport } from './report';
import { exposureColumns } from '../../core/prepare/exposure';

interface SaveResult {
  path: string;
  bytes: number;
}

/** An experiment's model as a file would hold it, but for the hashes and the summary. */
export async function savedModelOf(experiment: ExperimentInput, { session, runner }: StepContext): Promise<SavedModel> {
  const run = await session.run(experiment, runner);
  const { problem, features } = run;
  const table = await session.table(run.experiment, runner);
  const target = problem.table.columns.filter(({ name }) => name === problem.target.name);
  const columns = [...modelColumns(features, problem.train.columns), ...target.map(trainedColumn)];
  const heldOut = scoredSets(run).includes(run.heldOut) ? run.heldOut : null;
  return {
    model: run.model(),
    columns,
    sourceClasses: problem.sourceClasses,
    profiles: featureProfiles(features, problem.train),
    intervals: heldOut && (await intervalsOf(run, runner)),
    experiment: withResolvedSplit(run.experiment, problem.splitRule),
    recipe: recipeOf(run),
    data: {
      name: basename(session.source.name),
      rows: table.rowCount,
      ...sampleSize(table),
      hasHeader: table.headerLine !== null,
      fingerprint: fingerprintOf(table, columns) ?? '',
      heldOut,
    },
    trainingRows: problem.train.rows,
    rowHashes: null,
    summary: null,
  };
}

/** Rows from a separate test file are not hashed, since they are not in the model's data file. */
function rowHashesOf({ table, target, train, test, testFile }: Problem): RowHashes {
  const rows = new Uint32Array(train.rows.length + (testFile ? 0 : test.rows.length));
  rows.set(train.rows);
  if (!testFile) rows.set(test.rows, train.rows.length);
  const bytes = hashBytesFor(rows.length);
  return {
    bytes,
    isGrid: fillsGrid(withoutParts(train.columns), rows),
    keys: rowKeys(
      [...withoutParts(train.columns), ...exposureColumns(table, target)],
      findColumn(table, target.name),
      rows,
      bytes,
    ),
  };
}

function firstBytes(path: string): Uint8Array {
  const bytes = new Uint8Array(8);
  const file = openSync(path, 'r');
  try {
    return bytes.subarray(0, readSync(file, bytes));
  } finally {
    closeSync(file);
  }
}

/** Without `force`, only a model file may be overwritten. Checking contents protects data under any name or link. */
export function checkModelPath(path: string, force = false): void {
  if (isExperimentFile(path)) {
    throw new InputError(`${quoted(path)} is the name of an experiment; end a model's name in .coppice.`);
  }
  const place = writablePlace(path);
  const isFree = fromDisk(path, () => !statSync(place, { throwIfNoEntry: false }) || startsAsModel(firstBytes(place)));
  if (!isFree && !force) {
    throw new InputError(`Saving would overwrite ${quoted(path)}, which is not a Coppice model; choose another name.`);
  }
}

/** Everything that the model's file will hold. Only the library runs it as a job, since trees are not JSON. */
export async function wholeModel(
  { experiment }: { experiment: ExperimentInput },
  context: StepContext,
): Promise<SavedModel> {
  const saved = await savedModelOf(experiment, context);
  const result = await train({ experiment }, { ...context, partial: () => {} });
  const identity = await identityOf(experiment, context);
  const report = await gatherReport({ experiment }, context).catch((error: unknown) => {
    if (error instanceof InputError) return null;
    throw error;
  });
  const run = await context.session.run(experiment, context.runner);
  const rowHashes = rowHashesOf(run.problem);
  const summary = { result, report, identity, sqlForest: await scoreSqlForest(run, context.runner) };
  return { ...saved, rowHashes, summary };
}

export const save: Job<{ experiment: ExperimentInput; path: string; force?: boolean }, SaveResult> = async (
  { experiment, path, force },
  context,
) => {
  checkModelPath(path, force);
  const bytes = await encodeModel(await wholeModel({ experiment }, context), context.runner);
  await writeWhole(path, bytes);
  return { path, bytes: bytes.length };
};
