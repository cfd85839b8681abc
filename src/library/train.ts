import { basename, join } from 'node:path';
import * as z from 'zod';
import { type AskedExperiment, askedSchema, firstTried, wholeNumber } from '../core/experiment';
import type { Progress } from '../core/parallel';
import { SessionClient } from '../jobs/remote/client';
import type { Source } from '../runtime/files/source';
import type { Train, Training } from './api';
import { abortSignal, callback, checked, pathOf } from './arguments';
import { reworded, rewordedError } from './messages';
import { modelOf } from './model';
import { recordsText } from './records-text';

const optionsSchema = z.strictObject({
  signal: abortSignal,
  onProgress: callback<(progress: Progress) => void>(),
  threads: wholeNumber(1, 1024).optional(),
  importance: z.boolean({ error: 'true or false' }).optional(),
});

type Options = z.output<typeof optionsSchema>;

async function sourceOf(data: unknown, signal?: AbortSignal): Promise<Source> {
  if (Array.isArray(data)) return { kind: 'text', text: await recordsText(data, signal), name: 'records', version: '' };
  const path = pathOf(data, 'the path of a data file, or an array of records');
  return { kind: 'file', path, name: basename(path), version: '' };
}

/** Each training has its own threads, so it neither blocks the caller nor shares scratch arrays with another. */
async function trainOn(source: Source, asked: AskedExperiment, options: Options): Promise<Training> {
  const client = new SessionClient(join(__dirname, 'worker.cjs'), source, { threads: options.threads });
  const stop = new AbortController();
  const onProgress = (progress: Progress) => {
    try {
      if (!stop.signal.aborted) options.onProgress?.(progress);
    } catch (error) {
      // An error thrown inside a worker's message handler would end the process.
      stop.abort(error);
    }
  };
  const abort = () => stop.abort(options.signal?.reason);
  const listeners = { onProgress, signal: stop.signal };
  options.signal?.throwIfAborted();
  options.signal?.addEventListener('abort', abort);
  try {
    const experiment = firstTried(asked);
    const comparison = asked.model === 'best' ? await client.run('findBest', { experiment }, listeners) : null;
    experiment.model = comparison?.best ?? experiment.model;
    const result = await client.run('train', { experiment }, listeners);
    const ranked = options.importance ? await client.run('importance', { experiment }, listeners) : null;
    const saved = await client.run('wholeModel', { experiment }, listeners);
    const report = {
      ...result,
      verdict: result.verdict && reworded(result.verdict),
      notices: result.notices.map((notice) => reworded(notice)),
      importance: ranked?.columns.map(({ name, mean, error }) => ({ column: name, value: mean, error })),
      compared: comparison?.kinds.map(({ kind, score, error, loss }) => ({ kind, score, error, loss })),
    };
    // As in the command's JSON, no key is undefined.
    const plain = JSON.parse(JSON.stringify(report)) as typeof report;
    return { ...plain, model: modelOf(saved) };
  } catch (error) {
    throw stop.signal.aborted ? stop.signal.reason : error;
  } finally {
    options.signal?.removeEventListener('abort', abort);
    await client.close();
  }
}

export const train: Train = async (data, settings, given) => {
  try {
    const asked = checked(askedSchema, settings);
    const options = checked(optionsSchema, given);
    const source = await sourceOf(data, options.signal);
    return await trainOn(source, source.kind === 'text' ? { ...asked, delimiter: ',', header: true } : asked, options);
  } catch (error) {
    throw rewordedError(error);
  }
};
