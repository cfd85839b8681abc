import type { Run } from '../../core/train/run';
import type { ExperimentInput } from '../../core/experiment';
import {
  type HeldOutImportance,
  heldOutImportance,
  rankColumns,
} from '../../core/explain/importance/held-out-importance';
import { impurityImportance } from '../../core/explain/importance/impurity-importance';
import type { Importance } from '../../core/explain/importance/permutation';
import { memoPer } from '../../core/memo';
import type { Job } from '../job';

export type ImportanceMethod = 'permutation' | 'impurity';

export interface ImportanceResult {
  /** The rows that were measured: 'train' for impurity, and held-out rows for permutation. */
  rows: HeldOutImportance['rows'] | 'train';
  /** Most important first. */
  columns: Importance[];
  /** Set on a provisional estimate from a forest's first trees. */
  isEarly?: true;
}

const known = memoPer<Run, ImportanceResult>(2);

export const importance: Job<{ experiment: ExperimentInput; method?: ImportanceMethod }, ImportanceResult> = async (
  { experiment, method = 'permutation' },
  { session, runner, partial },
) => {
  const run = await session.run(experiment, runner);
  return known(run).get(method, runner, async () =>
    method === 'impurity'
      ? { rows: 'train', columns: await impurityImportance(run.model(), runner) }
      : heldOutImportance(run, runner, (early) => partial({ ...early, isEarly: true })),
  );
};

/** Every column, most useful first, judged on the training rows alone. */
export const columnRanking: Job<{ experiment: ExperimentInput }, string[]> = async (input, { session, runner }) =>
  rankColumns(await session.run(input.experiment, runner), runner);
