import type { ExperimentInput } from '../../core/experiment';
import {
  boostedSentences,
  type Caution,
  cautions,
  forestSentences,
  treeSentences,
  typicalTree,
} from '../../core/explain/sentences';
import { type TargetDistribution, targetDistribution } from '../../core/describe/target-distribution';
import { type TreeContext, visibleTree, type VisibleTree } from '../../core/explain/nodes/visible-tree';
import type { Ensemble } from '../../core/model/ensemble';
import type { ModelSettings } from '../../core/model/model';
import type { Tree } from '../../core/model/tree';
import type { Run } from '../../core/train/run';
import type { Job } from '../job';
import { treeContext } from './tree-view';
import { asCounts } from '../../core/prepare/exposure';

export interface OverviewResult {
  sentences: string[];
  cautions: Caution[];
  /** Null for a saved model. */
  distribution: TargetDistribution | null;
  /** The index of the tree whose top levels `splits` shows. */
  tree: number;
  splits: VisibleTree;
}

const LIST_ROOM = { levels: 6, ends: 16 };

/** The parts of the overview that need no data. `tree` is the ensemble's typical tree, cut to the model's depth. */
export function overviewOf(
  context: TreeContext,
  settings: ModelSettings,
  { trees, combination }: Ensemble,
  tree: Tree,
): Pick<OverviewResult, 'sentences' | 'cautions' | 'splits'> {
  const splits = visibleTree(context, tree, { room: LIST_ROOM });
  return {
    sentences: {
      tree: () => treeSentences(context.features, tree, splits),
      forest: () => forestSentences({ ...context, trees, combination, settings }),
      boosted: () => boostedSentences({ ...context, trees, combination, settings }),
    }[settings.kind](),
    cautions: cautions(settings.kind, tree),
    splits,
  };
}

export function overviewOfRun(run: Run): OverviewResult {
  const { settings, problem } = run;
  const index = typicalTree(run.fit.forest);
  return {
    distribution: targetDistribution(problem.target, asCounts(problem.train), asCounts(problem.test)),
    ...overviewOf(treeContext(run), settings, run.fit.forest, run.tree(index)),
    tree: index,
  };
}

export const overview: Job<{ experiment: ExperimentInput }, OverviewResult> = async (input, { session, runner }) =>
  overviewOfRun(await session.run(input.experiment, runner));
