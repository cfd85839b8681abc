import type { Notice } from '../core/notice';
import { SCORED_AS, type ScoredAs } from '../core/predict/added-cells';
import {
  addCounts,
  type CellCounts,
  doubtedFormats,
  type Format,
  formatNotices,
  holdsLabels,
  noCounts,
  oddCellNotices,
} from '../core/predict/cell-counts';
import { type FileScore, fileScores, type Judged } from '../core/predict/file-scores';
import type { OddRows } from '../core/table/data-rows';
import { listOf, plural, quoted } from '../core/words';
import type { PredictedSpan, PredictPlan } from './predict-chunks';
import { readingNotices } from './read-for-model';

export interface PredictionReport {
  task: 'classification' | 'regression';
  /** Rows that got a prediction. */
  rows: number;
  /** The names of the columns that were added. */
  columns: string[];
  unseenCategories: number;
  unreadableCells: number;
  /** On the model's own data file, how many rows were scored in each way; else null. */
  scoredAs: Partial<Record<ScoredAs, number>> | null;
  /** Empty without the target. */
  scores: FileScore[];
  /** Formats that some columns seem to have, though their ambiguous cells were read otherwise. */
  doubtedFormats: Format[];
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
    remark('own-data', 'info', `This is the model's own data; ${quoted(column)} marks ${kinds}.`),
    ...(fitted > 0 ? [remark('fitted-rows', 'warning', flattered)] : []),
  ];
}

/** What the chunks of a file add up to. */
export class PredictionTally {
  private readonly marked = SCORED_AS.map(() => 0);
  private readonly counts: CellCounts[];
  private readonly odd: OddRows[] = [];
  private readonly judged: Judged[] = [];

  constructor(
    private readonly plan: PredictPlan,
    private readonly names: string[],
  ) {
    this.counts = Array.from({ length: plan.inputs.length + 1 }, noCounts);
  }

  /** Chunks come in the order of the file. */
  add({ marked, counts, odd, judged }: PredictedSpan): void {
    marked.forEach((count, mark) => (this.marked[mark] += count));
    counts.forEach((count, index) => addCounts(this.counts[index], count));
    this.odd.push(odd);
    if (judged) this.judged.push(judged);
  }

  /** Refuses a file in which too many rows have too many cells. */
  report(): PredictionReport {
    const { model, inputs, truth, own } = this.plan;
    const { counts, names } = this;
    const rows = this.marked.reduce((sum, count) => sum + count);
    const marked = SCORED_AS.map((kind, mark): [ScoredAs, number] => [kind, this.marked[mark]]).filter(([, n]) => n);
    const oddCells = (areLabels: boolean) =>
      inputs.reduce((sum, { column }, index) => sum + (holdsLabels(column) === areLabels ? counts[index].odd : 0), 0);
    const renamed = `Their usual names are taken, so the new columns are ${listOf(names.map(quoted), 'and', 3)}.`;
    const ofTarget = counts[inputs.length];
    const notices = [
      ...readingNotices(this.plan, rows, this.odd, counts),
      ...(truth ? [...oddCellNotices(truth.column, ofTarget, true), ...formatNotices(truth.column, ofTarget)] : []),
      ...(names[0] === 'prediction' ? [] : [remark('renamed-predictions', 'info', renamed)]),
      ...(own ? ownDataNotices(marked, names[names.length - 1]) : []),
    ];
    return {
      task: model.target.task,
      rows,
      columns: names,
      unseenCategories: oddCells(true),
      unreadableCells: oddCells(false),
      scoredAs: own && Object.fromEntries(marked),
      scores: fileScores(model, this.judged),
      doubtedFormats: [...new Set(counts.flatMap(doubtedFormats))],
      notices,
    };
  }
}
