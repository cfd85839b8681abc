import { createContext } from 'preact';
import { useContext, useLayoutEffect, useReducer, useState } from 'preact/hooks';
import { KINDS, type ModelKind } from '../../src/core/kinds';
import type { JobInput, JobName, JobResult } from '../../src/jobs/job-table';
import { request, useFileVersion } from './host';
import { JobFollower, type JobSnapshot } from './job-follower';

export interface JobState<Result> extends JobSnapshot<Result> {
  cancel: () => void;
  retry: () => void;
}

/** True while a new model is training. Jobs on the old one then stop, to free the CPU. */
export const Superseded = createContext(false);

/** A replacer for JSON that leaves out what the header's slider sets, which needs no refit. */
export function withoutSlider(this: { model?: ModelKind }, key: string, value: unknown): unknown {
  if (key !== 'trees' && key !== 'maxDepth') return value;
  return key === (this.model && KINDS[this.model].hasRounds ? 'trees' : 'maxDepth') ? undefined : value;
}

/**
 * The result of a job, asked for again whenever its input or the file changes. A null input asks for nothing.
 * The previous result stays, marked stale, until the next arrives, unless `keepPrevious` is false.
 */
export function useJob<Name extends JobName>(
  name: Name,
  input: JobInput<Name> | null,
  { keepPrevious = true }: { keepPrevious?: boolean } = {},
): JobState<JobResult<Name>> {
  const version = useFileVersion();
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  const [follower] = useState(() => new JobFollower<JobResult<Name>>(redraw));
  const asked = [name, version, input];
  const superseded = useContext(Superseded);
  const question =
    superseded || !input
      ? null
      : {
          key: JSON.stringify(asked),
          fitKey: JSON.stringify(asked, withoutSlider),
          ask: (options: Parameters<typeof request<Name>>[2]) => request(name, input, options),
        };

  useLayoutEffect(() => follower.follow(question), [question?.key]);
  useLayoutEffect(() => () => follower.follow(null), []);

  const status = follower.status(question?.key ?? null);
  const hidden = status.stale && !keepPrevious ? { result: null, stale: false } : null;
  return { ...status, ...hidden, cancel: follower.cancel, retry: follower.retry };
}
