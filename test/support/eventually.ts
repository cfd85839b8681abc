import { setTimeout as sleep } from 'node:timers/promises';

/** Asks again until the answer is truthy. A page that is still loading throws, which counts as a no. */
export async function eventually(ask, explain = () => `Never came true: ${ask}`) {
  const deadline = Date.now() + 30_000;
  let cause;
  while (Date.now() < deadline) {
    try {
      if (await ask()) return;
    } catch (error) {
      cause = error;
    }
    await sleep(100);
  }
  throw new Error(explain(), { cause });
}
