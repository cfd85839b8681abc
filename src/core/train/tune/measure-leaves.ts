import type { Experiment } from '../../experiment';
import { KINDS } from '../../kinds';
import { growForest } from '../../learn/forest/forest';
import { LEARNERS } from '../../learn/learners';
import { decisionFor, preparationFor } from '../../learn/settings';
import type { ModelSettings } from '../../model/model';
import type { Stage } from '../../model/predict/staged-vote';
import { nodeRisks, pruneTree } from '../../model/prune';
import { leftChild, reachesSize, type Tree } from '../../model/tree';
import type { Runner } from '../../parallel';
import { prepareRows } from '../../prepare/features/training-rows';
import type { TrainingSet } from '../../prepare/features/training-set';
import type { Problem } from '../../prepare/problem';
import type { Plan } from '../cross-validation';

const TREES_MEASURED = 4;

function leavesWithin(tree: Tree, { maxDepth, minSplit }: Stage): number {
  let leaves = 0;
  for (let level = [0], depth = 0; level.length > 0; depth++) {
    const split = level.filter(
      (node) => leftChild(tree, node) !== 0 && depth < maxDepth && reachesSize(tree, node, minSplit),
    );
    leaves += level.length - split.length;
    level = split.flatMap((node) => [leftChild(tree, node), leftChild(tree, node) + 1]);
  }
  return leaves;
}

function firstRounds(set: TrainingSet, settings: ModelSettings, { cancelled }: Runner): Tree[] {
  const grower = LEARNERS[settings.kind].growFold(set, settings, cancelled, true);
  return Array.from({ length: settings.trees }, (_, round) => grower.round(round)).flat();
}

/** Leaves per tree, by plan and stage. The settings alone do not tell which model is smaller, so trees are grown. */
export async function measureLeaves(experiment: Experiment, problem: Problem, plans: Plan[], runner: Runner) {
  const { train, target } = problem;
  const classCount = target.classes.length;
  const { set } = await prepareRows(train, classCount, preparationFor(experiment, problem), runner);
  const leaves: number[][] = [];
  for (const { settings, stages } of plans) {
    const few = { ...settings, trees: Math.min(settings.trees, TREES_MEASURED) };
    const trees = KINDS[few.kind].hasRounds
      ? firstRounds(set, few, runner)
      : (await growForest(set, few, runner, 'Counting leaves')).trees;
    const { classWeights } = decisionFor(target, train, settings, experiment.threshold);
    const costing = { criterion: settings.criterion, classCount, classWeights };
    const count = (tree: Tree, { ccpAlpha = 0, ...stage }: Stage) =>
      leavesWithin(ccpAlpha > 0 ? pruneTree(tree, nodeRisks(tree, costing), { ...stage, ccpAlpha }) : tree, stage);
    leaves.push(
      stages.map((stage) => Math.round(trees.reduce((sum, tree) => sum + count(tree, stage), 0) / trees.length)),
    );
  }
  return leaves;
}
