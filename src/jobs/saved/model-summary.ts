import type { Importance } from '../../core/explain/importance/permutation';
import * as z from 'zod';
import type { Identity } from '../../core/compare/scorecard';
import { metricsFor } from '../../core/evaluate/metrics';
import { griddedPoints, residualSpread } from '../../core/evaluate/residuals';
import { leadingScores } from '../../core/evaluate/score-words';
import { hasLeak, judge, SUSPECT, type Verdict } from '../../core/evaluate/verdict';
import type { Experiment } from '../../core/experiment';
import type { SqlForestScores } from '../../core/export/sql/sql-forest';
import { shorten } from '../../core/model-file/shorten';
import { withoutCells } from '../../core/notice';
import { summarizeSplit } from '../../core/prepare/split/split-rule';
import type { TrainResult } from '../train/train';
import type { ReportData } from './report-data';

/** What the panel and the report show of a model without its data. Nothing that predicts depends on it. */
export interface Summary {
  result: TrainResult;
  /** Null where the model's rows allow no report. */
  report: ReportData | null;
  identity?: Identity;
  /** Set where the forest is too large for SQL. */
  sqlForest?: SqlForestScores;
}

/** Raise this when `TrainResult` or `ReportData` changes incompatibly, and convert older summaries in `readSummary`. */
const SUMMARY_VERSION = 2;

const part = z.looseObject({});
const texts = z.array(z.string());
const outlineOf = <Shape>(outline: z.ZodType) => z.custom<Shape>((value) => outline.safeParse(value).success);

const summarySchema = z.object({
  version: z.literal([1, SUMMARY_VERSION]),
  result: outlineOf<TrainResult>(
    z.object({
      task: z.enum(['classification', 'regression']),
      target: z.string(),
      classes: texts,
      features: texts,
      rows: z.object({ read: z.int(), train: z.int(), test: z.int() }),
      model: part,
      settings: part,
      metrics: z.object({ train: part, baseline: part }),
      notices: z.array(part),
    }),
  ),
  report: outlineOf<ReportData>(
    z.object({ experiment: part, scores: part, evaluation: part, tree: z.object({ top: part }) }),
  )
    .nullable()
    .catch(null),
  identity: z.object({ data: z.string(), rows: z.string() }).optional().catch(undefined),
  sqlForest: z
    .object({
      trees: z.int(),
      metric: z.enum([...metricsFor('classification'), ...metricsFor('regression', 'poisson')]),
      rows: z.enum(['test', 'outOfBag']),
      part: z.number().nullable(),
      whole: z.number().nullable(),
    })
    .optional()
    .catch(undefined),
});

const DIGITS = 5;

const shortImportance = ({ name, mean, error, parts }: Importance): Importance => ({
  name,
  mean: shorten(mean, DIGITS),
  error: shorten(error, DIGITS),
  ...(parts && { parts: parts.map(shortImportance) }),
});

/** Strips individual rows and cell values from a report, and digits that no chart or table shows. */
function shortReport(report: ReportData): ReportData {
  const { evaluation, importance } = report;
  const short = { ...report, notices: report.notices.map(withoutCells) };
  if (importance) short.importance = { ...importance, columns: importance.columns.map(shortImportance) };
  if (evaluation.task === 'regression') {
    const spread = residualSpread(evaluation.points)?.map((residual) => shorten(residual, DIGITS));
    short.evaluation = { ...evaluation, spread, points: griddedPoints(evaluation.points) };
  }
  return short;
}

export const storedSummary = ({ result, report, ...rest }: Summary) => ({
  version: SUMMARY_VERSION,
  ...rest,
  result: { ...result, notices: result.notices.map(withoutCells) },
  report: report && shortReport(report),
});

/** Earlier releases stored a verdict that ignored test rows and leaks, so only its warnings are kept. */
function earlierVerdict({ result, report }: Summary): Verdict | null {
  if (hasLeak(result.notices)) return SUSPECT;
  const lead = leadingScores(result);
  if (lead.rowSet === 'train') return null;
  const verdict = judge({
    kind: result.model.kind,
    train: result.metrics.train,
    lead,
    isTilted: report?.experiment.threshold !== undefined || result.settings.classWeight === 'balanced',
    automatic: { depth: result.model.depth, isShallower: false, saves: 0 },
  });
  const stored = z.object({ kind: z.enum(['underfitted', 'overfitted']), reason: z.string() });
  const { data } = stored.safeParse(report?.evaluation.verdict);
  return data && verdict.code === 'fine' ? { code: data.kind, message: data.reason } : verdict;
}

function withVerdict(summary: Summary): Summary {
  const { result, report } = summary;
  if (Object.hasOwn(result, 'verdict')) return summary;
  const verdict = earlierVerdict(summary);
  return {
    ...summary,
    result: { ...result, verdict },
    report: report && { ...report, verdict, evaluation: { ...report.evaluation, verdict } },
  };
}

/** Version 1 stored a regression's importance in squared units. The baseline's MSE stands in for the variance. */
function shareOutImportance({ result: { metrics }, report }: Summary): void {
  const variance = ('mse' in metrics.baseline && metrics.baseline.mse) || 1;
  for (const column of report?.importance?.columns ?? []) {
    column.mean /= variance;
    column.error /= variance;
  }
}

export function readSummary(json: unknown, { splitBy, splitColumn }: Experiment): Summary | null {
  const { data } = summarySchema.safeParse(json);
  if (!data) return null;
  const { version, ...summary } = data;
  // Earlier summaries do not say how the rows were split, which was then always as the experiment asked.
  const column = splitColumn === undefined ? null : { name: splitColumn };
  summary.result.split ??= summarizeSplit({ by: splitBy === 'auto' ? 'random' : splitBy, column });
  if (version === 1) shareOutImportance(summary);
  return withVerdict(summary);
}
