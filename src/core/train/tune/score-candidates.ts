import { metricInfo, type MetricName } from '../../evaluate/metrics';
import type { Experiment } from '../../experiment';
import { resolveSettings } from '../../learn/settings';
import type { ModelSettings } from '../../model/model';
import type { Runner } from '../../parallel';
import type { Problem } from '../../prepare/problem';
import type { Folds } from '../../prepare/split/folds';
import { type FoldScores, foldSetup, foldTask, meanWithError, type Plan } from '../cross-validation';
import { lossFor } from '../depth-choice';
import type { Candidate } from './choice';
import { measureLeaves } from './measure-leaves';
import { planFits } from './plans';
import { FIRST_ROUND, isClearLoser, leaderOf, nextRound, projectedMean } from './race';
import type { Tuned } from './settings';

/** Smaller searches are not raced. The unit is rows × columns tried × trees × folds: about 2 s on two cores. */
const LEAST_RACED_WORK = 1e8;
/** With fewer rows in a fold, scores are too noisy for a few folds to stand for the rest. */
const LEAST_RACED_FOLD = 100;

function isWorthRacing(plans: Plan[], rows: number, { count, chained }: Folds): boolean {
  const columnsTried = plans.reduce((sum, { settings }) => sum + settings.trees * settings.maxFeatures, 0);
  // Folds by time are never raced: the early ones have few training rows, and so favour different settings.
  return !chained && rows >= LEAST_RACED_FOLD * count && rows * columnsTried * count >= LEAST_RACED_WORK;
}

interface Scoring {
  experiment: Experiment;
  problem: Problem;
  points: Tuned[];
  metric: MetricName;
  /** Scores even clear losers on every fold. */
  allFolds?: boolean;
  /** Called after each fit and again at the end of each round, with a function that gives the candidates so far. */
  onFold?: (candidates: () => Candidate[], isRoundEnd: boolean) => void;
}

/** A candidate during the search. */
interface Entrant {
  point: Tuned;
  model: ModelSettings;
  leaves: number;
  /** By fold, its score and its loss. Threads fill these in any order. */
  byFold: (FoldScores[number] | undefined)[];
  dropped: boolean;
}

/** The score (0) or the loss (1) on each fold, up to the first that is not done. */
function scoresOf({ byFold }: Entrant, which: 0 | 1): (number | null)[] {
  const gap = byFold.findIndex((scores) => scores === undefined);
  return byFold.slice(0, gap < 0 ? undefined : gap).map((scores) => scores?.[which] ?? null);
}

/** Plans the fits that bring these entrants up to `goal` folds. `record` hands a fit's scores to its entrants. */
function planRound(entrants: Entrant[], goal: number) {
  const { plans, places } = planFits(entrants.map(({ model }) => model));
  const fits = plans.flatMap((_, plan) => {
    const staged = entrants.filter((_, index) => places[index].plan === plan);
    const from = Math.min(...staged.map(({ byFold }) => byFold.length));
    return Array.from({ length: goal - from }, (_, index) => ({ plan, fold: from + index }));
  });
  const record = (scores: FoldScores, item: number) =>
    places.forEach(({ plan, stage }, index) => {
      if (plan === fits[item].plan) entrants[index].byFold[fits[item].fold] = scores[stage];
    });
  return { plans, fits, record };
}

/** Cross-validates each point on the training rows, all on the same folds. A long search is a race: see `race.ts`. */
export async function scoreCandidates(
  { experiment, problem, points, metric, allFolds, onFold }: Scoring,
  runner: Runner,
): Promise<Candidate[]> {
  const models = points.map((point) => resolveSettings({ ...experiment, ...point }, problem));
  const whole = planFits(models);
  const leaves = await measureLeaves(experiment, problem, whole.plans, runner);
  const entrants = whole.places.map(({ plan, stage }, index): Entrant => {
    return { point: points[index], model: models[index], leaves: leaves[plan][stage], byFold: [], dropped: false };
  });
  const setup = { ...(await foldSetup(experiment, problem, runner)), metrics: [metric, lossFor(problem.target)] };
  const foldCount = setup.folds.count;
  const isRace = !allFolds && isWorthRacing(whole.plans, problem.train.rows.length, setup.folds);

  const turned = (score: number | null) => (score !== null && metricInfo[metric].higherIsBetter ? -score : score);
  const shortfalls = (entrant: Entrant) => scoresOf(entrant, 0).map(turned);
  const candidates = (): Candidate[] => {
    const leader = leaderOf(entrants.map(shortfalls));
    return entrants.map((entrant) => {
      const [scores, losses] = [scoresOf(entrant, 0), scoresOf(entrant, 1)];
      const [{ mean, error }, loss] = [scores, losses].map((all) => meanWithError(all.filter((one) => one !== null)));
      const isBehind = isRace && scores.length < leader.length;
      return {
        settings: entrant.point,
        score: isBehind ? turned(projectedMean(shortfalls(entrant), leader)) : mean,
        error: isBehind ? null : error,
        loss: isBehind ? null : loss.mean,
        leaves: entrant.leaves,
        trees: entrant.model.trees,
        folds: scores.length,
        done: scores.length === foldCount,
        dropped: entrant.dropped,
      };
    });
  };

  let fitsDone = 0;
  let running = entrants;
  for (let goal = Math.min(isRace ? FIRST_ROUND : Infinity, foldCount); running.length > 0;) {
    const { plans, fits, record } = planRound(running, goal);
    // The first round goes fold by fold, for an early ranking. Later ones do the leaders first, in case of a cancel.
    if (isRace && fitsDone === 0) fits.sort((a, b) => a.fold - b.fold);
    const mostFits = fitsDone + fits.length + plans.length * (foldCount - goal);
    const showProgress = () => runner.onProgress?.({ label: 'Cross-validating', share: fitsDone / mostFits });
    showProgress();
    await runner.map(foldTask, { ...setup, plans, fits }, fits.length, {
      onResult(scores, item) {
        record(scores, item);
        fitsDone++;
        showProgress();
        onFold?.(candidates, false);
      },
    });

    // Those dropped earlier are judged again, since more folds may show that the leader's error is wider.
    const leader = leaderOf(entrants.map(shortfalls));
    for (const entrant of entrants) entrant.dropped = isClearLoser(shortfalls(entrant), leader, foldCount);
    onFold?.(candidates, true);
    const standing = (entrant: Entrant) => projectedMean(shortfalls(entrant), leader) ?? Infinity;
    running = entrants
      .filter(({ dropped, byFold }) => !dropped && byFold.length < foldCount)
      .sort((a, b) => standing(a) - standing(b));
    goal = running.length === 1 ? foldCount : Math.min(nextRound(goal), foldCount);
  }
  return candidates();
}
