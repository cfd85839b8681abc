import { dirname, resolve } from 'node:path';
import { Option } from 'commander';
import type { ExperimentInput } from '../core/experiment';
import { formatCount } from '../core/numbers';
import { quoted } from '../core/words';
import { checkModelPath } from '../jobs/saved/save';
import { checkOutput } from '../runtime/files/check-output';
import type { Invocation, Report } from './invocation';

export const outOptions = () => [
  new Option('--out <model.coppice>', 'Save the model to this file.'),
  new Option('--force', 'Replace that file even if it is not a model.'),
];

/** Runs before training, so that a mistake in the path wastes no time. */
export function checkOut({ out, force }: Invocation['options'], dataPath: string, testFile: unknown): void {
  if (typeof out !== 'string') return;
  checkModelPath(out, force === true);
  checkOutput(out, true, typeof testFile === 'string' ? [dataPath, resolve(dirname(dataPath), testFile)] : [dataPath]);
}

/** Saves the model where --out asks for that, and adds it to the report. */
export async function withSaving({ options, job }: Invocation, experiment: ExperimentInput, report: Report) {
  if (typeof options.out !== 'string') return report;
  // The lines are made first, since saving may fit a deeper model that evicts this one from the session's cache.
  const lines = options.json ? [] : await report.readable();
  const saved = await job('save', { experiment, path: options.out, force: options.force === true });
  const sentence = `Saved the model as ${quoted(saved.path)} (${formatCount(Math.ceil(saved.bytes / 1000))} kB).`;
  return { ...report, result: { ...report.result, saved }, readable: () => [...lines, '', sentence] };
}
