import { Option } from 'commander';
import type { ExperimentInput } from '../core/experiment';
import { formatCount, quoted } from '../core/words';
import { checkModelPath } from '../jobs/save';
import type { Invocation, Report } from './data-command';

/** The path is checked as it is parsed, so that a slip in it costs no training. */
export const outOption = () =>
  new Option('--out <model.coppice>', 'Save the model to this file.').argParser((path) => {
    checkModelPath(path);
    return path;
  });

/** Saves the model where --out asks for that, and adds it to the report. */
export async function withSaving({ options, job }: Invocation, experiment: ExperimentInput, report: Report) {
  if (typeof options.out !== 'string') return report;
  // Saving may grow a deeper model to compare with, which takes the place of the one that these lines describe.
  const lines = options.json ? [] : await report.readable();
  const saved = await job('save', { experiment, path: options.out });
  const sentence = `Saved the model as ${quoted(saved.path)} (${formatCount(Math.ceil(saved.bytes / 1000))} kB).`;
  return { ...report, result: { ...report.result, saved }, readable: () => [...lines, '', sentence] };
}
