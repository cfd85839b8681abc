import { foldTask } from '../core/evaluate/cross-validation';
import { dependenceTask } from '../core/explain/dependence';
import { impurityTask } from '../core/explain/impurity-importance';
import { permutationTask } from '../core/explain/permutation';
import { stumpTask } from '../core/explain/runner-ups';
import { shapTask } from '../core/explain/shap';
import { growTask } from '../core/learn/forest';
import { predictTask } from '../core/learn/predict';
import type { Task } from '../core/parallel';
import { prepareTask, rankTask } from '../core/prepare/training-rows';
import { readChunks } from '../core/read/csv/blocks';
import { packTask, unpackTask } from './model-trees';

/** Every task that a helper thread may be asked to join. */
export const tasks: Task<never, unknown>[] = [
  dependenceTask,
  foldTask,
  growTask,
  impurityTask,
  packTask,
  permutationTask,
  predictTask,
  prepareTask,
  rankTask,
  readChunks,
  unpackTask,
  shapTask,
  stumpTask,
];
