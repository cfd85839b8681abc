import type { Edit } from '../../experiment';
import { hasSetting } from '../../kinds';
import { featureOf, isLeaf, type Tree } from '../../model/tree';
import { codeEdits } from '../../prepare/features/edits';
import type { Run } from '../../train/run';
import { trailOf } from './node-rows';

/** Whether the edit's node exists and is a leaf, for a prune, or splits on the edit's column, for a forced split. */
function tookEffect(run: Run, tree: Tree, edit: Edit): boolean {
  const trail = trailOf(tree, edit.path);
  const wanted = codeEdits([edit], run.features).get(edit.path);
  if (!trail || !wanted) return false;
  const node = trail.at(-1)?.child ?? 0;
  return isLeaf(tree, node) ? wanted === 'prune' : wanted !== 'prune' && wanted.feature === featureOf(tree, node);
}

/** The user's edits that shaped the model. A forest has none. */
export const editsInForce = (run: Run): Edit[] =>
  hasSetting(run.settings.kind, 'edits')
    ? run.experiment.edits.filter((edit) => tookEffect(run, run.tree(0), edit))
    : [];
