import type { AskedExperiment, Experiment } from '../core/experiment';
import type { Notice } from '../core/notice';
import type { KindComparison } from '../core/report/kind-comparison';
import type { JobInput, JobName, JobResult } from '../jobs/job-table';
import type { Ignored } from './ignored-settings';
import type { Line } from './output/terminal';

export interface Invocation {
  fileName: string;
  /** Every flag that was given, unchecked. */
  options: Record<string, unknown>;
  /** The settings of the experiment file that was given in place of the data, if one was. */
  stored: Partial<AskedExperiment>;
  /** Set once `--model best` has been turned into a kind of model. */
  comparison?: KindComparison;
  job: <Name extends JobName>(name: Name, input: JobInput<Name>) => Promise<JobResult<Name>>;
}

export interface Report {
  /** What --json prints. */
  result: object;
  notices: Notice[];
  /** What has no effect, whether or not it was given. */
  ignored?: Ignored[];
  /** What the notices' fixes would change. */
  settings: Partial<Experiment>;
  /** What --save-experiment writes, where that is not what was asked for. */
  found?: Experiment;
  readable: () => Line[] | Promise<Line[]>;
}
