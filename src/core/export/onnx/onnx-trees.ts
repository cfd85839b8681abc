import { InputError } from '../../errors';
import { outputOf, sumsPerRow } from '../../model/ensemble';
import type { Model } from '../../model/model';
import {
  featureOf,
  isLeaf,
  leftChild,
  levelGoesRight,
  missingGoesRight,
  thresholdOf,
  type Tree,
} from '../../model/tree';
import { formatCount } from '../../numbers';
import type { CategoryFeature } from '../../prepare/features/features';
import { plural } from '../../words';
import { attribute, type Message, tensor } from './onnx-proto';
import { say, setting } from '../../wording';

const AT_MOST = 0;
const IS_MEMBER = 6;
const SUM = 1;

/** Upper bounds on the bytes of one split with its leaf, and of one member of a set. */
const NODE_BYTES = 36;
const MEMBER_BYTES = 8;

/** The trees see a category as codes: i + 1 for level i, then one for other labels and one for missing. 0 is unused. */
export const otherCode = ({ levels }: CategoryFeature): number => levels.length + 1;
export const missingCode = ({ levels }: CategoryFeature): number => levels.length + 2;

/**
 * An ONNX leaf feeds one class, so a tree is written in layers: layer k holds each leaf's k-th class, and leaves out
 * the branches that have none. This gives the number of layers that each node is in; pure leaves need only one.
 */
function layerCounts(tree: Tree): Uint16Array {
  const layers = new Uint16Array(tree.size).fill(1);
  if (tree.classCount <= 2) return layers;
  for (let node = tree.size - 1; node >= 0; node--) {
    const left = leftChild(tree, node);
    layers[node] = left ? Math.max(layers[left], layers[left + 1]) : tree.countStart[node + 1] - tree.countStart[node];
  }
  return layers;
}

/**
 * onnxruntime merges consecutive set splits on one column if their leaves have equal weights, even if the leaves feed
 * different classes. To prevent that, multi-class trees get two copies of every column and alternate between them.
 */
export const asksByTurns = ({ trees, features }: Model): boolean =>
  trees[0].classCount > 2 && features.some(({ type }) => type === 'category');

/** The codes of the split's smaller side. */
function membersOf(tree: Tree, node: number, feature: CategoryFeature): { codes: number[]; goRight: boolean } {
  const sides: number[][] = [[], []];
  for (let level = 0; level <= feature.levels.length; level++)
    sides[+levelGoesRight(tree, node, level)].push(level + 1);
  sides[+missingGoesRight(tree, node)].push(missingCode(feature));
  const goRight = sides[1].length < sides[0].length;
  return { codes: sides[+goRight].length > 0 ? sides[+goRight] : [0], goRight };
}

function measure({ trees, features }: Model) {
  const size = { roots: 0, nodes: 0, members: 0 };
  for (const tree of trees) {
    const layers = layerCounts(tree);
    size.roots += layers[0];
    if (isLeaf(tree, 0)) size.nodes += layers[0];
    for (let node = 0; node < tree.size; node++) {
      if (isLeaf(tree, node)) continue;
      size.nodes += layers[node];
      const feature = features[featureOf(tree, node)];
      if (feature.type === 'category') size.members += layers[node] * (membersOf(tree, node, feature).codes.length + 1);
    }
  }
  return size;
}

const megabytes = (bytes: number): string => `${formatCount(Math.ceil(bytes / 2 ** 20))} MB`;

/** One branch of every split: the index of the next split or, if `isLeaf`, of a leaf. */
const branches = (count: number) => ({ index: new Uint32Array(count), isLeaf: new Uint8Array(count) });

/** The attributes of a TreeEnsemble that sums the trees: one value a row, or one for each of more than two classes. */
export function ensembleAttributes(model: Model, mostBytes: number): Message[] {
  const { trees, features, target } = model;
  const size = measure(model);
  const bytes = NODE_BYTES * (size.nodes + size.roots) + MEMBER_BYTES * size.members;
  if (bytes > mostBytes) {
    const problem =
      `As ONNX, this model of ${plural(trees.length, 'tree')} would take about ${megabytes(bytes)}, ` +
      `and the format holds ${megabytes(mostBytes)}`;
    throw new InputError(
      say`${problem}; train it with fewer trees or a lower ${setting('maxDepth')}, or score with coppice predict.`,
    );
  }
  const byTurns = asksByTurns(model);
  const roots: number[] = [];
  const asked = new Uint32Array(size.nodes);
  const modes = new Uint8Array(size.nodes);
  const splits = new Float64Array(size.nodes);
  const missingIsTrue = new Uint8Array(size.nodes);
  const [ifTrue, ifFalse] = [branches(size.nodes), branches(size.nodes)];
  const members = new Float64Array(size.members);
  const weights = new Float64Array(size.nodes + size.roots);
  const targets = new Uint16Array(weights.length);
  let [nodeCount, leafCount, memberCount] = [0, 0, 0];

  function addLayer(tree: Tree, layers: Uint16Array, layer: number, output: number) {
    const first = nodeCount;
    // Splits are written in breadth-first order, and their sets must be written in the same order.
    const queue = [0];
    const isSecondCopy = [false];
    const link = (side: typeof ifTrue, child: number) => {
      const isInLayer = layers[child] > layer;
      if (isInLayer && !isLeaf(tree, child)) {
        side.index[nodeCount] = first + queue.push(child) - 1;
        isSecondCopy.push(byTurns && !isSecondCopy[nodeCount - first]);
        return;
      }
      if (tree.classCount <= 2) {
        targets[leafCount] = output;
        weights[leafCount] = tree.value[child];
      } else if (isInLayer) {
        const entry = tree.countStart[child] + layer;
        targets[leafCount] = tree.countClass[entry];
        weights[leafCount] = tree.countWeight[entry] / tree.weight[child];
      }
      side.isLeaf[nodeCount] = 1;
      side.index[nodeCount] = leafCount++;
    };
    roots.push(first);
    for (const node of queue) {
      const left = leftChild(tree, node);
      const feature = features[featureOf(tree, node)];
      // A tree that is one leaf is written as a question with that leaf on both sides.
      let sides = left ? [left, left + 1] : [node, node];
      asked[nodeCount] = featureOf(tree, node) + (isSecondCopy[nodeCount - first] ? features.length : 0);
      if (left && feature.type === 'category') {
        const { codes, goRight } = membersOf(tree, node, feature);
        modes[nodeCount] = IS_MEMBER;
        members.set([...codes, NaN], memberCount);
        memberCount += codes.length + 1;
        if (goRight) sides = [left + 1, left];
      } else {
        modes[nodeCount] = AT_MOST;
        splits[nodeCount] = thresholdOf(tree, node);
        missingIsTrue[nodeCount] = +!missingGoesRight(tree, node);
      }
      link(ifTrue, sides[0]);
      link(ifFalse, sides[1]);
      nodeCount++;
    }
  }

  for (const [index, tree] of trees.entries()) {
    const layers = layerCounts(tree);
    for (let layer = 0; layer < layers[0]; layer++) addLayer(tree, layers, layer, outputOf(model.combination, index));
  }
  return [
    attribute.integer('aggregate_function', SUM),
    attribute.integer('n_targets', sumsPerRow(target.classes.length)),
    attribute.integers('tree_roots', roots),
    attribute.integers('nodes_featureids', asked),
    attribute.tensor('nodes_modes', tensor.bytes(modes)),
    attribute.tensor('nodes_splits', tensor.doubles(splits)),
    attribute.integers('nodes_missing_value_tracks_true', missingIsTrue),
    attribute.integers('nodes_truenodeids', ifTrue.index),
    attribute.integers('nodes_trueleafs', ifTrue.isLeaf),
    attribute.integers('nodes_falsenodeids', ifFalse.index),
    attribute.integers('nodes_falseleafs', ifFalse.isLeaf),
    ...(memberCount > 0 ? [attribute.tensor('membership_values', tensor.doubles(members))] : []),
    attribute.integers('leaf_targetids', targets.subarray(0, leafCount)),
    attribute.tensor('leaf_weights', tensor.doubles(weights.subarray(0, leafCount))),
  ];
}
