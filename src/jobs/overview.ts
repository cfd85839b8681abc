import type { ExperimentInput } from '../core/experiment';
import {
  type Caution,
  cautions,
  firstFeature,
  forestSentences,
  treeSentences,
  typicalTree,
} from '../core/explain/sentences';
import { type TargetDistribution, targetDistribution } from '../core/explain/target-distribution';
import { visibleTree, type VisibleTree } from '../core/explain/visible-tree';
import type { Job } from './job';
import { treeContext } from './tree-view';

export interface OverviewResult {
  sentences: string[];
  cautions: Caution[];
  distribution: TargetDistribution;
  /** Which tree `splits` is the top of, from 0. */
  tree: number;
  splits: VisibleTree;
}

const LIST_ROOM = { levels: 6, ends: 16 };

export const overview: Job<{ experiment: ExperimentInput }, OverviewResult> = async (input, { session, runner }) => {
  const run = await session.run(input.experiment, runner);
  const { features, settings, problem } = run;
  const firstFeatures = run.fit.forest.trees.map(firstFeature);
  const index = typicalTree(firstFeatures);
  const tree = run.tree(index);
  const splits = visibleTree(treeContext(run), tree, { room: LIST_ROOM });
  return {
    sentences:
      settings.kind === 'tree'
        ? treeSentences(features, tree, splits)
        : forestSentences(features, settings, firstFeatures, splits),
    cautions: cautions(settings.kind, tree),
    distribution: targetDistribution(problem.target, problem.train.y, problem.test.y),
    tree: index,
    splits,
  };
};
