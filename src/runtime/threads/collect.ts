/**
 * V8 does not count shared buffers towards its next collection, so a thread with a small heap would keep every
 * forest that it ever saw. Each thread must let go of a buffer before it is freed. An inspector session inside the
 * thread opens no port and, unlike `--expose-gc`, changes nothing for the rest of the process.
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

/** A collection covers the whole thread, so sessions that come to rest one after another share one. */
export function collectWhenSettled(): void {
  clearTimeout(settling);
  settling = setTimeout(() => void collectGarbage(), SETTLE_MS).unref();
}
