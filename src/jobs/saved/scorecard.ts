import { readFileSync } from 'node:fs';
import type { Identity, Scorecard } from '../../core/compare/scorecard';
import type { ClassEvaluation, RegressionEvaluation } from '../../core/evaluate/evaluation';
import { residualSpread } from '../../core/evaluate/residuals';
import { headlineMetric, leadingScores, mostHonest } from '../../core/evaluate/score-words';
import type { Experiment, ExperimentInput } from '../../core/experiment';
import { evaluationOn } from '../train/evaluate';
import { identityOf } from '../train/identity';
import type { Job } from '../job';
import { decodeHeader } from './model-file';
import { fromDisk } from '../../runtime/files/source-text';
import { train, type TrainResult } from '../train/train';

type Evaluation = ClassEvaluation | RegressionEvaluation;

/** The editor stores a card for every run, so cards are kept small. */
const MOST_CURVES = 12;
const rounded = (share: number) => Number(share.toFixed(4));

function curvesOf({ curves, classes, classRows }: ClassEvaluation): Scorecard['curves'] {
  return curves
    .toSorted((a, b) => classRows[b.classIndex] - classRows[a.classIndex])
    .slice(0, MOST_CURVES)
    .map(({ classIndex, auc, points }) => ({
      label: classes[classIndex],
      auc,
      points: points.map(([falseRate, trueRate]) => [rounded(falseRate), rounded(trueRate)]),
    }));
}

function cardOf(experiment: Experiment, result: TrainResult, identity: Identity | null, evaluation?: Evaluation) {
  const { task, target, classes, positive, features, settings, model, repetition } = result;
  const leading = leadingScores(result);
  return {
    ...{ experiment, task, target, classes, positive, features, settings, identity },
    size: { depth: model.depth, leaves: model.leaves },
    ...leading,
    interval: repetition?.leads ? repetition.intervals[headlineMetric(leading.metrics)] : null,
    verdict: result.verdict?.code,
    curves: evaluation?.task === 'classification' ? curvesOf(evaluation) : [],
    spread: evaluation?.task === 'regression' ? (evaluation.spread ?? residualSpread(evaluation.points)) : null,
  } satisfies Scorecard;
}

export const scorecard: Job<{ experiment: ExperimentInput }, Scorecard> = async ({ experiment }, context) => {
  const sourceVersion = context.session.source.version;
  const run = await context.session.run(experiment, context.runner);
  const result = await train({ experiment }, { ...context, partial: () => {} });
  const evaluation = await evaluationOn(run, mostHonest(result.metrics), context.runner);
  return { ...cardOf(run.experiment, result, await identityOf(experiment, context), evaluation), sourceVersion };
};

export interface SavedCard {
  dataName: string;
  /** Null where the file has no summary that this release can show. */
  card: Scorecard | null;
}

/** The scorecard of a .coppice file, given its path or bytes. It unpacks no trees and ignores the session's source. */
export const savedScorecard: Job<{ name: string; file: string | Uint8Array }, SavedCard> = async ({ name, file }) => {
  const bytes = typeof file === 'string' ? fromDisk(file, () => readFileSync(file)) : file;
  const { data, experiment: stored, summary } = decodeHeader(bytes, name);
  // The file stores the resolved split. Restoring 'auto' keeps it from showing as a difference from its own run.
  const { splitColumn, ...unsplit } = stored;
  const experiment: Experiment = summary?.result.split.isAutomatic ? { ...unsplit, splitBy: 'auto' } : stored;
  return {
    dataName: data.name,
    card: summary && cardOf(experiment, summary.result, summary.identity ?? null, summary.report?.evaluation),
  };
};
