import * as z from 'zod';
import { InputError } from './errors';
import { type AskedExperiment, askedSchema } from './experiment';
import { parseSettings } from './parse-settings';
import { quoted } from './words';

export const EXPERIMENT_SUFFIX = '.coppice.json';

export const isExperimentFile = (path: string): boolean => path.toLowerCase().endsWith(EXPERIMENT_SUFFIX);

const DATA_PATH = 'the path of the data file';

const fileSchema = z.strictObject({
  $schema: z.string({ error: 'text' }).optional().describe('For editors that do not know this kind of file.'),
  data: z
    .string({ error: DATA_PATH })
    .min(1, { error: DATA_PATH })
    .describe('The data file, relative to this file, with forward slashes.'),
  ...askedSchema.shape,
});

/** The JSON Schema that editors use to complete and validate an experiment file. */
export const experimentJsonSchema = () => ({
  title: 'Coppice experiment',
  ...z.toJSONSchema(fileSchema, { io: 'input', target: 'draft-7' }),
});

interface ExperimentFile {
  /** Relative to the experiment file's folder, with forward slashes. */
  data: string;
  experiment: AskedExperiment;
}

/** These are written even at their defaults, since the editor's settings can change most of those defaults. */
const ALWAYS_WRITTEN = ['target', 'model', 'testSize', 'seed', 'folds'] as const;

/** The settings that differ from their defaults. */
export function changedSettings(experiment: Partial<AskedExperiment>): (keyof AskedExperiment)[] {
  const defaults = parseSettings(askedSchema, { target: experiment.target });
  return (Object.keys(askedSchema.shape) as (keyof AskedExperiment)[]).filter(
    (key) => JSON.stringify(experiment[key]) !== JSON.stringify(defaults[key]),
  );
}

/** The settings to write to a file. Parsing fixes the order of keys, so equal experiments give equal JSON. */
export function statedSettings(given: AskedExperiment): Partial<AskedExperiment> {
  const experiment = askedSchema.safeParse(given).data ?? given;
  return Object.fromEntries([...ALWAYS_WRITTEN, ...changedSettings(experiment)].map((key) => [key, experiment[key]]));
}

export const experimentKey = (experiment: AskedExperiment): string => JSON.stringify(statedSettings(experiment));

export const experimentFileText = ({ data, experiment }: ExperimentFile): string =>
  `${JSON.stringify({ data, ...statedSettings(experiment) }, null, 2)}\n`;

function parseJson(text: string, name: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const position = /at position (\d+)/.exec(String(error))?.[1];
    const where = position ? ` near line ${text.slice(0, Number(position)).split('\n').length}` : '';
    throw new InputError(`${quoted(name)} is not valid JSON; check its commas, quotes and brackets${where}.`);
  }
}

/** `name` is the file's name in messages. An omitted setting takes Coppice's default, not the editor's. */
export function parseExperimentFile(text: string, name: string): ExperimentFile {
  const json = parseJson(text.replace(/^\ufeff/, ''), name);
  if (typeof json !== 'object' || json === null || Array.isArray(json)) {
    throw new InputError(`${quoted(name)} is not an experiment; it must be a JSON object with "data" and "target".`);
  }
  try {
    // Errors name a setting by its key in the file, not by its flag or label.
    const { $schema, data, ...experiment } = parseSettings(fileSchema, json, (key) => key);
    return { data: data.replaceAll('\\', '/'), experiment };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`In ${quoted(name)}, ${error.message[0].toLowerCase()}${error.message.slice(1)}`);
  }
}

export const missingData = (name: string, data: string): InputError =>
  new InputError(`The data file ${quoted(data)} is not there; restore it, or correct "data" in ${quoted(name)}.`);
