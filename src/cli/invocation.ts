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
  /** The settings that have no effect, whether or not the user gave them. */
  ignored?: Ignored[];
  /** The settings that the notices' fixes are applied to. */
  settings: Partial<Experiment>;
  /** What --save-experiment writes, if that differs from the settings given, as after tuning. */
  found?: Experiment;
  readable: () => Line[] | Promise<Line[]>;
}
