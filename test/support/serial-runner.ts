import { isSteps, newCancelFlag } from '../../src/core/parallel';

function finish(work) {
  if (!isSteps(work)) return work;
  for (;;) {
    const { done, value } = work.next();
    if (done) return value;
  }
}

/** Runs a task's items one after another on this thread. */
export function serialRunner() {
  const cancelled = newCancelFlag();
  return {
    threads: 1,
    cancelled,
    memory: Infinity,

    async map(task, input, items, options) {
      const run = task.start(input, cancelled);
      return Array.from({ length: items }, (_, item) => {
        const result = finish(run(item));
        options?.onResult?.(result, item);
        return result;
      });
    },
  };
}
