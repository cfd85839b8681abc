import type { MessagePort } from 'node:worker_threads';
import { tasks } from './task-table';
import { type Assignment, type Finished, takeItems } from './assignment';
import { collectGarbage } from './collect';
import { type Failure, toFailure } from './failure';

export type ToHelper = Assignment | 'collect';
export type FromHelper = { id: number; finished: Finished } | { id: number; failure: Failure };

/** The main loop of a helper thread: it joins in whatever its pool is working on. */
export function serveAsHelper(port: MessagePort): void {
  const send = (message: FromHelper) => port.postMessage(message);
  port.on('message', (message: ToHelper) => {
    if (message === 'collect') return void collectGarbage();
    const { id } = message;
    const task = tasks.find(({ name }) => name === message.task);
    if (!task) throw new Error(`The task "${message.task}" is missing from the task table.`);
    takeItems(task, message, (finished) => send({ id, finished })).catch((error: unknown) =>
      send({ id, failure: toFailure(error) }),
    );
  });
}
