import { basename } from 'node:path';
import { formatOf } from '../core/read/file-format';
import { Command, type Option } from 'commander';
import type * as z from 'zod';
import { InputError } from '../core/errors';
import {
  type AskedExperiment,
  askedSchema,
  type Experiment,
  experimentSchema,
  firstTried,
  tableSchema,
} from '../core/experiment';
import { changedSettings } from '../core/experiment-file';
import { OWN_SETTINGS } from '../core/kinds';
import { parseSettings } from '../core/parse-settings';
import { quoted } from '../core/words';
import { DATA_FORMATS } from './data-formats';
import { fromDataFolder, openArgument, overridden, saveExperiment, saveExperimentOption } from './experiment-option';
import { optionsFor, settingsFrom } from './flags/setting-flags';
import { ignoredFormats, ignoredNotices } from './ignored-settings';
import type { Invocation, Report } from './invocation';
import { checkOut } from './out-option';
import { comparisonLines } from './output/kind-comparison';
import { noticeLines } from './output/notices';
import { withProgressBar } from './output/progress-bar';
import { print, printJson } from './output/terminal';
import { describeSeconds, runningSchema, sessionOn, withRunningOptions } from './running';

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
  const command = new Command(name)
    .description(description)
    .argument('<data>', `${DATA_FORMATS}. It may also be a .coppice.json experiment.`);
  if (settings === experimentSchema) command.addOption(saveExperimentOption());
  for (const option of [...options, ...optionsFor(settings)]) command.addOption(option);
  return withRunningOptions(command).action((path: string, given: Invocation['options']) => execute(run, path, given));
}

async function execute(run: DataCommand['run'], path: string, given: Invocation['options']): Promise<void> {
  const { threads, json, timings } = parseSettings(runningSchema, given);
  const { dataPath, stored } = openArgument(path);
  const options = { ...given };
  if (typeof given.testFile === 'string') options.testFile = fromDataFolder(dataPath, given.testFile);
  checkOut(options, dataPath, options.testFile ?? stored.testFile);
  const session = sessionOn(dataPath, threads);
  try {
    const job: Invocation['job'] = (name, input) =>
      withProgressBar((onProgress) => session.job(name, input, { onProgress }));
    const invocation: Invocation = { fileName: basename(dataPath), options, stored, job };
    const { result, notices, ignored = [], settings, found, readable } = await run(invocation);
    const { comparison } = invocation;
    const compared = comparison?.kinds.map(({ kind, score, error, loss }) => ({ kind, score, error, loss }));
    const lines = json ? [] : [...(comparison ? comparisonLines(comparison) : []), ...(await readable())];
    if (typeof options.saveExperiment === 'string') {
      await saveExperiment(options.saveExperiment, dataPath, found ?? (await askedOf(invocation)));
      if (!json) lines.push('', `Saved the experiment as ${quoted(options.saveExperiment)}.`);
    }
    const seconds = { ...session.seconds, total: performance.now() / 1000 };
    if (timings) lines.push('', { text: describeSeconds(seconds), style: 'dim' });
    if (options.decimal || options.dateOrder) {
      const reading = readingOf(invocation);
      ignored.push(...ignoredFormats(reading, await job('inspect', { reading })));
    }
    ignored.push(['sheet', formatOf(dataPath) !== 'workbook' && 'on a file that is not a workbook']);
    ignored.push(['force', options.out === undefined && 'without --out']);
    // With --model best, a setting of a losing kind of model still affected the comparison.
    const idle = ignored.filter(([key]) => !(comparison && OWN_SETTINGS.some((own) => own === key)));
    const inVain = ignoredNotices(idle, options, stored.target === undefined ? [] : changedSettings(stored));
    print(process.stderr, noticeLines([...inVain, ...notices], withoutStoredLists(settings, invocation)));
    if (json) printJson({ ...result, ...(compared && { compared }), ...(timings && { seconds }) });
    else print(process.stdout, lines);
  } finally {
    session.close();
  }
}

/** Drops the lists that come from the experiment file. A flag replaces such a list, so a fix must give all of it. */
function withoutStoredLists(settings: Partial<Experiment>, { options, stored }: Invocation): Partial<Experiment> {
  const flags = settingsFrom(experimentSchema, options);
  return Object.fromEntries(
    Object.entries(settings).filter(([key, value]) => !(Array.isArray(value) && key in stored && !(key in flags))),
  );
}

export const readingOf = ({ options, stored }: Invocation) =>
  parseSettings(tableSchema.strip(), overridden(stored, settingsFrom(tableSchema, options)));

/** The experiment that the file and the flags describe. Without a target, the error names the likely one. */
async function askedOf(invocation: Invocation): Promise<AskedExperiment> {
  const settings = overridden(invocation.stored, settingsFrom(experimentSchema, invocation.options));
  if (settings.target === undefined) {
    const { suggestedTarget } = await invocation.job('inspect', { reading: readingOf(invocation) });
    const flag = suggestedTarget === null ? '--target' : `a flag such as --target ${quoted(suggestedTarget)}`;
    throw new InputError(`No column to predict was given; name one with ${flag}.`);
  }
  return parseSettings(askedSchema, settings);
}

/** The experiment to run. With `--model best`, it has the kind of model that wins the comparison. */
export async function experimentOf(invocation: Invocation): Promise<Experiment> {
  const asked = await askedOf(invocation);
  const experiment = firstTried(asked);
  if (asked.model !== 'best') return experiment;
  invocation.comparison ??= await invocation.job('findBest', { experiment });
  return { ...experiment, model: invocation.comparison.best ?? experiment.model };
}
