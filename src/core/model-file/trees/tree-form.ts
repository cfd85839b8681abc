import { leftChild, type Tree } from '../../model/tree';
import { expect } from '../damage';
import type { Integers } from './streams';

/** Leaves with integer weights are stored as row counts. Inner nodes are rebuilt from them. */
export const COUNTED_LEAVES = 0;
/** Leaves with any weights are stored as lists of doubles. Inner nodes are rebuilt from them. */
export const LISTED_LEAVES = 1;
/** Every node is stored, since inner values, such as medians, cannot be rebuilt from the leaves. */
export const LISTED_NODES = 2;

/** What the nodes of a group of trees hold, and how that is written. */
export interface TreeForm {
  storage: number;
  classCount: number;
  hasVariance: boolean;
  /** Whether each node's `observed` is stored after its weight. */
  hasObserved: boolean;
}

/** A relative difference this small is treated as rounding error. */
const ROUNDING = 1e-12;

function holdsMeans(tree: Tree): boolean {
  const { weight, value, variance } = tree;
  const scale = Math.abs(value[0]) + Math.sqrt(variance.at(0) ?? 0);
  for (let node = 0; node < value.length; node++) {
    const left = leftChild(tree, node);
    if (left === 0) continue;
    const share = weight[left] / (weight[left] + weight[left + 1]);
    const error = Math.abs(share * value[left] + (1 - share) * value[left + 1] - value[node]);
    if (!(error <= ROUNDING * (scale + Math.abs(value[left]) + Math.abs(value[left + 1])))) return false;
  }
  return true;
}

function holdsCounts({ classCount, weight, value, variance }: Tree): boolean {
  if (!(weight instanceof Uint32Array)) return false;
  if (classCount === 2) return value.every((share, node) => Math.round(share * weight[node]) / weight[node] === share);
  return classCount > 2 || variance.length > 0;
}

/** The most compact form that preserves these trees, which must belong to one model. */
export function formOf(trees: Tree[]): TreeForm {
  const [{ classCount, variance, observed }] = trees;
  const hasObserved = observed.length > 0;
  const storage =
    hasObserved || !trees.every(holdsMeans) ? LISTED_NODES : trees.every(holdsCounts) ? COUNTED_LEAVES : LISTED_LEAVES;
  return { storage, classCount, hasVariance: variance.length > 0, hasObserved };
}

export function writeForm(stream: Integers, { storage, classCount, hasVariance, hasObserved }: TreeForm): void {
  for (const number of [storage, classCount, +hasVariance + 2 * +hasObserved]) stream.write(number);
}

/** Formats 1 to 3 do not store the form, since the target determines it. */
export function readForm(stream: Integers, targetClasses: number): TreeForm {
  if (stream.unread === 0)
    return { storage: COUNTED_LEAVES, classCount: targetClasses, hasVariance: targetClasses === 0, hasObserved: false };
  const [storage, classCount, parts] = [stream.read(), stream.read(), stream.read()];
  const [hasVariance, hasObserved] = [(parts & 1) !== 0, (parts & 2) !== 0];
  expect(storage <= LISTED_NODES && (storage === LISTED_NODES || !hasObserved), 'its trees are of an unknown form');
  expect(classCount === 0 || (classCount === targetClasses && !hasVariance), 'its trees do not match its target');
  return { storage, classCount, hasVariance, hasObserved };
}
