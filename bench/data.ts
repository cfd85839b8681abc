import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { toolFolder } from '../scripts/conda.js';
import { InputError } from '../src/core/errors';
import type { Case } from './cases';
import { runPython } from './processes';

const cache = toolFolder('bench-data');
const publicData = process.env.COPPICE_DATA ?? join(import.meta.dirname, '../../shared/data');

/** A case on disk: as a CSV for us, and as matrices of the same training and test rows for the peers. */
export interface PreparedCase extends Case {
  csv: string;
  folder: string;
  testSize: number;
  seed: number;
  features: string[];
  rows: { train: number; test: number };
}

function csvOf({ name, data }: Case): string {
  if ('file' in data) {
    const path = join(publicData, data.file);
    if (existsSync(path)) return path;
    throw new InputError(`The case ${name} needs ${path}; set COPPICE_DATA, or choose other cases with --cases.`);
  }
  const path = join(cache, `${data.generator}-${data.rows}.csv`);
  if (!existsSync(path)) runPython('generate.py', data.generator, String(data.rows), path);
  return path;
}

export function prepareCase(given: Case): PreparedCase {
  const folder = join(cache, given.name);
  mkdirSync(folder, { recursive: true });
  const request = { exclude: [], ...given, csv: csvOf(given), folder, testSize: 0.2, seed: 0 };
  return { ...request, ...JSON.parse(runPython('prepare.py', JSON.stringify(request))) };
}
