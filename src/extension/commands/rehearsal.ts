import type { ExperimentInput } from '../../core/experiment';
import type { JobResult } from '../../jobs/job-table';
import type { FileSession } from '../session/file-session';

/** A larger table is not rehearsed: its audit is too slow to cancel, and its own training warms up the engine. */
const MOST_CELLS = 2e6;

/**
 * Trains a tree for the suggested target while the user is still choosing. This starts the threads and warms up the JIT
 * whatever they pick, and the tree is ready if they pick that target.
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
    // The user has not asked for this tree. If they do, the error recurs and is shown then.
  }
}
