import type { Runner, Task } from '../parallel';
import { shared } from '../shared-arrays';
import { depthProfile } from './cut';
import { Grower } from './grower';
import type { ModelSettings } from './model';
import { scratch } from './scratch';
import type { TrainingSet } from './training-set';
import type { Tree } from './tree';

/** For each tree, one bit for each training row that it grew on. */
export interface Bags {
  bits: Int32Array;
  wordsPerTree: number;
}

export const isInBag = ({ bits, wordsPerTree }: Bags, tree: number, row: number): number =>
  (bits[tree * wordsPerTree + (row >> 5)] >>> row) & 1;

/** Trees as grown. A single tree is a forest of one. */
export interface Forest {
  trees: Tree[];
  bags: Bags;
  /** The leaves that all trees together have when cut at each depth, from 0 to that of the deepest. */
  leavesAtDepth: number[];
}

interface GrowInput {
  set: TrainingSet;
  settings: ModelSettings;
  bags: Bags;
}

export const growTask: Task<GrowInput, { tree: Tree; splits: number[] }> = {
  name: 'grow',
  start({ set, settings, bags }, cancelled) {
    const grower = new Grower(set, settings, cancelled);
    return (index) => {
      const tree = grower.grow(index).finish();
      recordBag(scratch.draws.subarray(0, set.y.length), bags, index);
      const { nodes, leaves } = depthProfile(tree);
      return { tree, splits: nodes.map((count, depth) => count - leaves[depth]) };
    };
  },
};

function recordBag(draws: Uint8Array, { bits, wordsPerTree }: Bags, tree: number): void {
  for (let row = 0; row < draws.length; row++) bits[tree * wordsPerTree + (row >> 5)] |= +(draws[row] > 0) << row;
}

export async function growForest(
  set: TrainingSet,
  settings: ModelSettings,
  runner: Runner,
  label: string,
): Promise<Forest> {
  const wordsPerTree = Math.ceil(set.y.length / 32);
  const bags = { bits: shared(Int32Array, settings.trees * wordsPerTree), wordsPerTree };
  const grown = await runner.map(growTask, { set, settings, bags }, settings.trees, { label });
  const leavesAtDepth = [settings.trees];
  const deepest = grown.reduce((most, { tree }) => Math.max(most, tree.depth), 0);
  for (let depth = 0; depth < deepest; depth++) {
    leavesAtDepth.push(grown.reduce((leaves, { splits }) => leaves + (splits.at(depth) ?? 0), leavesAtDepth[depth]));
  }
  return { trees: grown.map(({ tree }) => tree), bags, leavesAtDepth };
}
