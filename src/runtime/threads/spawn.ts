import { inspect } from 'node:util';
import { Worker } from 'node:worker_threads';
import { InputError, recognised } from '../../core/errors';

export type ThreadRole = 'session' | 'helper';

/**
 * Data lives in typed arrays, outside the heap, so a heap limit only stops a runaway worker from crashing the editor.
 * Without the second limit, parsing would grow every thread's young generation to 48 MB.
 */
const resourceLimits = { maxOldGenerationSizeMb: 2048, maxYoungGenerationSizeMb: 6 };

/** The cause goes into the message, since neither the output channel nor a message between threads keeps `cause`. */
function deathOf(role: ThreadRole, exitCode: number, cause: Error | undefined): Error {
  const known = recognised(cause);
  if (known instanceof InputError) return known;
  return new Error(`A ${role} thread stopped unexpectedly: ${cause ? inspect(cause) : `exit code ${exitCode}`}`);
}

/** `onDeath` is called once if the worker ends for any reason. */
export function spawn(script: string, role: ThreadRole, onDeath: (error: Error) => void): Worker {
  const worker = new Worker(script, { workerData: role, resourceLimits, execArgv: [] });
  let cause: Error | undefined;
  worker.on('error', (error: Error) => (cause = error));
  worker.on('exit', (exitCode) => onDeath(deathOf(role, exitCode, cause)));
  return worker;
}
