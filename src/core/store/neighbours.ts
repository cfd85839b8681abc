import { type Bags, isInBag, redrawBags } from '../learn/bags';
import type { Model } from '../learn/model';
import { type Ranks, rankNumbers } from '../learn/ranks';
import { asksCategory, childFor, featureOf, isLeaf, thresholdOf, type Tree } from '../learn/tree';
import type { Feature } from '../prepare/features';
import { matrixReader } from '../prepare/matrix';
import type { Sample } from '../prepare/problem';
import { isOrdered } from '../table/table';
import { areLong } from './decimals';

// A threshold lies midway between two training values, its neighbours. A forest has many more thresholds than a column
// has values, so where those have many digits it is shorter to list them once and name two for each threshold.

export type TrainingRows = Pick<Sample, 'columns' | 'rows'>;

export interface NeighbourSource extends TrainingRows {
  features: Feature[];
  /** Null for a feature whose values are not listed. */
  ranks: (Ranks | null)[];
  bags: Bags | null;
}

/** For each node of a tree, the places of its neighbours in the feature's list. Both are 0 where it has none. */
export interface Neighbours {
  below: Int32Array;
  above: Int32Array;
}

/** Part of the format, so it stays as it is if the learner comes to place thresholds otherwise. */
export const midpoint = (below: number, above: number): number => below / 2 + above / 2;

const TREES_SAMPLED = 8;
/** A listed value costs about as much as this many thresholds save. */
const THRESHOLDS_PER_VALUE = 1.2;
/** Fewer values have so few midpoints that those repeat. */
const LEAST_VALUES = 256;
const BLOCK_CELLS = 2 ** 18;

function thresholdsByFeature(trees: Tree[], featureCount: number): number[][] {
  const thresholds = Array.from({ length: featureCount }, (): number[] => []);
  for (const tree of trees) {
    for (let node = 0; node < tree.size; node++) {
      if (isLeaf(tree, node) || asksCategory(tree, node)) continue;
      thresholds[featureOf(tree, node)].push(thresholdOf(tree, node));
    }
  }
  return thresholds;
}

/** Null where no feature's values are worth listing. */
export function neighbourSource({ features, trees, settings }: Model, training: TrainingRows): NeighbourSource | null {
  const { columns, rows } = training;
  const sampled = trees.slice(0, TREES_SAMPLED);
  const ranks = thresholdsByFeature(sampled, features.length).map((thresholds, feature) => {
    const column = columns[feature];
    const areMany = (thresholds.length * trees.length) / sampled.length > THRESHOLDS_PER_VALUE * rows.length;
    if (!isOrdered(column) || !areMany || !areLong(thresholds)) return null;
    const ranked = rankNumbers(column.values, rows);
    return ranked.values.length > LEAST_VALUES ? ranked : null;
  });
  if (ranks.every((ranked) => ranked === null)) return null;
  const isBagged = settings.kind === 'forest' && settings.bootstrap;
  const sourceFor = (count: number): NeighbourSource => ({
    features,
    columns,
    rows,
    ranks,
    bags: isBagged ? redrawBags({ ...settings, trees: count }, rows.length) : null,
  });
  return isMostlyPaired(trees[0], sourceFor(1)) ? sourceFor(trees.length) : null;
}

/** On large data, thresholds lie between the edges of bins instead, and repeat often enough without a list. */
function isMostlyPaired(first: Tree, source: NeighbourSource): boolean {
  const [{ above }] = findNeighbours([first], 0, source);
  const asked = above.filter((_, node) => !isLeaf(first, node) && source.ranks[featureOf(first, node)] !== null);
  return 2 * asked.filter((place) => place > 0).length > asked.length;
}

export const listedValues = (ranks: Ranks | null | undefined): Float64Array =>
  ranks?.values.subarray(1) ?? new Float64Array(0);

/** Sends each tree's own rows down it again. `first` is the number of the first of these trees in its forest. */
export function findNeighbours(trees: Tree[], first: number, source: NeighbourSource): Neighbours[] {
  const { features, columns, rows, ranks, bags } = source;
  const found = trees.map(({ size }) => ({ below: new Int32Array(size), above: new Int32Array(size) }));
  const read = matrixReader(features, columns);
  const blockRows = Math.ceil(BLOCK_CELLS / features.length);
  for (let start = 0; start < rows.length; start += blockRows) {
    const { values, rowCount, width } = read(rows.subarray(start, start + blockRows));
    const codes = new Int32Array(values.length);
    ranks.forEach((ranked, feature) => {
      for (let row = 0; ranked && row < rowCount; row++) codes[row * width + feature] = ranked.codes[start + row];
    });
    trees.forEach((tree, index) => {
      for (let row = 0; row < rowCount; row++) {
        if (!bags || isInBag(bags, first + index, start + row)) descend(tree, found[index], values, codes, row * width);
      }
    });
  }
  trees.forEach((tree, index) => keepExact(tree, found[index], ranks));
  return found;
}

function descend(tree: Tree, { below, above }: Neighbours, values: Float64Array, codes: Int32Array, row: number) {
  for (let node = 0; !isLeaf(tree, node);) {
    const cell = row + featureOf(tree, node);
    const code = codes[cell];
    if (values[cell] <= thresholdOf(tree, node)) below[node] = Math.max(below[node], code);
    else if (code > 0 && (above[node] === 0 || code < above[node])) above[node] = code;
    node = childFor(tree, node, values[cell]);
  }
}

/** Turns ranks, which count from 1, into places, and forgets any pair that does not give its threshold to the bit. */
function keepExact(tree: Tree, { below, above }: Neighbours, ranks: (Ranks | null)[]) {
  for (let node = 0; node < tree.size; node++) {
    const values = below[node] > 0 && above[node] > 0 && ranks[featureOf(tree, node)]?.values;
    const isExact = values && midpoint(values[below[node]], values[above[node]]) === thresholdOf(tree, node);
    below[node] = isExact ? below[node] - 1 : 0;
    above[node] = isExact ? above[node] - 1 : 0;
  }
}
