import { valuesAt } from '../../table/cells';
import type { Criterion } from '../../criteria';
import type { Combination } from '../../model/ensemble';
import { nodeImpurity } from '../../model/impurity';
import { decideClass, type Decision } from '../../model/model';
import { classCounts, isLeaf, leafCount, leftChild, type Tree } from '../../model/tree';
import type { Target } from '../../prepare/target/target';
import { type Answer, describeQuestion, type Inputs, type Question, type Step } from '../questions/question';
import { ruleOf } from '../questions/rule';
import { type HeldOutResult, heldOutResult, type HeldOutRows } from './held-out';
import type { NodeOutcome } from './node-outcome';
import { partRows } from './node-rows';

export interface TreeContext extends Inputs {
  target: Target;
  criterion: Criterion;
  decision: Decision;
  combination?: Combination;
}

/** Which nodes show their children. Nodes are named by path, so the choice outlives a change of depth. */
export interface Opening {
  /** The limits on levels and visible leaves for the default expansion, which goes by level, larger nodes first. */
  room: { levels: number; ends: number };
  opened?: string[];
  closed?: string[];
  /** The path of a node that is shown even if its ancestors were closed. */
  revealed?: string;
}

export interface VisibleNode {
  /** The turns from the root, such as "LRL"; the root's is empty. */
  path: string;
  /** How the parent's question was answered; null at the root. */
  answer: Answer | null;
  /** Every answer on the way here, merged into one clause for each column. */
  rule: string[];
  /** Null for a leaf. */
  question: Question | null;
  rows: number;
  impurity: number;
  outcome: NodeOutcome;
  heldOut: HeldOutResult | null;
  /** Leaves at or under this node. */
  leaves: number;
  open: boolean;
}

export interface VisibleTree {
  target: Target;
  criterion: Criterion;
  /** The rows that the nodes' held-out results come from. */
  heldOut: HeldOutRows['kind'] | null;
  /** The paths of the nodes that the user forced or pruned. */
  edited: string[];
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
    const splits = level.filter((node) => !isLeaf(tree, node)).sort((a, b) => tree.weight[b] - tree.weight[a]);
    // Each open node adds one visible leaf to the one that the root starts with.
    const chosen = splits.slice(0, Math.max(0, ends - 1 - open.size));
    for (const node of chosen) open.add(node);
    level = chosen.flatMap((node) => [leftChild(tree, node), leftChild(tree, node) + 1]);
  }
  return open;
}

/** A path and all its prefixes. A node that the user opened must stay visible when `room` shrinks. */
const pathsTo = (path: string): string[] => Array.from({ length: path.length + 1 }, (_, turns) => path.slice(0, turns));

function leavesUnder(tree: Tree): Uint32Array {
  const leaves = new Uint32Array(tree.size);
  for (let node = tree.size - 1; node >= 0; node--) {
    const left = leftChild(tree, node);
    leaves[node] = isLeaf(tree, node) ? 1 : leaves[left] + leaves[left + 1];
  }
  return leaves;
}

export function outcomeOf(
  { target, decision, combination }: Pick<TreeContext, 'target' | 'decision' | 'combination'>,
  tree: Tree,
  node: number,
): NodeOutcome {
  if (combination?.members)
    return { kind: 'number', mean: tree.value[node] / combination.members, spread: 0, adds: true };
  if (target.task === 'regression') {
    const { notation } = target;
    return {
      kind: 'number',
      mean: tree.value[node],
      spread: Math.sqrt(tree.variance[node]),
      ...(notation && { notation }),
      ...(target.loss === 'absolute-error' && { isMedian: true }),
    };
  }
  const counts = classCounts(tree, node, target.classes.length);
  const shares = counts.map((count) => count / tree.weight[node]);
  const isHeld = tree.observed.length > 0 && tree.observed[node] !== tree.value[node];
  const held = isHeld ? [1 - tree.value[node], tree.value[node]] : undefined;
  return { kind: 'classes', counts, predicted: decideClass(target, decision, held ?? shares), ...(held && { held }) };
}

/** Describes the expanded nodes of a tree and their children. */
export function visibleTree(
  context: TreeContext,
  tree: Tree,
  opening: Opening,
  unseen: HeldOutRows | null = null,
): VisibleTree {
  const { target, criterion, decision } = context;
  const unasked = openUnasked(tree, opening.room);
  const opened = new Set(opening.opened?.flatMap(pathsTo));
  const closed = new Set(opening.closed);
  const leaves = leavesUnder(tree);
  const nodes: VisibleNode[] = [];

  const visit = (node: number, path: string, answer: Answer | null, trail: Step[], positions?: Uint32Array) => {
    const question = isLeaf(tree, node) ? null : describeQuestion(context, tree, node, trail);
    const isWanted = opening.revealed?.startsWith(path) && opening.revealed !== path;
    const open = question !== null && (isWanted || (!closed.has(path) && (opened.has(path) || unasked.has(node))));
    const outcome = outcomeOf(context, tree, node);
    const parent = trail.length > 0 ? outcomeOf(context, tree, trail[trail.length - 1].node) : null;
    const [y, weights] = [unseen?.sample.y, unseen?.sample.weights].map(
      (all) => all && positions && valuesAt(all, positions),
    );
    nodes.push({
      path,
      answer,
      rule: ruleOf(context, tree, trail),
      question,
      rows: tree.weight[node],
      impurity: context.combination?.members
        ? 0
        : nodeImpurity(tree, node, criterion, target.classes.length, decision.classWeights),
      outcome,
      heldOut: y ? heldOutResult(context, outcome, parent, y, weights) : null,
      leaves: leaves[node],
      open,
    });
    if (!open) return;
    const parts =
      unseen &&
      positions &&
      partRows({ ...context, columns: unseen.sample.columns }, tree, node, unseen.sample, positions);
    for (const side of [0, 1]) {
      const child = leftChild(tree, node) + side;
      visit(child, path + 'LR'[side], question.answers[side], [...trail, { node, child }], parts?.[side]);
    }
  };
  visit(0, '', null, [], unseen?.positions);
  return {
    target,
    criterion,
    heldOut: unseen?.kind ?? null,
    edited: [],
    leaves: leafCount(tree),
    depth: tree.depth,
    nodes,
  };
}
