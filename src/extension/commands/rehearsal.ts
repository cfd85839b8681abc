import type { ExperimentInput } from '../../core/experiment';
import type { JobResult } from '../../jobs/job-table';
import type { FileSession } from '../session/file-session';

/** The audit of a larger table cannot be interrupted soon enough, and its training warms the engine by itself. */
const MOST_CELLS = 2e6;

/**
 * Grows a tree for the suggested target while the user is still choosing. Whatever they pick, the threads are then up
 * and the engine is compiled; if they pick that one, the tree is ready.
 */
export async function rehearse(
  session: Pick<FileSession, 'run'>,
  { rows, columns, suggestedTarget: target }: JobResult<'inspect'>,
  settings: Partial<ExperimentInput>,
  signal: AbortSignal,
): Promise<void> {
  if (target === null || rows * columns.length > MOST_CELLS) return;
  const experiment = { ...settings, model: 'tree', target } as const;
  try {
    await session.run('train', { experiment }, { signal });
    await session.run('overview', { experiment }, { signal });
  } catch {
    // Nobody asked for this tree. If they do, its failure comes again and is shown.
  }
}
