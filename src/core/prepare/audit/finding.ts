import type { LeftOutReason } from '../problem';

/** A reason not to learn from a column. */
export interface Finding {
  reason: LeftOutReason;
  /** Completes a sentence that starts with the column's name. */
  says: string;
  /** A value or level code whose text ends that sentence. It is formatted only if the finding is shown. */
  cell?: number;
  /** For an identifier: whether any of its values occurs twice. */
  hasRepeats?: boolean;
}
