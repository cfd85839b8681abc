import type { Run } from '../core/evaluate/run';
import type { Edit, ExperimentInput } from '../core/experiment';
import { heldOutRows } from '../core/explain/held-out';
import { pathOfRow, trailOf } from '../core/explain/node-rows';
import { type Opening, type TreeContext, visibleTree, type VisibleTree } from '../core/explain/visible-tree';
import { codeEdits } from '../core/learn/edits';
import { featureOf, isLeaf, type Tree } from '../core/learn/tree';
import type { Feature } from '../core/prepare/features';
import type { Job } from './job';

export const treeContext = ({ problem, features, settings, decision }: Run): TreeContext => ({
  features,
  columns: problem.train.columns,
  target: problem.target,
  criterion: settings.criterion,
  decision,
});

interface TreeViewInput {
  experiment: ExperimentInput;
  /** Counts from 0, and stops at a forest's last. */
  tree: number;
  opening: Omit<Opening, 'revealed'>;
  /** A row of the table whose path is to show. */
  row?: number | null;
}

export interface TreeViewResult extends VisibleTree {
  /** The path of the leaf that `row` reaches. */
  rowPath: string | null;
  /** The columns whose thresholds are dates. */
  dates: string[];
}

export const dateColumns = (features: Feature[]): string[] =>
  features.filter(({ type }) => type === 'date').map(({ name }) => name);

/** Whether the tree has the edit's node, and that node is a leaf or asks about the edit's column as it should. */
function tookEffect(run: Run, tree: Tree, edit: Edit): boolean {
  const trail = trailOf(tree, edit.path);
  const wanted = codeEdits([edit], run.features).get(edit.path);
  if (!trail || !wanted) return false;
  const node = trail.at(-1)?.child ?? 0;
  return isLeaf(tree, node) ? wanted === 'prune' : wanted !== 'prune' && wanted.feature === featureOf(tree, node);
}

/** The open part of one tree. */
export const treeView: Job<TreeViewInput, TreeViewResult> = async (input, { session, runner }) => {
  const run = await session.run(input.experiment, runner);
  const index = Math.min(input.tree, run.settings.trees - 1);
  const tree = run.tree(index);
  const context = treeContext(run);
  const row = input.row ?? Infinity;
  const rowPath = row < run.problem.table.rowCount ? pathOfRow(context, tree, row) : null;
  const edits = run.settings.kind === 'tree' ? run.experiment.edits.filter((edit) => tookEffect(run, tree, edit)) : [];
  const opening = { ...input.opening, revealed: rowPath ?? undefined };
  const visible = visibleTree(context, tree, opening, heldOutRows(run, index));
  return { ...visible, edited: edits.map(({ path }) => path), rowPath, dates: dateColumns(run.features) };
};
