import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { InputError } from '../src/core/errors';
import { findBoundaries } from '../src/core/read/csv/boundaries';
import { quoted } from '../src/core/words';
import type { TrainResult } from '../src/jobs/train/train';
import { cache, publicFile } from './data';
import { measureCoppice } from './processes';

export interface SkillTask {
  file: string;
  target: string;
  task: TrainResult['task'];
  exclude: string[];
  skill: { sklearn: number; ranger: number; sklearnTuned: number; lightgbmBagged: number; catboost?: number };
}

const MARKER = 'held_out';

/** A copy with one more column, which marks the rows that the peers were scored on: every fourth. */
export function markedCopy(file: string): string {
  const bytes = Buffer.from(readFileSync(publicFile(file), 'utf8').replace(/^\ufeff/, ''));
  const delimiter = bytes.subarray(0, bytes.indexOf('\n')).includes(';') ? ';' : ',';
  const { starts } = findBoundaries(bytes, delimiter, 1, true);
  const records = Array.from(starts, (start, index) => {
    const mark = index === 0 ? MARKER : index % 4 === 0 ? 'test' : 'train';
    return `${mark}${delimiter}${bytes.subarray(start, starts[index + 1])}`;
  });
  const path = join(cache, `marked-${basename(file)}`);
  writeFileSync(path, records.join(''));
  return path;
}

const lossOf = (metrics: TrainResult['metrics']['test']): number =>
  (metrics && ('accuracy' in metrics ? metrics.brier : metrics.mse)) ?? NaN;

export function skillTasks(files: string): SkillTask[] {
  const all: SkillTask[] = JSON.parse(readFileSync(publicFile('tasks.json'), 'utf8'));
  const tasks = all.filter(({ file }) => file.includes(files));
  if (tasks.length === 0) throw new InputError(`No task's file has ${quoted(files)} in its path; change --files.`);
  return tasks;
}

/** Trains a kind of model at its defaults, and tests it on the peers' rows. */
export function measureSkill({ file, target, task, exclude }: SkillTask, model: string, threads: number) {
  const { output } = measureCoppice<TrainResult & { seconds: { fit: number } }>(
    'train',
    markedCopy(file),
    { target, task, model, splitBy: 'marker', splitColumn: MARKER, threads },
    ...exclude.map((name) => `--exclude=${name}`),
  );
  const { rows, metrics } = output;
  assert.equal(rows.test, Math.floor(rows.read / 4), `Every fourth row of ${file} must be tested.`);
  const own = 1 - lossOf(metrics.test) / lossOf(metrics.baseline);
  console.error(`${file}, ${model}: ${own.toFixed(4)}`);
  return { name: basename(file, '.csv'), own, output };
}

export const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;
export const signed = (gap: number) => `${gap < 0 ? '' : '+'}${gap.toFixed(4)}`;
