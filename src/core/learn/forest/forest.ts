import { InputError } from '../../errors';
import { type Bags, emptyBags, recordBag, wordsPerBag } from '../../model/bags';
import { AVERAGE, type Ensemble } from '../../model/ensemble';
import type { ModelSettings } from '../../model/model';
import type { Tree } from '../../model/tree';
import { formatCount, formatNumber } from '../../numbers';
import type { Runner, Task } from '../../parallel';
import type { TrainingSet } from '../../prepare/features/training-set';
import { plural } from '../../words';
import { scratch } from '../search/scratch';
import { Grower } from '../tree/grower';
import { say, setting } from '../../wording';

/** Trees as grown. A single tree is a forest of one. */
export interface Forest extends Ensemble {
  bags: Bags;
  /** The leaves that all trees together have when cut at each depth, from 0 to that of the deepest. */
  leavesAtDepth: number[];
}

interface GrowInput {
  set: TrainingSet;
  settings: ModelSettings;
  bags: Bags;
}

interface Grown {
  tree: Tree;
  /** How many questions it asks at each depth. */
  splits: number[];
}

/** What a tree's typed arrays take on the heap, on the threads that hold it. */
const TREE_OVERHEAD_BYTES = 4000;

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

function checkMemory(trees: number, bytesPerTree: number, { memory }: Runner): void {
  if (trees * bytesPerTree <= memory) return;
  const gigabytes = (bytes: number) => `${formatNumber(bytes / 1e9, 2)} GB`;
  const fitting = Number(Math.floor((0.9 * memory) / bytesPerTree).toPrecision(2));
  throw new InputError(
    say`${plural(trees, 'tree')} would take about ${gigabytes(trees * bytesPerTree)}, and this machine can spare ${gigabytes(memory)}; choose ${formatCount(fitting)} trees or fewer, a larger ${setting('minSplit')} or a larger ${setting('minLeaf')}.`,
  );
}

export async function growForest(
  set: TrainingSet,
  settings: ModelSettings,
  runner: Runner,
  label: string,
): Promise<Forest> {
  const wordsPerTree = wordsPerBag(set.y.length);
  checkMemory(settings.trees, 4 * wordsPerTree, runner);
  const bags = emptyBags(settings.trees, set.y.length);
  // How large trees get depends on the data, so the first one to be finished is the measure of the rest.
  const onResult = ({ tree }: Grown) =>
    checkMemory(settings.trees, 4 * wordsPerTree + tree.words.buffer.byteLength + TREE_OVERHEAD_BYTES, runner);
  const grown = await runner.map(growTask, { set, settings, bags }, settings.trees, { label, onResult });
  const leavesAtDepth = [settings.trees];
  const deepest = grown.reduce((most, { tree }) => Math.max(most, tree.depth), 0);
  for (let depth = 0; depth < deepest; depth++) {
    leavesAtDepth.push(grown.reduce((leaves, { splits }) => leaves + (splits.at(depth) ?? 0), leavesAtDepth[depth]));
  }
  return { trees: grown.map(({ tree }) => tree), combination: AVERAGE, bags, leavesAtDepth };
}
