import { setTimeout as pause } from 'node:timers/promises';
import { Cancelled, InputError } from '../../core/errors';
import type { Experiment } from '../../core/experiment';
import { log } from '../failures';
import type { FileSession } from '../session/file-session';
import { runHistory } from './run-history';

/** Lets the open tab's own jobs go first, and a dragged slider come to rest. */
const QUIET_MS = 500;

/** Stands between a panel and its session, and adds each model that the panel trains to the history. */
export class RunRecorder {
  private pending?: AbortController;
  private lastId?: string;

  constructor(
    private readonly session: FileSession,
    private readonly shown: () => Experiment | undefined,
  ) {}

  readonly run: FileSession['run'] = (name, input, options) => {
    const job = this.session.run(name, input, options);
    const experiment = this.shown();
    // Views train other experiments too, to compare with.
    if (name === 'train' && experiment && JSON.stringify(input) === JSON.stringify({ experiment })) {
      void this.record(experiment, job);
    }
    return job;
  };

  private async record(experiment: Experiment, training: Promise<unknown>) {
    this.pending?.abort();
    const { signal } = (this.pending = new AbortController());
    try {
      await training;
      await pause(QUIET_MS);
      const card = await this.session.run('scorecard', { experiment }, { signal });
      this.lastId = runHistory.record(this.session.file, card, this.lastId);
    } catch (error) {
      // The panel tells the user of a failed training.
      if (!(error instanceof Cancelled || error instanceof InputError)) log.error(error as Error);
    }
  }
}
