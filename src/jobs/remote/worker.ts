import { parentPort, workerData } from 'node:worker_threads';
import { serveAsHelper } from '../../runtime/threads/helper';
import { serveSession } from './session-server';
import type { ThreadRole } from '../../runtime/threads/spawn';

// No import() here: the bundler would turn the learner's constants into variables, and halve its speed.
const roles = { helper: serveAsHelper, session: serveSession };

if (parentPort) roles[workerData as ThreadRole](parentPort);
