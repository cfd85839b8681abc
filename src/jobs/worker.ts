import { parentPort, workerData } from 'node:worker_threads';
import type { Role } from './threads/spawn';

// Loaded on demand, so that a helper starts without the jobs and their schemas.
const roles = {
  helper: async () => (await import('./threads/helper')).serveAsHelper,
  session: async () => (await import('./threads/session-server')).serveSession,
};

void roles[workerData as Role]().then((serve) => parentPort && serve(parentPort));
