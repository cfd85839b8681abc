import type { Predictions } from '../../core/model/ensemble';
import type { Notice } from '../../core/notice';
import { SCORED_AS, type ScoredAs } from '../../core/predict/added-cells';
import { type FileScore, fileScores } from '../../core/predict/file-scores';
import { fileWeights } from '../../core/predict/file-weights';
import { readTruth } from '../../core/predict/unknown-cells';
import { listOf, plural, quoted } from '../../core/words';
import type { SavedModel } from '../saved/model-file';
import type { ModelReading } from './read-for-model';

export interface PredictionReport {
  task: 'classification' | 'regression';
  /** Rows that got a prediction. */
  rows: number;
  /** The names of the columns that were added. */
  columns: string[];
  unseenCategories: number;
  unreadableCells: number;
  /** Where the file holds rows of the model's own data, how many rows were scored in each way; else null. */
  scoredAs: Partial<Record<ScoredAs, number>> | null;
  /** Empty if the file lacks the target column. */
  scores: FileScore[];
  /** Always empty. The key is kept for scripts that read it. */
  doubtedFormats: never[];
  notices: Notice[];
}

const remark = (code: string, severity: Notice['severity'], message: string): Notice => ({
  code,
  severity,
  column: null,
  message,
});

function ownDataNotices(marked: [ScoredAs, number][], column: string): Notice[] {
  const kinds = listOf(marked.map(([kind, count]) => plural(count, `${kind} row`)));
  const fitted = marked.find(([kind]) => kind === 'fitted')?.[1] ?? 0;
  const flattered =
    `${plural(fitted, 'training row')} could not be held out, so "fitted" predictions stand in; ` +
    'they are too good, and left out of the scores.';
  return [
    remark('own-data', 'info', `The file holds rows of the model's own data; ${quoted(column)} marks ${kinds}.`),
    ...(fitted > 0 ? [remark('fitted-rows', 'warning', flattered)] : []),
  ];
}

interface Predicted {
  predictions: Predictions;
  marks: Uint8Array | null;
  /** The names of the added columns. */
  names: string[];
  notices: Notice[];
}

export function predictionReport(saved: SavedModel, reading: ModelReading, predicted: Predicted): PredictionReport {
  const { model } = saved;
  const { table, target } = reading;
  const { predictions, marks, names } = predicted;
  const counts = SCORED_AS.map(() => 0);
  for (const mark of marks ?? []) counts[mark]++;
  const marked = SCORED_AS.map((kind, mark): [ScoredAs, number] => [kind, counts[mark]]).filter(([, n]) => n);
  const cellsWith = (code: string) =>
    reading.notices.reduce((sum, notice) => sum + (notice.code === code ? (notice.count ?? 0) : 0), 0);
  const renamed = `Their usual names are taken, so the new columns are ${listOf(names.map(quoted), 'and', 3)}.`;
  const truth = target && readTruth({ ...saved, target: model.target }, target, table);
  const { scorable, weights, notices: ofWeights } = fileWeights(table, saved.experiment, truth?.y);
  return {
    task: model.target.task,
    rows: table.rowCount,
    columns: names,
    unseenCategories: cellsWith('unseen-categories'),
    unreadableCells: cellsWith('unreadable-cells'),
    scoredAs: marks && Object.fromEntries(marked),
    scores:
      truth && scorable
        ? fileScores(model, { y: truth.y, weights, predictions, marks, exposure: reading.exposure })
        : [],
    doubtedFormats: [],
    notices: [
      ...reading.notices,
      ...predicted.notices,
      ...reading.targetNotices,
      ...(truth?.notices ?? []),
      ...ofWeights,
      ...(names[0] === 'prediction' ? [] : [remark('renamed-predictions', 'info', renamed)]),
      ...(marks ? ownDataNotices(marked, names[names.length - 1]) : []),
    ],
  };
}
