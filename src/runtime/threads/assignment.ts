import { setImmediate, setTimeout } from 'node:timers/promises';
import { type CancelFlag, isCancelled, isSteps, type Steps, type Task, throwIfCancelled } from '../../core/parallel';

/** One call of `map`, as every thread sees it. */
export interface Assignment<Input = unknown> {
  id: number;
  task: string;
  input: Input;
  items: number;
  /** A shared counter that holds the next unclaimed item. */
  counter: Int32Array;
  cancelled: CancelFlag;
  /** For background work, the shared count of urgent assignments that it waits for. Null for urgent work. */
  ahead: Int32Array | null;
}

export type Finished<Result = unknown> = [item: number, result: Result][];

const SLICE_MS = 8;

/** Takes items until none is left. Between time slices it delivers results and lets this thread's other jobs run. */
export async function takeItems<Input, Result>(
  task: Task<Input, Result>,
  { input, items, counter, cancelled, ahead }: Assignment<Input>,
  deliver: (finished: Finished<Result>) => void,
): Promise<void> {
  let work: ReturnType<typeof task.start> | undefined;
  let finished: Finished<Result> = [];
  let sliceEnd = performance.now() + SLICE_MS;
  const pause = async () => {
    if (finished.length > 0) deliver(finished);
    finished = [];
    await setImmediate();
    while (ahead && Atomics.load(ahead, 0) > 0 && !isCancelled(cancelled)) await setTimeout(SLICE_MS);
    sliceEnd = performance.now() + SLICE_MS;
  };
  const finish = async (steps: Steps<Result>): Promise<Result> => {
    for (;;) {
      const step = steps.next();
      if (step.done) return step.value;
      if (performance.now() >= sliceEnd) await pause();
      throwIfCancelled(cancelled);
    }
  };
  for (;;) {
    throwIfCancelled(cancelled);
    const item = Atomics.add(counter, 0, 1);
    if (item >= items) return deliver(finished);
    work ??= task.start(input, cancelled);
    const begun = work(item);
    const result = isSteps(begun) ? await finish(begun) : begun;
    finished.push([item, result]);
    if (performance.now() >= sliceEnd) await pause();
  }
}
