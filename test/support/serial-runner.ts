import { isSteps, newCancelFlag } from '../../src/core/parallel';
import { createRequire } from 'node:module';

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
    load: (bundle) => createRequire(import.meta.url)(`../../dist/${bundle}`) as unknown,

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
