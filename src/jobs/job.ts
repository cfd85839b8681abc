import type { Progress, Runner } from '../core/parallel';
import type { Session } from '../runtime/session';

/** What a step of a job needs. */
export interface StepContext {
  session: Session;
  runner: Runner;
}

export interface JobContext<Result = unknown> extends StepContext {
  /** Sends a partial result while the job is still running. */
  partial: (result: Result) => void;
}

/** Inputs and results are plain JSON: no typed arrays, NaN or Infinity, and never a whole table or forest. */
export type Job<Input, Result> = (input: Input, context: JobContext<Result>) => Promise<Result>;

export interface JobListeners<Result> {
  onProgress?: (progress: Progress) => void;
  onPartial?: (result: Result) => void;
}
