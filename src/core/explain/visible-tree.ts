import { nodeImpurity } from '../learn/impurity';
import { type Criterion, decideClass, type Decision } from '../learn/model';
import { classCounts, isLeaf, leafCount, leftChild, type Tree } from '../learn/tree';
import type { Target } from '../prepare/target';
import { type Answer, describeQuestion, type Inputs, type Question, type Step } from './question';

export interface TreeContext extends Inputs {
  target: Target;
  criterion: Criterion;
  decision: Decision;
}

/** Which nodes show their children. Nodes are named by path, so the choice outlives a change of depth. */
export interface Opening {
  /** What opens unasked: level by level, larger nodes first, up to this many levels and this many ends. */
  room: { levels: number; ends: number };
  opened?: string[];
  closed?: string[];
}

export type Outcome =
  | { kind: 'classes'; counts: number[]; predicted: number }
  /** `spread` is the standard deviation. */
  | { kind: 'number'; mean: number; spread: number };

export interface VisibleNode {
  /** The turns from the root, such as "LRL"; the root's is empty. */
  path: string;
  /** How the parent's question was answered; null at the root. */
  answer: Answer | null;
  /** Null for a leaf. */
  question: Question | null;
  rows: number;
  impurity: number;
  outcome: Outcome;
  /** Leaves at or under this node. */
  leaves: number;
  open: boolean;
}

export interface VisibleTree {
  target: Target;
  criterion: Criterion;
  leaves: number;
  depth: number;
  /** Each node comes before its left subtree, and that before its right one. */
  nodes: VisibleNode[];
}

/** A leaf of at most this many rows describes those rows rather than a pattern. */
export const TINY_LEAF_ROWS = 2;

function openUnasked(tree: Tree, { levels, ends }: Opening['room']): Set<number> {
  const open = new Set<number>();
  let level = [0];
  for (let depth = 0; depth < levels && level.length > 0; depth++) {
    const splits = level.filter((node) => !isLeaf(tree, node)).sort((a, b) => tree.rows[b] - tree.rows[a]);
    // Each open node adds one end to the one that the root starts with.
    const chosen = splits.slice(0, Math.max(0, ends - 1 - open.size));
    for (const node of chosen) open.add(node);
    level = chosen.flatMap((node) => [leftChild(tree, node), leftChild(tree, node) + 1]);
  }
  return open;
}

/** A path and every shorter one: what the user opened must stay in reach when the room shrinks. */
const pathsTo = (path: string): string[] => Array.from({ length: path.length + 1 }, (_, turns) => path.slice(0, turns));

function leavesUnder(tree: Tree): Uint32Array {
  const leaves = new Uint32Array(tree.size);
  for (let node = tree.size - 1; node >= 0; node--) {
    const left = leftChild(tree, node);
    leaves[node] = isLeaf(tree, node) ? 1 : leaves[left] + leaves[left + 1];
  }
  return leaves;
}

function outcomeOf({ target, decision }: TreeContext, tree: Tree, node: number): Outcome {
  if (target.task === 'regression') {
    return { kind: 'number', mean: tree.value[node], spread: Math.sqrt(tree.variance[node]) };
  }
  const counts = classCounts(tree, node, target.classes.length);
  const shares = counts.map((count) => count / tree.rows[node]);
  return { kind: 'classes', counts, predicted: decideClass(target, decision, shares) };
}

/** The open part of a tree, in words and figures. */
export function visibleTree(context: TreeContext, tree: Tree, opening: Opening): VisibleTree {
  const { target, criterion, decision } = context;
  const unasked = openUnasked(tree, opening.room);
  const opened = new Set(opening.opened?.flatMap(pathsTo));
  const closed = new Set(opening.closed);
  const leaves = leavesUnder(tree);
  const nodes: VisibleNode[] = [];

  const visit = (node: number, path: string, answer: Answer | null, trail: Step[]) => {
    const question = isLeaf(tree, node) ? null : describeQuestion(context, tree, node, trail);
    const open = question !== null && !closed.has(path) && (opened.has(path) || unasked.has(node));
    nodes.push({
      path,
      answer,
      question,
      rows: tree.rows[node],
      impurity: nodeImpurity(tree, node, criterion, target.classes.length, decision.classWeights),
      outcome: outcomeOf(context, tree, node),
      leaves: leaves[node],
      open,
    });
    if (!open) return;
    for (const side of [0, 1]) {
      const child = leftChild(tree, node) + side;
      visit(child, path + 'LR'[side], question.answers[side], [...trail, { node, child }]);
    }
  };
  visit(0, '', null, []);
  return { target, criterion, leaves: leafCount(tree), depth: tree.depth, nodes };
}
