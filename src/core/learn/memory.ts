import { InputError } from '../errors';
import type { Tree } from '../model/tree';
import { formatCount, formatNumber } from '../numbers';
import type { Runner } from '../parallel';
import { say, setting } from '../wording';
import { plural } from '../words';

/** What a tree's typed arrays take on the heap, on the threads that hold it. */
const TREE_OVERHEAD_BYTES = 4000;

export const bytesOf = (tree: Tree): number => tree.words.buffer.byteLength + TREE_OVERHEAD_BYTES;

export function checkMemory(trees: number, bytesPerTree: number, { memory }: Runner): void {
  if (trees * bytesPerTree <= memory) return;
  const gigabytes = (bytes: number) => `${formatNumber(bytes / 1e9, 2)} GB`;
  const fitting = Number(Math.floor((0.9 * memory) / bytesPerTree).toPrecision(2));
  const cost = `${plural(trees, 'tree')} would take about ${gigabytes(trees * bytesPerTree)}`;
  const fewer = fitting > 0 ? `${formatCount(fitting)} trees or fewer, ` : '';
  const smaller = say`a larger ${setting('minSplit')} or a larger ${setting('minLeaf')}`;
  throw new InputError(say`${cost}, and this machine can spare ${gigabytes(memory)}; choose ${fewer}${smaller}.`);
}
