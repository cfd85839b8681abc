import { basename } from 'node:path';
import { Command, type Option } from 'commander';
import type * as z from 'zod';
import { InputError } from '../core/errors';
import { type Experiment, experimentSchema, parseSettings, readingSchema } from '../core/experiment';
import type { Notice } from '../core/notice';
import { quoted } from '../core/words';
import type { JobInput, JobName, JobResult } from '../jobs/job-table';
import { optionsFor, settingsFrom } from './flags/setting-flags';
import { noticeLines } from './output/notices';
import { withProgressBar } from './output/progress-bar';
import { type Line, print } from './output/terminal';
import { describeSeconds, runningSchema, sessionOn, withRunningOptions } from './running';

export interface Invocation {
  fileName: string;
  /** Every flag that was given, unchecked. */
  options: Record<string, unknown>;
  job: <Name extends JobName>(name: Name, input: JobInput<Name>) => Promise<JobResult<Name>>;
}

export interface Report {
  /** What --json prints. */
  result: object;
  notices: Notice[];
  /** What the notices' fixes would change. */
  settings: Partial<Experiment>;
  readable: () => Line[] | Promise<Line[]>;
}

interface DataCommand {
  name: string;
  description: string;
  /** Each setting becomes a flag. */
  settings: z.ZodObject;
  options?: Option[];
  run: (invocation: Invocation) => Promise<Report>;
}

/** A command that runs jobs on a data file and prints their result. */
export function dataCommand({ name, description, settings, options = [], run }: DataCommand): Command {
  const command = new Command(name).description(description).argument('<data>', 'A CSV, TSV or other delimited file.');
  for (const option of [...options, ...optionsFor(settings)]) command.addOption(option);
  return withRunningOptions(command).action((path: string, given: Invocation['options']) => execute(run, path, given));
}

async function execute(run: DataCommand['run'], path: string, options: Invocation['options']): Promise<void> {
  const { threads, json, timings } = parseSettings(runningSchema, options);
  const fileName = basename(path);
  const session = sessionOn(path, threads);
  try {
    const job: Invocation['job'] = (name, input) =>
      withProgressBar((onProgress) => session.job(name, input, { onProgress }));
    const { result, notices, settings, readable } = await run({ fileName, options, job });
    const lines = json ? [] : await readable();
    const seconds = { ...session.seconds, total: performance.now() / 1000 };
    if (json) lines.push(...JSON.stringify(timings ? { ...result, seconds } : result, null, 2).split('\n'));
    else if (timings) lines.push('', { text: describeSeconds(seconds), style: 'dim' });
    print(process.stderr, noticeLines(notices, settings));
    print(process.stdout, lines);
  } finally {
    session.close();
  }
}

export const readingOf = ({ options }: Invocation) =>
  parseSettings(readingSchema, settingsFrom(readingSchema, options));

/** The experiment that the flags describe. Without a target, the error names the likely one. */
export async function experimentOf(invocation: Invocation): Promise<Experiment> {
  if (invocation.options.target === undefined) {
    const { suggestedTarget } = await invocation.job('inspect', { reading: readingOf(invocation) });
    const flag = suggestedTarget === null ? '--target' : `a flag such as --target ${quoted(suggestedTarget)}`;
    throw new InputError(`No column to predict was given; name one with ${flag}.`);
  }
  return parseSettings(experimentSchema, settingsFrom(experimentSchema, invocation.options));
}
