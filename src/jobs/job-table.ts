import { dataColumns } from './data/data-columns';
import { dataChoices, dataPoints } from './data/data-points';
import { dependence } from './explain/dependence';
import { evaluate } from './train/evaluate';
import { exportModel, offerSql } from './export/export';
import { explainFile } from './predict/explain-file';
import { form, formIntervals, formPrediction, formReasons, formRow } from './predict/form';
import { columnRanking, importance } from './explain/importance';
import { fileColumns } from './data/file-columns';
import { findBest } from './train/find-best';
import { hasDataChanged } from './train/identity';
import { inspect } from './data/inspect';
import { nodeColumn, nodeSplits } from './explain/node';
import { notices } from './data/notices';
import { overview } from './explain/overview';
import { predictFile } from './predict/predict-file';
import { prepareDepths } from './train/prepare-depths';
import { provisional } from './train/provisional';
import { featureChoices, regions, steps } from './explain/regions';
import { reasons } from './explain/reasons';
import { reportHtml, reportText } from './saved/report';
import { rowFacts, rowMarks, rowPage } from './data/rows';
import { shapSummary } from './explain/shap-summary';
import { save, wholeModel } from './saved/save';
import { savedScorecard, scorecard } from './saved/scorecard';
import { savedFacts, savedOverview, savedTree } from './saved/saved-views';
import { sweep } from './train/sweep';
import { threshold } from './train/threshold';
import { train } from './train/train';
import { treeView } from './explain/tree-view';
import { tune, tuneSpace } from './train/tune';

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
  featureChoices,
  fileColumns,
  findBest,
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
  provisional,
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
  wholeModel,
};

export type JobName = keyof typeof jobs;
export type JobInput<Name extends JobName> = Parameters<(typeof jobs)[Name]>[0];
export type JobResult<Name extends JobName> = Awaited<ReturnType<(typeof jobs)[Name]>>;
