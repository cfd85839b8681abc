import type { Criterion } from '../../core/criteria';
import { InputError } from '../../core/errors';
import type { ExperimentInput } from '../../core/experiment';
import { type NodeColumn, nodeColumn as describeColumn } from '../../core/explain/nodes/node-column';
import { trailOf } from '../../core/explain/nodes/node-rows';
import { nodeSample } from '../../core/explain/nodes/node-sample';
import { type NodeInTree, runnerUps, type RunnerUps } from '../../core/explain/nodes/runner-ups';
import type { Run } from '../../core/train/run';
import { quoted } from '../../core/words';
import type { Job } from '../job';

interface NodeInput {
  experiment: ExperimentInput;
  tree: number;
  path: string;
}

/** Null where the tree has no such node, as after a change of depth. */
function findNode(run: Run, { tree: wanted, path }: NodeInput): NodeInTree | null {
  const index = Math.min(wanted, run.settings.trees - 1);
  const tree = run.tree(index);
  const trail = trailOf(tree, path);
  return trail && { tree, trail, node: trail.at(-1)?.child ?? 0, sample: nodeSample(run, index, path) };
}

/** The splits that a node could have made. The ranking comes first, as a partial result, and the resampling after. */
export const nodeSplits: Job<NodeInput, RunnerUps | null> = async (input, { session, runner, partial }) => {
  const run = await session.run(input.experiment, runner);
  const node = findNode(run, input);
  return node && runnerUps(run, node, runner, partial);
};

/** One column's distribution in a node, and a criterion against each of its thresholds. */
export const nodeColumn: Job<NodeInput & { column: string; criterion: Criterion }, NodeColumn | null> = async (
  input,
  { session, runner },
) => {
  const run = await session.run(input.experiment, runner);
  const index = run.features.findIndex(({ name }) => name === input.column);
  if (index < 0) throw new InputError(`The model does not use ${quoted(input.column)}; choose one of its columns.`);
  const node = findNode(run, input);
  return node && describeColumn(run, node, index, input.criterion);
};
