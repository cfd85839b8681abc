import { type CancelFlag, newCancelFlag } from '../core/parallel';
import { Session } from '../runtime/session';
import type { Job, JobListeners } from './job';
import { type JobInput, type JobName, type JobResult, jobs } from './job-table';

/** A session that runs jobs by name, which is how the front ends use it. */
export class JobSession extends Session {
  job<Name extends JobName>(
    name: Name,
    input: JobInput<Name>,
    { onProgress, onPartial }: JobListeners<JobResult<Name>> = {},
    cancelled: CancelFlag = newCancelFlag(),
  ): Promise<JobResult<Name>> {
    const job = jobs[name] as Job<JobInput<Name>, JobResult<Name>>;
    return job(input, {
      session: this,
      runner: this.runner(cancelled, onProgress),
      partial: (result) => onPartial?.(result),
    });
  }
}
