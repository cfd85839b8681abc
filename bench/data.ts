import { existsSync, mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { toolFolder } from '../scripts/conda.js';
import { InputError } from '../src/core/errors';
import type { Case } from './cases';
import { runPython } from './processes';
import type { SuiteOptions } from './suite';

export const cache = toolFolder('bench-data');
mkdirSync(cache, { recursive: true });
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

export const treesFor = ({ treeShare = 1 }: Case, { trees }: SuiteOptions): number => Math.ceil(treeShare * trees);

export function publicFile(file: string): string {
  const path = resolve(publicData, file);
  if (existsSync(path)) return path;
  throw new InputError(`The benchmark needs ${path}; set COPPICE_DATA, or choose other suites or cases.`);
}

export function csvOf({ data }: Case): string {
  if ('file' in data) return publicFile(data.file);
  const path = join(cache, `${data.generator}-${data.rows}.csv`);
  if (!existsSync(path)) runPython('generate.py', data.generator, String(data.rows), path);
  return path;
}

export function prepareCase(given: Case): PreparedCase {
  const folder = join(cache, given.name);
  mkdirSync(folder, { recursive: true });
  const request = { exclude: [], testSize: 0.2, ...given, csv: csvOf(given), folder, seed: 0 };
  return { ...request, ...JSON.parse(runPython('prepare.py', JSON.stringify(request))) };
}
