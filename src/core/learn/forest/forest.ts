import { type Bags, emptyBags, recordBag, wordsPerBag } from '../../model/bags';
import { AVERAGE } from '../../model/ensemble';
import type { ModelSettings } from '../../model/model';
import { leafCount, type Tree } from '../../model/tree';
import type { CancelFlag, Runner, Task } from '../../parallel';
import type { TrainingSet } from '../../prepare/features/training-set';
import type { Forest, TreesSoFar } from '../grown-trees';
import { bytesOf, checkMemory } from '../memory';
import { scratch } from '../search/scratch';
import { Grower } from '../tree/grower';

interface GrowInput {
  set: TrainingSet;
  settings: ModelSettings;
  bags: Bags;
}

interface Grown {
  tree: Tree;
  /** The number of splits at each depth. */
  splits: number[];
}

export const growTask: Task<GrowInput, Grown> = {
  name: 'grow',
  start({ set, settings, bags }, cancelled) {
    const grower = new Grower(set, settings, cancelled);
    return (index) => {
      const builder = grower.grow(index);
      const tree = builder.finish();
      recordBag(scratch.draws.subarray(0, set.y.length), bags, index);
      return { tree, splits: [...builder.splitsAtDepth] };
    };
  },
};

export async function growForest(
  set: TrainingSet,
  settings: ModelSettings,
  runner: Runner,
  label: string,
  onGrowth?: (soFar: TreesSoFar) => void,
): Promise<Forest> {
  const wordsPerTree = wordsPerBag(set.y.length);
  checkMemory(settings.trees, 4 * wordsPerTree, runner);
  const bags = emptyBags(settings.trees, set.y.length);
  const arrived: Grown[] = [];
  let inOrder = 0;
  const onResult = (grown: Grown, index: number) => {
    // Tree size depends on the data, so the forest's memory is estimated from each tree as it finishes.
    checkMemory(settings.trees, 4 * wordsPerTree + bytesOf(grown.tree), runner);
    arrived[index] = grown;
    // Trees finish out of order and bags are indexed by tree, so a draft stops at the first unfinished tree.
    while (inOrder in arrived) inOrder++;
    const trees = inOrder;
    if (trees > 0)
      onGrowth?.({ settings: { ...settings, trees }, forest: () => assemble(arrived.slice(0, trees), bags) });
  };
  return assemble(await runner.map(growTask, { set, settings, bags }, settings.trees, { label, onResult }), bags);
}

function assemble(grown: Grown[], bags: Bags): Forest {
  const leavesAtDepth = [grown.length];
  const deepest = grown.reduce((most, { tree }) => Math.max(most, tree.depth), 0);
  for (let depth = 0; depth < deepest; depth++) {
    leavesAtDepth.push(grown.reduce((leaves, { splits }) => leaves + (splits.at(depth) ?? 0), leavesAtDepth[depth]));
  }
  return { trees: grown.map(({ tree }) => tree), combination: AVERAGE, bags, leavesAtDepth };
}

/** Wraps boosted trees, which have no bags and are never cut by depth. */
export function forestFrom(trees: Tree[]): Omit<Forest, 'combination'> {
  const deepest = trees.reduce((most, { depth }) => Math.max(most, depth), 0);
  const leaves = trees.reduce((sum, tree) => sum + leafCount(tree), 0);
  return { trees, bags: emptyBags(0, 0), leavesAtDepth: new Array<number>(deepest + 1).fill(leaves) };
}

/** Grows one tree per round. Unless `keeps` is set, each tree overwrites the arrays of the one before. */
export function growFold(set: TrainingSet, settings: ModelSettings, cancelled: CancelFlag, keeps: boolean) {
  const grower = new Grower(set, settings, cancelled);
  return {
    combination: AVERAGE,
    round: (index: number) => [keeps ? grower.grow(index).finish() : grower.grow(index).view()],
  };
}
