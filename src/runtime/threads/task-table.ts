import { impurityTask } from '../../core/explain/importance/impurity-importance';
import { permutationTask } from '../../core/explain/importance/permutation';
import { stumpTask } from '../../core/explain/nodes/runner-ups';
import { dependenceTask } from '../../core/explain/regions/dependence';
import { shapTask } from '../../core/explain/shap/shap';
import { boostTask } from '../../core/learn/boosted/lockstep';
import { growTask } from '../../core/learn/forest/forest';
import { predictTask } from '../../core/model/predict/predict';
import type { Task } from '../../core/parallel';
import { prepareTask, rankTask } from '../../core/prepare/features/training-rows';
import { readChunks } from '../../core/read/csv/blocks';
import { foldTask } from '../../core/train/cross-validation';
import { packTask, unpackTask } from '../model-file/model-trees';

/** Every task that a helper thread may be asked to join. */
export const tasks: Task<never, unknown>[] = [
  dependenceTask,
  foldTask,
  growTask,
  boostTask,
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
