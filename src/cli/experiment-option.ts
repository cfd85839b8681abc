import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { Option } from 'commander';
import { InputError } from '../core/errors';
import type { AskedExperiment } from '../core/experiment';
import {
  EXPERIMENT_SUFFIX,
  experimentFileText,
  isExperimentFile,
  missingData,
  parseExperimentFile,
} from '../core/experiment-file';
import { quoted } from '../core/words';
import { fromDisk } from '../runtime/files/source-text';
import { writablePlace, writeWhole } from '../runtime/files/write-whole';

/** A command's argument: a data file, or an experiment that names one. */
export function openArgument(path: string): { dataPath: string; stored: Partial<AskedExperiment> } {
  if (!isExperimentFile(path)) return { dataPath: path, stored: {} };
  if (fromDisk(path, () => statSync(path)).isDirectory()) {
    throw new InputError(`${quoted(path)} is a folder; choose a ${EXPERIMENT_SUFFIX} file.`);
  }
  const text = fromDisk(path, () => readFileSync(path, 'utf8'));
  const { data, experiment } = parseExperimentFile(text, basename(path));
  const dataPath = resolve(realpathSync(dirname(path)), data);
  if (!existsSync(dataPath)) throw missingData(basename(path), data);
  return { dataPath, stored: experiment };
}

/** A path on the command line is relative to the current folder, but `testFile` is relative to the data file's. */
export const fromDataFolder = (dataPath: string, path: string): string =>
  isAbsolute(path) ? path : relative(dirname(dataPath), path).replaceAll(sep, '/');

/** A flag replaces its stored setting, except that a flag about one column keeps the other columns' settings. */
export function overridden(
  stored: Partial<AskedExperiment>,
  flags: Partial<AskedExperiment>,
): Partial<AskedExperiment> {
  const columns = new Map(stored.columns?.map((column) => [column.name, column]));
  for (const column of flags.columns ?? []) columns.set(column.name, { ...columns.get(column.name), ...column });
  return { ...stored, ...flags, ...(flags.columns && { columns: [...columns.values()] }) };
}

/** The suffix is required: it is how an experiment is recognised later, and it protects data files from overwriting. */
export const saveExperimentOption = () =>
  new Option(`--save-experiment <name${EXPERIMENT_SUFFIX}>`, 'Save the settings to this file.').argParser((path) => {
    if (!isExperimentFile(path)) {
      throw new InputError(`An experiment cannot be called ${quoted(path)}; end its name in ${EXPERIMENT_SUFFIX}.`);
    }
    writablePlace(path);
    return path;
  });

export async function saveExperiment(path: string, dataPath: string, experiment: AskedExperiment): Promise<void> {
  // Symbolic links are resolved first, since ".." starts from a folder's real location.
  const [from, to] = [path, dataPath].map((file) => realpathSync(dirname(file)));
  const data = relative(from, join(to, basename(dataPath))).replaceAll(sep, '/');
  await writeWhole(path, Buffer.from(experimentFileText({ data, experiment })));
}
