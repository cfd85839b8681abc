import { setImmediate } from 'node:timers/promises';
import { type CancelFlag, type Task, throwIfCancelled } from '../../core/parallel';

/** One call of `map`, as every thread sees it. */
export interface Assignment<Input = unknown> {
  id: number;
  task: string;
  input: Input;
  items: number;
  /** The next item that nobody has taken. */
  counter: Int32Array;
  cancelled: CancelFlag;
}

export type Finished<Result = unknown> = [item: number, result: Result][];

const SLICE_MS = 8;

/** Takes items until none is left. Between slices it hands over results and lets other jobs on this thread run. */
export async function takeItems<Input, Result>(
  task: Task<Input, Result>,
  { input, items, counter, cancelled }: Assignment<Input>,
  deliver: (finished: Finished<Result>) => void,
): Promise<void> {
  let work: ((item: number) => Result) | undefined;
  for (;;) {
    const finished: Finished<Result> = [];
    const sliceEnd = performance.now() + SLICE_MS;
    do {
      throwIfCancelled(cancelled);
      const item = Atomics.add(counter, 0, 1);
      if (item >= items) return deliver(finished);
      work ??= task.start(input, cancelled);
      finished.push([item, work(item)]);
    } while (performance.now() < sliceEnd);
    deliver(finished);
    await setImmediate();
  }
}
