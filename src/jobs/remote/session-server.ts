import type { MessagePort } from 'node:worker_threads';
import type { CancelFlag, Progress } from '../../core/parallel';
import type { Source } from '../../runtime/files/source';
import type { SessionOptions } from '../../runtime/session';
import { type Failure, toFailure } from '../../runtime/threads/failure';
import { JobSession } from '../job-session';
import type { JobInput, JobName } from '../job-table';

export type ToSession =
  | { type: 'source'; source: Source; options: SessionOptions }
  | { type: 'job'; id: number; name: JobName; input: JobInput<JobName>; cancelled: CancelFlag };

export type FromSession = { id: number } & (
  | { type: 'progress'; progress: Progress }
  | { type: 'partial' | 'result'; result: unknown }
  | { type: 'failure'; failure: Failure }
);

const PROGRESS_INTERVAL_MS = 80;

/** The main loop of the thread that holds a panel's or the library's session. The source must arrive before any job. */
export function serveSession(port: MessagePort): void {
  const send = (message: FromSession) => port.postMessage(message);
  let session: JobSession | undefined;
  port.on('message', (message: ToSession) => {
    if (message.type === 'source') {
      session ??= new JobSession(message.source, message.options);
      session.source = message.source;
      return;
    }
    const { id, name, input, cancelled } = message;
    let reported = 0;
    const onProgress = (progress: Progress) => {
      if (progress.share > 0 && performance.now() - reported < PROGRESS_INTERVAL_MS) return;
      reported = performance.now();
      send({ id, type: 'progress', progress });
    };
    session
      ?.job(name, input, { onProgress, onPartial: (result) => send({ id, type: 'partial', result }) }, cancelled)
      .then((result) => send({ id, type: 'result', result }))
      .catch((error: unknown) => send({ id, type: 'failure', failure: toFailure(error) }));
  });
}
