/**
 * Forces a garbage collection. Shared buffers do not count towards V8's heap, so a thread with a small heap would
 * otherwise keep every forest, and a buffer is freed only once every thread has released it. An in-thread inspector
 * session opens no port and, unlike `--expose-gc`, does not affect the rest of the process.
 */
export async function collectGarbage(): Promise<void> {
  if (!process.features.inspector) return;
  const session = new (process.getBuiltinModule('node:inspector/promises').Session)();
  session.connect();
  try {
    await session.post('HeapProfiler.collectGarbage');
  } finally {
    session.disconnect();
  }
}

const SETTLE_MS = 1000;
let settling: NodeJS.Timeout | undefined;

/** The collection is debounced: it covers the whole thread, so sessions that go idle together need only one. */
export function collectWhenSettled(): void {
  clearTimeout(settling);
  settling = setTimeout(() => void collectGarbage(), SETTLE_MS).unref();
}
