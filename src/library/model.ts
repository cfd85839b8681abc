import * as z from 'zod';
import { cancel, newCancelFlag, type Runner } from '../core/parallel';
import { explainRecords, type RecordsInput, recordPredictor } from '../jobs/predict/predict-records';
import { formatsSchema } from '../jobs/predict/read-for-model';
import { decodeModel, encodeModel, modelFileBytes, type SavedModel } from '../jobs/saved/model-file';
import { checkModelPath } from '../jobs/saved/save';
import { inputColumns } from '../core/predict/read-records';
import { writeWhole } from '../runtime/files/write-whole';
import { Pool } from '../runtime/threads/pool';
import type { ExplainOptions, Model, Notice, OpenModel, PredictOptions, Row } from './api';
import { abortSignal, callback, checked, pathOf } from './arguments';
import { aboutRecords, reworded, rewordedError } from './messages';

const predictSchema = z.strictObject({ ...formatsSchema.shape, onNotice: callback<(notice: Notice) => void>() });
const explainSchema = predictSchema.extend({
  class: z.string({ error: 'the name of a class' }).optional(),
  signal: abortSignal,
});

/** Works on the caller's thread, whose event loop gets a turn every few milliseconds. */
async function inTurns<Result>(work: (runner: Runner) => Promise<Result>, signal?: AbortSignal): Promise<Result> {
  signal?.throwIfAborted();
  const pool = new Pool(1, '');
  const cancelled = newCancelFlag();
  const abort = () => cancel(cancelled);
  signal?.addEventListener('abort', abort);
  try {
    return await work(pool.runner(cancelled));
  } catch (error) {
    throw signal?.aborted ? signal.reason : rewordedError(error, aboutRecords);
  } finally {
    signal?.removeEventListener('abort', abort);
    await pool.close();
  }
}

const inputOf = (rows: Row, { onNotice, decimal, dateOrder }: PredictOptions): RecordsInput => ({
  records: Array.isArray(rows) ? rows : [rows],
  formats: { decimal, dateOrder },
  onNotice: onNotice && ((notice) => onNotice(reworded(notice, aboutRecords))),
});

/** `bytes` is the file that the model was opened from. A newly trained model is encoded only when it is saved. */
export function modelOf(saved: SavedModel, bytes?: Uint8Array): Model {
  const { target, settings, trees } = saved.model;
  const predictRecords = recordPredictor(saved);
  const size = {
    kind: settings.kind,
    trees: settings.trees,
    depth: trees.reduce((deepest, { depth }) => Math.max(deepest, depth), 0),
    leaves: trees.reduce((sum, { size }) => sum + (size + 1) / 2, 0),
  };
  const rest = {
    task: target.task,
    target: target.name,
    classes: [...target.classes],
    columns: inputColumns(saved).map(({ name }) => name),
    predict(rows: Row, options?: PredictOptions) {
      try {
        const predictions = predictRecords(inputOf(rows, options ? checked(predictSchema, options) : {}));
        return Array.isArray(rows) ? predictions : predictions[0];
      } catch (error) {
        throw rewordedError(error, aboutRecords);
      }
    },
    async explain(rows: Row, given?: ExplainOptions) {
      const options = checked(explainSchema, given);
      const input = { ...inputOf(rows, options), class: options.class };
      const explanations = await inTurns((runner) => explainRecords(saved, input, runner), options.signal);
      return Array.isArray(rows) ? explanations : explanations[0];
    },
    async save(given: string | URL) {
      const path = pathOf(given, 'the path to save the model to');
      checkModelPath(path);
      await writeWhole(path, bytes ?? (await inTurns((runner) => encodeModel(saved, runner))));
    },
  };
  // Only the size is enumerable, so that a training's result logs and serialises as the command's JSON.
  for (const [key, value] of Object.entries(rest)) Object.defineProperty(size, key, { value });
  return size as typeof size & typeof rest as Model;
}

export const openModel: OpenModel = async (given) => {
  const path = pathOf(given, 'the path of a .coppice file');
  const bytes = modelFileBytes(path);
  return modelOf(await inTurns((runner) => decodeModel(bytes, path, runner)), bytes);
};
