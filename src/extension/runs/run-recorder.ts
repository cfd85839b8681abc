import { setTimeout as pause } from 'node:timers/promises';
import { Cancelled, InputError } from '../../core/errors';
import type { Experiment } from '../../core/experiment';
import { experimentKey } from '../../core/experiment-file';
import type { KindComparison } from '../../core/report/kind-comparison';
import { log } from '../failures';
import type { FileSession } from '../session/file-session';
import { runHistory } from './run-history';

/** Lets the open tab's own jobs go first, and a dragged slider come to rest. */
const QUIET_MS = 500;

/** Logs only bugs, since the panel itself reports a failed training. */
function logFault(error: unknown) {
  if (!(error instanceof Cancelled || error instanceof InputError)) log.error(error as Error);
}

/** Stands between a panel and its session, and adds each model that the panel trains to the history. */
export class RunRecorder {
  private pending?: AbortController;
  private lastId?: string;
  private lastKey?: string;

  /** `askedAt` is when the user asked for the panel's experiment, or 0 for a restored panel. */
  constructor(
    private readonly session: FileSession,
    private readonly shown: () => Experiment | undefined,
    private askedAt: number,
  ) {}

  readonly run: FileSession['run'] = (name, input, options) => {
    const job = this.session.run(name, input, options);
    const experiment = this.shown();
    // Tabs also train other experiments for comparison, and those are not recorded.
    if (experiment && JSON.stringify(input) === JSON.stringify({ experiment })) {
      if (name === 'train') this.record(experiment, job).catch(logFault);
      if (name === 'findBest') this.recordBest(experiment, job as Promise<KindComparison>).catch(logFault);
    }
    return job;
  };

  private async record(experiment: Experiment, training: Promise<unknown>) {
    // A rename changes the test file's path without the user asking for anything.
    const key = experimentKey({ ...experiment, testFile: undefined });
    if (key !== (this.lastKey ?? key)) this.askedAt = Date.now();
    this.lastKey = key;
    this.pending?.abort();
    const { signal } = (this.pending = new AbortController());
    await training;
    await pause(QUIET_MS);
    const card = await this.session.run('scorecard', { experiment }, { signal });
    this.lastId = runHistory.record(this.session.file, card, this.askedAt, this.lastId);
  }

  /** An experiment that asks for the best model has the winner's scores, whichever kind the panel goes on to show. */
  private async recordBest(experiment: Experiment, comparing: Promise<KindComparison>) {
    const { best } = await comparing;
    if (!best) return;
    await pause(QUIET_MS);
    const card = await this.session.run('scorecard', { experiment: { ...experiment, model: best } });
    runHistory.holdScores(this.session.file, { ...experiment, model: 'best' }, card);
  }
}
