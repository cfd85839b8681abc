import { availableParallelism } from 'node:os';
import { basename, join } from 'node:path';
import type { Command } from 'commander';
import * as z from 'zod';
import { wholeNumber } from '../core/experiment';
import { JobSession } from '../jobs/job-session';
import { numberOrText } from './flags/values';

export const runningSchema = z.object({
  threads: wholeNumber(1, 1024).default(availableParallelism),
  json: z.boolean().default(false),
  timings: z.boolean().default(false),
});

/** Adds the flags of `runningSchema`, which come last in the help. */
export const withRunningOptions = (command: Command): Command =>
  command
    .optionsGroup('Running:')
    .option('--threads <n>', 'How many threads work at once (default: one for each core).', numberOrText)
    .option('--json', 'Print the result as JSON.')
    .option('--timings', 'Add the seconds spent on reading, fitting and in all.')
    .helpOption('-h, --help', 'Show this help.');

export const sessionOn = (path: string, threads: number): JobSession =>
  new JobSession(
    { kind: 'file', path, name: basename(path), version: '' },
    { threads, workerScript: join(__dirname, 'worker.cjs') },
  );

export const describeSeconds = (seconds: Record<string, number>): string =>
  `Seconds: ${Object.entries(seconds)
    .map(([step, spent]) => `${step} ${spent.toFixed(3)}`)
    .join(', ')}`;
