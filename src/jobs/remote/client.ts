import type { Worker } from 'node:worker_threads';
import { Cancelled } from '../../core/errors';
import { cancel, newCancelFlag } from '../../core/parallel';
import type { JobListeners } from '../job';
import type { JobInput, JobName, JobResult } from '../job-table';
import type { Source } from '../../runtime/files/source';
import type { SessionOptions } from '../../runtime/session';
import { fromFailure } from '../../runtime/threads/failure';
import type { FromSession, ToSession } from './session-server';
import { spawn } from '../../runtime/threads/spawn';

interface Request {
  hear(message: FromSession): void;
  fail(error: Error): void;
}

/** A handle on one file's session, which lives on a worker thread. This module imports none of the engine. */
export class SessionClient {
  private worker: Worker | undefined;
  private readonly requests = new Map<number, Request>();
  private readonly testFiles = new Map<string, Source>();
  private nextId = 0;
  private disposed = false;

  /** `workerScript` is the path of dist/worker.cjs. */
  constructor(
    private readonly workerScript: string,
    private source: Source,
    private readonly options: Omit<SessionOptions, 'workerScript'> = { anyDepth: true },
  ) {}

  /** Later jobs see the new content. */
  setSource(source: Source): void {
    this.source = source;
    const options = { ...this.options, workerScript: this.workerScript };
    this.send({ type: 'source', source: { ...source, testFiles: this.testFiles }, options });
  }

  testFile(setting: string): Source | undefined {
    return this.testFiles.get(setting);
  }

  /** Later jobs see this content where their experiment's `testFile` is `setting`. */
  setTestFile(setting: string, source: Source): void {
    if (source === this.testFile(setting)) return;
    this.testFiles.set(setting, source);
    this.setSource(this.source);
  }

  /**
   * Never hangs. It rejects with InputError, with Cancelled (at once, on abort or dispose), or with an Error for a bug.
   */
  run<Name extends JobName>(
    name: Name,
    input: JobInput<Name>,
    { onProgress, onPartial, signal }: JobListeners<JobResult<Name>> & { signal?: AbortSignal } = {},
  ): Promise<JobResult<Name>> {
    if (this.disposed || signal?.aborted) return Promise.reject(new Cancelled());
    const id = this.nextId++;
    const cancelled = newCancelFlag();
    const abort = () => this.requests.get(id)?.fail(new Cancelled());
    signal?.addEventListener('abort', abort);
    return new Promise<JobResult<Name>>((resolve, reject) => {
      this.requests.set(id, {
        hear(message) {
          if (message.type === 'progress') onProgress?.(message.progress);
          else if (message.type === 'failure') reject(fromFailure(message.failure));
          else if (message.type === 'partial') onPartial?.(message.result as JobResult<Name>);
          else resolve(message.result as JobResult<Name>);
        },
        fail(error) {
          cancel(cancelled);
          reject(error);
        },
      });
      if (!this.worker) this.start();
      this.send({ type: 'job', id, name, input, cancelled });
    }).finally(() => {
      this.requests.delete(id);
      signal?.removeEventListener('abort', abort);
    });
  }

  /** Ends the thread and its helpers, which gives back all their memory. */
  async close(): Promise<void> {
    this.disposed = true;
    this.failAll(new Cancelled());
    await this.worker?.terminate();
  }

  dispose(): void {
    void this.close();
  }

  /** If the worker dies, the next job starts another. */
  private start(): void {
    this.worker = spawn(this.workerScript, 'session', (error) => {
      this.worker = undefined;
      this.failAll(error);
    });
    this.worker.on('message', (message: FromSession) => this.requests.get(message.id)?.hear(message));
    this.setSource(this.source);
  }

  private send(message: ToSession): void {
    this.worker?.postMessage(message);
  }

  private failAll(error: Error): void {
    for (const request of this.requests.values()) request.fail(error);
  }
}
