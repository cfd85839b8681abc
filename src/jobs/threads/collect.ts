import { getHeapSpaceStatistics, getHeapStatistics, setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

let collect: (() => void) | undefined;

/**
 * V8 does not count shared buffers towards its next collection, so a thread with a small heap would keep every
 * forest that it ever saw. Each thread must let go of a buffer before it is freed.
 */
export function collectGarbage(): void {
  if (!collect) {
    setFlagsFromString('--expose-gc');
    collect = runInNewContext('gc') as () => void;
  }
  collect();
}

/** The young generation is left out: it empties itself. */
const lastingBytes = (): number =>
  getHeapSpaceStatistics().reduce(
    (sum, { space_name, space_used_size }) => (space_name === 'new_space' ? sum : sum + space_used_size),
    getHeapStatistics().external_memory,
  );

/** Measuring takes longer than a column of a wide file does. */
const MEASURE_EVERY_MS = 2;

/** A function that collects whenever this thread has taken so many bytes more. V8 would wait for several times as much. */
export function garbageLimit(): (mostBytes: number) => void {
  let least = lastingBytes();
  let nextMeasure = 0;
  return (mostBytes) => {
    if (performance.now() < nextMeasure) return;
    nextMeasure = performance.now() + MEASURE_EVERY_MS;
    const bytes = lastingBytes();
    least = Math.min(least, bytes);
    if (bytes - least < mostBytes) return;
    collectGarbage();
    least = lastingBytes();
  };
}
