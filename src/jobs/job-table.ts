import { dataColumns } from './data-columns';
import { dataChoices, dataPoints } from './data-points';
import { dependence } from './dependence';
import { evaluate } from './evaluate';
import { exportModel, offerSql } from './export';
import { explainFile } from './explain-file';
import { form, formIntervals, formPrediction, formReasons, formRow } from './form';
import { columnRanking, importance } from './importance';
import { hasDataChanged } from './identity';
import { inspect } from './inspect';
import { nodeColumn, nodeSplits } from './node';
import { notices } from './notices';
import { overview } from './overview';
import { predictFile } from './predict-file';
import { prepareDepths } from './prepare-depths';
import { regionColumns, regions, steps } from './regions';
import { reasons } from './reasons';
import { reportHtml, reportText } from './report';
import { rowFacts, rowMarks, rowPage } from './rows';
import { shapSummary } from './shap-summary';
import { save } from './save';
import { savedScorecard, scorecard } from './scorecard';
import { savedFacts, savedOverview, savedTree } from './saved-views';
import { sweep } from './sweep';
import { threshold } from './threshold';
import { train } from './train';
import { treeView } from './tree-view';
import { tune, tuneSpace } from './tune';

/** Everything that the panel and the command line can ask for. */
export const jobs = {
  columnRanking,
  dataChoices,
  dataColumns,
  dataPoints,
  dependence,
  evaluate,
  export: exportModel,
  offerSql,
  explainFile,
  form,
  formIntervals,
  formPrediction,
  formReasons,
  formRow,
  importance,
  hasDataChanged,
  inspect,
  nodeColumn,
  nodeSplits,
  notices,
  overview,
  predictFile,
  prepareDepths,
  regionColumns,
  regions,
  reasons,
  reportHtml,
  reportText,
  rowFacts,
  rowMarks,
  rowPage,
  steps,
  shapSummary,
  save,
  savedScorecard,
  scorecard,
  savedFacts,
  savedOverview,
  savedTree,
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
