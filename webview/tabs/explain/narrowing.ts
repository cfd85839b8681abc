import type { Experiment } from '../../../src/core/experiment';
import { keepColumnsPatch } from '../../settings/patches';

/**
 * One step that drops columns. Whole experiments are stored, since a patch's undefined values would not survive JSON.
 */
export interface Narrowing {
  before: Experiment;
  after: Experiment;
  kept: string[];
  of: number;
}

const columnChoice = ({ target, features, exclude }: Experiment) => JSON.stringify([target, features, exclude]);

/** The steps that led to the experiment's choice of columns, the latest last. */
export const stepsTo = (experiment: Experiment, steps: Narrowing[]): Narrowing[] =>
  steps.slice(0, steps.findLastIndex(({ after }) => columnChoice(after) === columnChoice(experiment)) + 1);

export function narrowing(before: Experiment, used: string[], kept: string[]): Narrowing {
  // A second narrowing keeps the original column count of the first.
  const { topColumns } = before;
  const of = topColumns && used.every((name) => topColumns.kept.includes(name)) ? topColumns.of : used.length;
  const after = { ...before, ...keepColumnsPatch(before, used, kept), topColumns: { kept, of } };
  return { before, after, kept, of: used.length };
}

/** Undoes the step, except for settings that the user has changed since. */
export function goBackPatch(experiment: Experiment, { before, after }: Narrowing): Partial<Experiment> {
  const { features, exclude, include, topColumns } = before;
  const untouched = (['maxFeatures', 'edits', 'increasing', 'decreasing'] as const).filter(
    (key) => JSON.stringify(experiment[key]) === JSON.stringify(after[key]),
  );
  return { features, exclude, include, topColumns, ...Object.fromEntries(untouched.map((key) => [key, before[key]])) };
}
