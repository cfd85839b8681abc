import { Cancelled } from '../../src/core/errors';
import type { Progress } from '../../src/core/parallel';
import type { JobListeners } from '../../src/jobs/job';

export interface JobSnapshot<Result> {
  /** The newest result or partial result; null before the first. */
  result: Result | null;
  /** The result answers an earlier input or an earlier version of the file. */
  stale: boolean;
  /** One sentence for the user. */
  error: string | null;
  progress: Progress | null;
  pending: boolean;
  cancelled: boolean;
}

interface Question<Result> {
  /** Identifies the question. */
  key: string;
  /** The same for all questions that one fitted model can answer. */
  fitKey: string;
  ask(options: JobListeners<Result> & { signal: AbortSignal }): Promise<Result>;
}

/** Follows a changing question with at most one request in flight. */
export class JobFollower<Result> {
  private wanted: Question<Result> | null = null;
  private running: { fitKey: string; controller: AbortController; progress: Progress | null } | null = null;
  private answer: { key: string; result: Result } | null = null;
  private ending: { key: string; error: string | null; cancelled: boolean } | null = null;

  constructor(private readonly onChange: () => void) {}

  /** The key is a parameter so that a render before `follow` already sees the old result as stale. */
  status(key: string | null): JobSnapshot<Result> {
    const ending = this.ending?.key === key ? this.ending : null;
    const pending = key !== null && !ending;
    return {
      result: this.answer?.result ?? null,
      stale: this.answer !== null && this.answer.key !== key,
      error: ending?.error ?? null,
      progress: pending ? (this.running?.progress ?? null) : null,
      pending,
      cancelled: ending?.cancelled ?? false,
    };
  }

  follow(question: Question<Result> | null): void {
    this.wanted = question;
    // A running request is left to finish if the new question needs the same fit.
    if (this.running?.fitKey !== question?.fitKey) this.abort();
    if (question && !this.running && this.ending?.key !== question.key) void this.start(question);
  }

  readonly cancel = (): void => {
    if (!this.running || !this.wanted) return;
    this.abort();
    this.ending = { key: this.wanted.key, error: null, cancelled: true };
    this.onChange();
  };

  readonly retry = (): void => {
    this.ending = null;
    this.follow(this.wanted);
    this.onChange();
  };

  private abort() {
    this.running?.controller.abort();
    this.running = null;
  }

  private async start(question: Question<Result>) {
    const { key, fitKey } = question;
    const controller = new AbortController();
    const { signal } = controller;
    const running: NonNullable<typeof this.running> = { fitKey, controller, progress: null };
    const update = (apply: () => void) => {
      if (signal.aborted) return;
      apply();
      this.onChange();
    };
    const end = (error: string | null, cancelled: boolean) => {
      this.ending = { key, error, cancelled };
      this.running = null;
      this.follow(this.wanted);
    };

    this.running = running;
    this.ending = null;
    try {
      const result = await question.ask({
        signal,
        onProgress: (progress) => update(() => (running.progress = progress)),
        onPartial: (result) => update(() => (this.answer = { key, result })),
      });
      update(() => {
        this.answer = { key, result };
        end(null, false);
      });
    } catch (error) {
      update(() => (error instanceof Cancelled ? end(null, true) : end((error as Error).message, false)));
    }
  }
}
