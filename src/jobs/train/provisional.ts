import { setTimeout as sleep } from 'node:timers/promises';
import { baseline } from '../../core/evaluate/baseline';
import { computeMetrics, type Metrics } from '../../core/evaluate/metrics';
import type { ExperimentInput } from '../../core/experiment';
import { isCancelled, type Runner } from '../../core/parallel';
import { sampleOf } from '../../core/train/fit';
import type { RowSet, Run } from '../../core/train/run';
import { scoredOn } from '../../core/train/scored-rows';
import { overviewOfRun, type OverviewResult } from '../explain/overview';
import type { Job } from '../job';
import { type Outline, outlineOf } from './train';

/** The trees so far of a model that is still growing. */
export interface Provisional extends Outline {
  /** Only one set of held-out rows is scored, since scoring them all would slow the training. */
  metrics: Record<RowSet, Metrics | null> & { baseline: Metrics };
  /** The sets that the finished model will add. */
  awaited: RowSet[];
  overview: OverviewResult;
}

/** The delay before the first provisional result, and the shortest time between two. */
const PAUSE_MS = 400;
const POLL_MS = 25;
/** The scores of fewer trees are mostly sampling noise. */
const FIRST_TREES = 8;

/** Null if the draft has no held-out rows to score. */
export async function describeDraft(run: Run, runner: Runner): Promise<Provisional | null> {
  const rows = (['test', 'outOfBag'] as const).find((set) => run.has(set));
  if (!rows) return null;
  return {
    ...outlineOf(run),
    metrics: {
      train: null,
      outOfBag: null,
      crossValidated: null,
      test: null,
      [rows]: computeMetrics(await scoredOn(run, rows, runner)),
      baseline: computeMetrics(baseline(run.problem, sampleOf(run.problem, rows))),
    },
    awaited: (['train', 'outOfBag'] as const).filter((set) => set !== rows && run.has(set)),
    overview: overviewOfRun(run),
  };
}

/**
 * Watches another job grow the experiment's model, until it is cancelled. It sends a partial result whenever the trees
 * have doubled, so all of them together cost less than scoring the finished model's test rows twice.
 */
export const provisional: Job<{ experiment: ExperimentInput }, Provisional | null> = async (
  { experiment },
  { session, runner, partial },
) => {
  let leastTrees = FIRST_TREES;
  await sleep(PAUSE_MS);
  while (!isCancelled(runner.cancelled)) {
    const draft = await session.draft(experiment, leastTrees, runner);
    if (draft) {
      leastTrees = 2 * draft.settings.trees;
      partial(await describeDraft(draft, runner));
    }
    await sleep(draft ? PAUSE_MS : POLL_MS);
  }
  return null;
};
