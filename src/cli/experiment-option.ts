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

/** A path on the command line starts at the current folder; an experiment's test file starts at the data file's. */
export const fromDataFolder = (dataPath: string, path: string): string =>
  isAbsolute(path) ? path : relative(dirname(dataPath), path).replaceAll(sep, '/');

/** A flag replaces its setting, but one about a column leaves what is stored about the others. */
export function overridden(
  stored: Partial<AskedExperiment>,
  flags: Partial<AskedExperiment>,
): Partial<AskedExperiment> {
  const columns = new Map(stored.columns?.map((column) => [column.name, column]));
  for (const column of flags.columns ?? []) columns.set(column.name, { ...columns.get(column.name), ...column });
  return { ...stored, ...flags, ...(flags.columns && { columns: [...columns.values()] }) };
}

/** Only such a name is taken for an experiment later, and no data file has one. */
export const saveExperimentOption = () =>
  new Option(`--save-experiment <name${EXPERIMENT_SUFFIX}>`, 'Save the settings to this file.').argParser((path) => {
    if (!isExperimentFile(path)) {
      throw new InputError(`An experiment cannot be called ${quoted(path)}; end its name in ${EXPERIMENT_SUFFIX}.`);
    }
    writablePlace(path);
    return path;
  });

export async function saveExperiment(path: string, dataPath: string, experiment: AskedExperiment): Promise<void> {
  // Out of a linked folder, ".." leads to where the folder really is.
  const [from, to] = [path, dataPath].map((file) => realpathSync(dirname(file)));
  const data = relative(from, join(to, basename(dataPath))).replaceAll(sep, '/');
  await writeWhole(path, Buffer.from(experimentFileText({ data, experiment })));
}
