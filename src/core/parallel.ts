import { Cancelled } from './errors';

export interface Progress {
  label: string;
  /** From 0 to 1. */
  share: number;
  /** While trees are boosted, the held-out loss after each round so far. */
  losses?: number[];
}

/** A flag in shared memory. Any thread may set it, and busy threads see it without returning to their event loop. */
export type CancelFlag = Int32Array;

export const newCancelFlag = (): CancelFlag => new Int32Array(new SharedArrayBuffer(4));
export const cancel = (flag: CancelFlag): void => void Atomics.store(flag, 0, 1);
export const isCancelled = (flag: CancelFlag): boolean => Atomics.load(flag, 0) !== 0;

export function throwIfCancelled(flag: CancelFlag): void {
  if (isCancelled(flag)) throw new Cancelled();
}

/**
 * Work made of numbered items that any thread may take. A result must depend on the input and the item's number alone.
 * The input is cloned to each thread, so its large arrays must be in shared memory.
 */
export interface Task<Input, Result> {
  name: string;
  /** Runs once on each thread that takes part; the place to allocate scratch space. */
  start(input: Input, cancelled: CancelFlag): (item: number) => Result | Steps<Result>;
}

/** A long item yields now and then, so that other jobs on its thread get a turn. */
export type Steps<Result> = Generator<void, Result>;

export const isSteps = <Result>(work: Result | Steps<Result>): work is Steps<Result> =>
  Object.prototype.toString.call(work) === '[object Generator]';

export interface MapOptions<Result> {
  /** What the user is told while this runs, such as "Growing trees". */
  label?: string;
  losses?: Progress['losses'];

  /** For work too short to be worth starting a thread. */
  mostThreads?: number;
  /** Marks background work, which pauses while the threads have any other work. */
  whenIdle?: boolean;
  /** Called with each result as it arrives, in any order. */
  onResult?: (result: Result, item: number) => void;
}

/** How the core spreads work over threads without knowing what a thread is. One runner serves one job. */
export interface Runner {
  readonly threads: number;
  readonly cancelled: CancelFlag;
  /** The maximum number of bytes that a model may take on this machine. */
  readonly memory: number;
  /** Loads a bundle that few jobs need, such as parsers.cjs, on first use, and returns its exports. */
  readonly load: (bundle: string) => unknown;
  /** Reports the progress of long work that does not go through `map`. */
  readonly onProgress?: (progress: Progress) => void;
  /** Resolves to the results in item order; rejects with `Cancelled` once the job is cancelled. */
  map<Input, Result>(
    task: Task<Input, Result>,
    input: Input,
    items: number,
    options?: MapOptions<Result>,
  ): Promise<Result[]>;
}
