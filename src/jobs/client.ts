import type { JobListeners } from './job';
import type { JobInput, JobName, JobResult } from './job-table';
import type { Source } from './source';

/** The extension's handle on one file's session, which lives on a worker thread. Loads none of the engine. */
export declare class SessionClient {
  /** `workerScript` is the path of dist/worker.cjs. */
  constructor(workerScript: string, source: Source);
  /** Later jobs see the new content. */
  setSource(source: Source): void;
  /** Always settles: with InputError, with Cancelled (at once, on abort or dispose), or with an Error of ours. */
  run<Name extends JobName>(
    name: Name,
    input: JobInput<Name>,
    options?: JobListeners<JobResult<Name>> & { signal?: AbortSignal },
  ): Promise<JobResult<Name>>;
  dispose(): void;
}
