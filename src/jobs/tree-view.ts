import type { Run } from '../core/evaluate/run';
import type { ExperimentInput } from '../core/experiment';
import { type Opening, type TreeContext, visibleTree, type VisibleTree } from '../core/explain/visible-tree';
import type { Job } from './job';

export const treeContext = ({ problem, features, settings, decision }: Run): TreeContext => ({
  features,
  columns: problem.train.columns,
  target: problem.target,
  criterion: settings.criterion,
  decision,
});

/** The open part of one tree. `tree` counts from 0 and stops at a forest's last. */
export const treeView: Job<{ experiment: ExperimentInput; tree: number; opening: Opening }, VisibleTree> = async (
  { experiment, tree, opening },
  { session, runner },
) => {
  const run = await session.run(experiment, runner);
  return visibleTree(treeContext(run), run.tree(Math.min(tree, run.settings.trees - 1)), opening);
};
