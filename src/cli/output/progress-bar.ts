import type { Progress } from '../../core/parallel';
import { harmless } from './terminal';

const BAR_WIDTH = 24;
/** This is also the delay before the first drawing, so that quick work shows no flicker. */
const REDRAW_MS = 100;
const CLEAR_LINE = '\r\x1b[K';

/** Shows the progress of `work` on a terminal, and leaves no trace of it. */
export async function withProgressBar<Result>(
  work: (onProgress?: (progress: Progress) => void) => Promise<Result>,
): Promise<Result> {
  const { stderr } = process;
  if (!stderr.isTTY) return work();
  let drawnAt = performance.now();
  try {
    return await work(({ label, share }) => {
      if (performance.now() - drawnAt < REDRAW_MS) return;
      drawnAt = performance.now();
      const bar = '█'.repeat(Math.round(share * BAR_WIDTH)).padEnd(BAR_WIDTH, '░');
      const line = `${bar} ${String(Math.floor(100 * share)).padStart(3)}%  ${harmless(label)}`;
      // A line that wraps could not be cleared.
      stderr.write(CLEAR_LINE + line.slice(0, stderr.columns - 1));
    });
  } finally {
    stderr.write(CLEAR_LINE);
  }
}
