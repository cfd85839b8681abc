import { Command, type Option } from 'commander';
import { InputError } from '../core/errors';
import type { Notice } from '../core/notice';
import { parseSettings } from '../core/parse-settings';
import { plural } from '../core/words';
import { JobSession } from '../jobs/job-session';
import { dialectSchema, formatsSchema, type ModelInput } from '../jobs/predict/read-for-model';
import { DATA_FORMATS } from './data-formats';
import { optionsFor, settingsFrom } from './flags/setting-flags';
import { ignoredForce } from './ignored-settings';
import { CsvOutput } from './output/csv-output';
import { noticeLines } from './output/notices';
import { print, printJson } from './output/terminal';
import { describeSeconds, runningSchema, sessionOn, withRunningOptions } from './running';

interface ModelInvocation {
  input: ModelInput;
  /** Every flag that was given, unchecked. */
  options: Record<string, unknown>;
  /** A session on the data file. */
  session: JobSession;
  output: CsvOutput;
}

interface ModelCommand {
  name: string;
  description: string;
  options?: Option[];
  /** Lines for the end of the help. */
  details?: string[];
  /** Writes the rows, and gives what --json prints. */
  run: (invocation: ModelInvocation) => Promise<{ rows: number; notices: Notice[] }>;
}

type Given = ModelInvocation['options'] & { out?: string; force?: boolean };

/** A command that applies a saved model to a data file and writes CSV. */
export function modelCommand({ name, description, options = [], details, run }: ModelCommand): Command {
  const command = new Command(name)
    .description(description)
    .argument('<model>', 'A .coppice file, as train --out writes.')
    .argument('<data>', `${DATA_FORMATS}, with the model's columns.`)
    .option('--out <file>', 'The CSV file to write (default: standard output).')
    .option('--force', 'Replace that file if it exists.')
    .option('--decimal <mark>', 'How to read 1,234 and 1.234: point or comma (default: as in training).')
    .option('--date-order <order>', 'How to read 03/04/2024: dmy or mdy (default: as in training).');
  for (const option of [...options, ...optionsFor(dialectSchema)]) command.addOption(option);
  if (details) command.addHelpText('after', ['', ...details].join('\n'));
  return withRunningOptions(command).action((model: string, data: string, given: Given) =>
    execute(run, model, data, given),
  );
}

async function execute(run: ModelCommand['run'], modelPath: string, dataPath: string, options: Given): Promise<void> {
  const { threads, json, timings } = parseSettings(runningSchema, options);
  const dialect = parseSettings(dialectSchema, settingsFrom(dialectSchema, options));
  const formats = parseSettings(formatsSchema, options);
  const { out, force = false } = options;
  if (json && out === undefined) {
    throw new InputError('The rows and the JSON cannot share standard output; add --out, or leave out --json.');
  }
  const output = new CsvOutput(out, force, [modelPath, dataPath]);
  const session = sessionOn(dataPath, threads);
  try {
    const result = await run({ input: { modelPath, dialect, formats }, options, session, output });
    print(process.stderr, noticeLines(ignoredForce(options), {}));
    const seconds = { total: performance.now() / 1000 };
    if (json) printJson(timings ? { ...result, seconds } : result);
    else if (out !== undefined) print(process.stdout, [`Wrote ${plural(result.rows, 'row')} to ${out}.`]);
    if (timings && !json) print(process.stderr, [{ text: describeSeconds(seconds), style: 'dim' }]);
  } finally {
    session.close();
  }
}
