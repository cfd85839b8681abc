import { inspect } from './inspect';
import { sweep } from './sweep';
import { train } from './train';

/** Everything that the panel and the command line can ask for. */
export const jobs = {
  inspect,
  sweep,
  train,
};

export type JobName = keyof typeof jobs;
export type JobInput<Name extends JobName> = Parameters<(typeof jobs)[Name]>[0];
export type JobResult<Name extends JobName> = Awaited<ReturnType<(typeof jobs)[Name]>>;
