import type { Run } from '../../train/run';
import { childFor, featureOf, isLeaf, leftChild, type Tree } from '../../model/tree';
import { matrixReader } from '../../prepare/features/matrix';
import type { Sample } from '../../prepare/problem';
import type { Inputs, Step } from '../questions/question';

/** The questions on the way along a path such as "LRL", or null where the tree has no such node. */
export function trailOf(tree: Tree, path: string): Step[] | null {
  const trail: Step[] = [];
  let node = 0;
  for (const turn of path) {
    if (isLeaf(tree, node)) return null;
    const child = leftChild(tree, node) + Number(turn === 'R');
    trail.push({ node, child });
    node = child;
  }
  return trail;
}

/** One feature of some rows of the table, as the tree sees it: a number, the index of a level, or NaN. */
export const featureValues = ({ features, columns }: Inputs, feature: number, rows: Uint32Array): Float64Array =>
  matrixReader([features[feature]], [columns[feature]])(rows).values;

/** Divides positions in a sample by the split of `node`, into left and right. */
export function partRows(
  inputs: Inputs,
  tree: Tree,
  node: number,
  { rows }: Pick<Sample, 'rows'>,
  positions: Uint32Array,
): [Uint32Array, Uint32Array] {
  const values = featureValues(
    inputs,
    featureOf(tree, node),
    positions.map((position) => rows[position]),
  );
  const left = leftChild(tree, node);
  const parted = new Uint32Array(positions.length);
  let [front, back] = [0, positions.length];
  for (let i = 0; i < positions.length; i++) {
    parted[childFor(tree, node, values[i]) === left ? front++ : --back] = positions[i];
  }
  return [parted.subarray(0, front), parted.subarray(front).reverse()];
}

export const allPositions = ({ rows }: Pick<Sample, 'rows'>): Uint32Array => rows.map((_, position) => position);

/** The positions in `sample`, ascending, of the rows that reach a node. None where the tree has no such node. */
export function rowsAtNode(
  run: Run,
  treeIndex: number,
  path: string,
  sample: Pick<Sample, 'columns' | 'rows'>,
): Uint32Array {
  const tree = run.tree(treeIndex);
  const trail = trailOf(tree, path);
  if (!trail) return new Uint32Array(0);
  const inputs = { features: run.features, columns: sample.columns };
  return trail.reduce(
    (positions, { node, child }) => partRows(inputs, tree, node, sample, positions)[child - leftChild(tree, node)],
    allPositions(sample),
  );
}

/** The path to the leaf that a row of the table reaches. */
export function pathOfRow({ features, columns }: Inputs, tree: Tree, row: number): string {
  const { values } = matrixReader(features, columns)(Uint32Array.of(row));
  let path = '';
  for (let node = 0; !isLeaf(tree, node);) {
    const child = childFor(tree, node, values[featureOf(tree, node)]);
    path += 'LR'[child - leftChild(tree, node)];
    node = child;
  }
  return path;
}
