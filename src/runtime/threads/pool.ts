import { createRequire } from 'node:module';
import { totalmem } from 'node:os';
import { resolve } from 'node:path';
import type { Worker } from 'node:worker_threads';
import type { CancelFlag, MapOptions, Progress, Runner, Task } from '../../core/parallel';
import { shared } from '../../core/shared-arrays';
import { type Assignment, type Finished, takeItems } from './assignment';
import { collectGarbage, collectWhenSettled } from './collect';
import { fromFailure } from './failure';
import type { FromHelper, ToHelper } from './helper';
import { spawn } from './spawn';

const MODEL_SHARE_OF_MEMORY = 0.6;
const IDLE_MS = 30_000;
const GROWTH_WORTH_COLLECTING = 64e6;

interface Pending {
  deliver(finished: Finished): void;
  fail(error: Error): void;
}

/**
 * This thread and `threads - 1` helpers, taking items from one shared counter. Work starts here at once and helpers
 * join when they are ready, so a short job never waits for a thread; pools that queue tasks cannot do that.
 */
export class Pool {
  private readonly helpers = new Set<Worker>();
  private readonly pending = new Map<number, Pending>();
  /** How many assignments are running, not counting `whenIdle` ones. */
  private readonly urgent = shared(Int32Array, 1);
  private nextId = 0;
  private memoryAfterCollection = process.memoryUsage.rss();
  private idleTimer: NodeJS.Timeout | undefined;

  constructor(
    private readonly threads: number,
    private readonly workerScript: string,
  ) {}

  runner(cancelled: CancelFlag, onProgress?: (progress: Progress) => void): Runner {
    return {
      threads: this.threads,
      cancelled,
      onProgress,
      memory: MODEL_SHARE_OF_MEMORY * Math.min(totalmem(), process.constrainedMemory() || Infinity),
      load: (bundle) => createRequire(resolve(this.workerScript))(`./${bundle}`) as unknown,
      map: (task, input, items, { label, losses, onResult, mostThreads = Infinity, whenIdle = false } = {}) => {
        let done = 0;
        if (label) onProgress?.({ label, losses, share: 0 });
        const threads = Math.min(this.threads, mostThreads);
        return this.map(task, input, items, { threads, cancelled, whenIdle }, (result, item) => {
          onResult?.(result, item);
          if (label) onProgress?.({ label, losses, share: ++done / items });
        });
      },
    };
  }

  /** Starts every helper ahead of work that will need them all. */
  startHelpers(): void {
    while (this.helpers.size < this.threads - 1) this.addHelper();
  }

  /** Frees the shared buffers that nothing refers to any more. */
  async collectGarbage(): Promise<void> {
    this.broadcast('collect');
    // This keeps `collectIfGrown` from starting another collection during this one.
    this.memoryAfterCollection = process.memoryUsage.rss();
    await collectGarbage();
    this.memoryAfterCollection = process.memoryUsage.rss();
  }

  collectIfGrown(): void {
    const memory = process.memoryUsage.rss();
    this.memoryAfterCollection = Math.min(this.memoryAfterCollection, memory);
    if (memory > this.memoryAfterCollection + GROWTH_WORTH_COLLECTING) void this.collectGarbage();
  }

  /** Ends the helpers. Later work starts new ones. */
  async close(): Promise<void> {
    clearTimeout(this.idleTimer);
    const endings = [...this.helpers].map((helper) => helper.terminate());
    this.helpers.clear();
    await Promise.all(endings);
  }

  private async map<Input, Result>(
    task: Task<Input, Result>,
    input: Input,
    items: number,
    { threads, cancelled, whenIdle }: { threads: number; cancelled: CancelFlag; whenIdle: boolean },
    onResult: Required<MapOptions<Result>>['onResult'],
  ): Promise<Result[]> {
    const assignment: Assignment<Input> = {
      id: this.nextId++,
      task: task.name,
      input,
      items,
      counter: shared(Int32Array, 1),
      cancelled,
      ahead: whenIdle ? this.urgent : null,
    };
    const results = new Array<Result>(items);
    let missing = items;
    clearTimeout(this.idleTimer);
    if (!whenIdle) Atomics.add(this.urgent, 0, 1);
    try {
      await new Promise<void>((resolve, fail) => {
        const deliver = (finished: Finished) => {
          if (!this.pending.has(assignment.id)) return;
          for (const [item, result] of finished as Finished<Result>) onResult((results[item] = result), item);
          missing -= finished.length;
          if (missing === 0) resolve();
        };
        this.pending.set(assignment.id, { deliver, fail });
        if (items > 1) this.invite(assignment, threads);
        takeItems(task, assignment, deliver).catch(fail);
      });
      return results;
    } finally {
      // After a failure, this stops the other threads from taking what is left.
      Atomics.store(assignment.counter, 0, items);
      if (!whenIdle) Atomics.sub(this.urgent, 0, 1);
      this.pending.delete(assignment.id);
      if (this.pending.size === 0) this.restLater();
    }
  }

  /** This is a separate method because a closure created inside `map` would keep all its results alive. */
  private restLater(): void {
    this.idleTimer = setTimeout(() => this.rest(), IDLE_MS).unref();
  }

  private rest(): void {
    void this.close();
    collectWhenSettled();
  }

  private invite(assignment: Assignment, threads: number): void {
    while (this.helpers.size < Math.min(threads, assignment.items) - 1) this.addHelper();
    for (const helper of [...this.helpers].slice(0, threads - 1)) helper.postMessage(assignment);
  }

  private broadcast(message: ToHelper): void {
    for (const helper of this.helpers) helper.postMessage(message);
  }

  private addHelper(): void {
    const helper = spawn(this.workerScript, 'helper', (error) => {
      if (this.helpers.delete(helper)) for (const pending of this.pending.values()) pending.fail(error);
    });
    helper.on('message', (message: FromHelper) => {
      const pending = this.pending.get(message.id);
      try {
        if ('failure' in message) throw fromFailure(message.failure);
        pending?.deliver(message.finished);
      } catch (error) {
        pending?.fail(error as Error);
      }
    });
    this.helpers.add(helper);
  }
}
