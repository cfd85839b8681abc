import { Worker } from 'node:worker_threads';

export type Role = 'session' | 'helper';

/**
 * Data lives in typed arrays, outside the heap; a limit keeps a runaway worker from taking the editor with it. Parsing
 * would grow the young generation of every thread to 48 MB.
 */
const resourceLimits = { maxOldGenerationSizeMb: 2048, maxYoungGenerationSizeMb: 6 };

/** `onDeath` is called once if the worker ends for any reason. */
export function spawn(script: string, role: Role, onDeath: (error: Error) => void): Worker {
  const worker = new Worker(script, { workerData: role, resourceLimits, execArgv: [] });
  let cause: unknown;
  worker.on('error', (error) => (cause = error));
  worker.on('exit', () => onDeath(new Error('A worker thread stopped unexpectedly.', { cause })));
  return worker;
}
