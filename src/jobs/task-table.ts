import type { Task } from '../core/parallel';
import { readChunks } from './read';

/** Every task that a helper thread may be asked to join. */
export const tasks: Task<never, unknown>[] = [readChunks];
