import { dataColumns } from './data-columns';
import { dataChoices, dataPoints } from './data-points';
import { dependence } from './dependence';
import { evaluate } from './evaluate';
import { inspect } from './inspect';
import { notices } from './notices';
import { overview } from './overview';
import { reportHtml, reportText } from './report';
import { sweep } from './sweep';
import { threshold } from './threshold';
import { train } from './train';
import { treeView } from './tree-view';
import { tune, tuneSpace } from './tune';

/** Everything that the panel and the command line can ask for. */
export const jobs = {
  dataChoices,
  dataColumns,
  dataPoints,
  dependence,
  evaluate,
  inspect,
  notices,
  overview,
  reportHtml,
  reportText,
  sweep,
  threshold,
  train,
  treeView,
  tune,
  tuneSpace,
};

export type JobName = keyof typeof jobs;
export type JobInput<Name extends JobName> = Parameters<(typeof jobs)[Name]>[0];
export type JobResult<Name extends JobName> = Awaited<ReturnType<(typeof jobs)[Name]>>;
