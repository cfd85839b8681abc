import type { ExperimentInput } from '../../core/experiment';
import { editsInForce } from '../../core/explain/nodes/edits-in-force';
import { heldOutRows } from '../../core/explain/nodes/held-out';
import { pathOfRow } from '../../core/explain/nodes/node-rows';
import { type Opening, type TreeContext, visibleTree, type VisibleTree } from '../../core/explain/nodes/visible-tree';
import { type Combination, treesPerRound } from '../../core/model/ensemble';
import { type Feature, featureNotation } from '../../core/prepare/features/features';
import type { Run } from '../../core/train/run';
import type { Job } from '../job';

export const treeContext = ({ problem, features, settings, decision, fit }: Run): TreeContext => ({
  features,
  columns: problem.train.columns,
  target: problem.target,
  criterion: settings.criterion,
  decision,
  combination: fit.forest.combination,
});

interface TreeViewInput {
  experiment: ExperimentInput;
  /** The tree's index. An index beyond the forest selects its last tree. */
  tree: number;
  opening: Omit<Opening, 'revealed'>;
  /** A row of the table whose path should be revealed. */
  row?: number | null;
}

export interface TreeViewResult extends VisibleTree {
  /** The path of the leaf that `row` reaches, or its first levels if it is very long. */
  rowPath: string | null;
  /** The features whose thresholds are dates, clock times, years or codes. */
  notated: Feature[];
  combination: Combination;
  treesPerRound: number;
}

export const notatedFeatures = (features: Feature[]): Feature[] =>
  features.filter((feature) => feature.type === 'date' || featureNotation(feature).notation);

/** A tree can be thousands of levels deep, and describing a node takes time in proportion to its depth. */
const MOST_LEVELS_REVEALED = 100;

/** The open part of one tree. */
export const treeView: Job<TreeViewInput, TreeViewResult> = async (input, { session, runner }) => {
  const run = await session.run(input.experiment, runner);
  const index = Math.min(input.tree, run.fit.forest.trees.length - 1);
  const tree = run.tree(index);
  const context = treeContext(run);
  const row = input.row ?? Infinity;
  const rowPath =
    row < run.problem.table.rowCount ? pathOfRow(context, tree, row).slice(0, MOST_LEVELS_REVEALED) : null;
  const opening = { ...input.opening, revealed: rowPath ?? undefined };
  const visible = visibleTree(context, tree, opening, heldOutRows(run, index));
  return {
    ...visible,
    edited: editsInForce(run).map(({ path }) => path),
    rowPath,
    treesPerRound: treesPerRound(run.fit.forest.combination),
    combination: run.fit.forest.combination,
    notated: notatedFeatures(run.features),
  };
};
