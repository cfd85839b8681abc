import * as z from 'zod';
import { InputError } from '../../core/errors';
import { checkMetric, metricInfo, type MetricName, metricsFor } from '../../core/evaluate/metrics';
import { type ExperimentInput, experimentSchema, wholeNumber } from '../../core/experiment';
import { parseSettings } from '../../core/parse-settings';
import { foldsFor } from '../../core/prepare/split/folds';
import { tuningBasis } from '../../core/train/tune/basis';
import { checkGrid, type GridInput } from '../../core/train/tune/check-grid';
import { type Candidate, choose } from '../../core/train/tune/choice';
import { gridPoints, MOST_CANDIDATES, valuesAround } from '../../core/train/tune/grid';
import { scoreCandidates } from '../../core/train/tune/score-candidates';
import {
  type Axis,
  DEFAULT_CANDIDATES,
  defaultMetric,
  sortedTunedValues,
  isGiven,
  keyOf,
  type Tuned,
  type TunedName,
  untuned,
} from '../../core/train/tune/settings';
import { heldSettings, mostOf, searchedNames, searchSpace } from '../../core/train/tune/space';
import { spreadPoints } from '../../core/train/tune/spread';
import type { Job } from '../job';
import { phraseList, say, setting } from '../../core/wording';

export interface TuneInput {
  experiment: ExperimentInput;
  metric?: string;
  /** How many space-filling candidates are tried, where there is no grid. */
  candidates?: number | string;
  grid?: GridInput;
  /** Drops no candidate early. */
  allFolds?: boolean;
  /** Candidates from an earlier search with the same experiment and metric. They compete without being scored again. */
  earlier?: Candidate[];
}

export interface TuneResult {
  metric: MetricName;
  folds: number;
  /** Every value that was tried, by setting. */
  axes: Axis[];
  /** The fixed values of the automatic settings that were not searched. */
  held: Tuned;
  /** See `tuningBasis`. */
  basis: number;
  candidates: Candidate[];
  best: Candidate | null;
  /** The smallest model within one standard error of the best. */
  simplest: Candidate | null;
  /** A finer grid around the best; null where it would hold nothing new. */
  refinement: Axis[] | null;
}

const PARTIAL_EVERY_MS = 300;

const countSchema = z.object({ candidates: wholeNumber(1, MOST_CANDIDATES).default(DEFAULT_CANDIDATES) });

/** Streams the candidates as their folds come in. Reads no test row. What an earlier tuning set counts as unset. */
export const tune: Job<TuneInput, TuneResult> = async ({ grid, allFolds, earlier = [], ...input }, context) => {
  const { session, runner, partial } = context;
  const experiment = untuned(parseSettings(experimentSchema, input.experiment));
  const count = parseSettings(countSchema, input).candidates;
  const problem = await session.problem(experiment, runner);
  const { task } = problem.target;
  const metric = checkMetric(input.metric ?? defaultMetric(task, problem.target.loss), task, problem.target.loss);
  const space = grid ? checkGrid(grid, experiment) : searchSpace(experiment, problem, count);
  if (space.length === 0) {
    const names = phraseList(
      searchedNames(experiment, problem).map((name) => setting(name)),
      'or',
    );
    throw new InputError(say`No setting is left to tune; leave ${names} unset, or list values in a grid.`);
  }
  const names = space.map(({ name }) => name);
  const held = heldSettings(experiment, problem, names);
  const basis = tuningBasis(experiment, problem, metric);
  const folds = foldsFor(experiment, problem, null).count;

  const result = (scored: Candidate[]): TuneResult => {
    const candidates = [...earlier, ...scored];
    const { best, simplest } = choose(candidates, metric);
    const axes = names.map((name) => ({
      name,
      values: sortedTunedValues(candidates.map(({ settings }) => settings[name])),
    }));
    const around = axes.map((axis) => {
      const value = best?.settings[axis.name];
      return {
        ...axis,
        values: value === undefined ? [] : valuesAround(axis, value, mostOf(axis.name, experiment, problem)),
      };
    });
    const refinement = untried(gridPoints(around), candidates).length > 0 ? around : null;
    return { metric, folds, axes, held, basis, candidates, best, simplest, refinement };
  };

  let shownAt = -Infinity;
  const onFold = (candidates: () => Candidate[], isRoundEnd: boolean) => {
    if (!isRoundEnd && performance.now() - shownAt < PARTIAL_EVERY_MS) return;
    partial(result(candidates()));
    shownAt = performance.now();
  };
  const points = untried(grid ? gridPoints(space) : spreadPoints(space, count, experiment.seed), earlier);
  const final = result(
    await scoreCandidates(
      { experiment: { ...experiment, ...held }, problem, points, metric, allFolds, onFold },
      runner,
    ),
  );
  if (final.best) return final;
  const wayOut = folds > 2 ? 'choose fewer folds or' : 'add training rows or choose';
  throw new InputError(
    `${metricInfo[metric].label} is undefined in each of the ${folds} folds; ${wayOut} another metric.`,
  );
};

function untried(points: Tuned[], candidates: Candidate[]): Tuned[] {
  const tried = new Set(candidates.map(({ settings }) => keyOf(settings)));
  return points.filter((point) => !tried.has(keyOf(point)));
}

export type Bases = Partial<Record<MetricName, number>>;

interface TuneSpace {
  /** What a search would try, and the largest value that it would accept, if there is one. */
  axes: (Axis & { most?: number })[];
  /** The settings that it would also search if the user had not set them. */
  given: TunedName[];
  /** The basis that a search by each metric would have now. */
  bases: Bases;
}

export const tuneSpace: Job<{ experiment: ExperimentInput }, TuneSpace> = async (input, { session, runner }) => {
  const experiment = untuned(parseSettings(experimentSchema, input.experiment));
  const problem = await session.problem(experiment, runner);
  return {
    axes: searchSpace(experiment, problem, DEFAULT_CANDIDATES).map((axis) => {
      const most = mostOf(axis.name, experiment, problem);
      return most === Infinity ? axis : { ...axis, most };
    }),
    given: searchedNames(experiment, problem).filter((name) => isGiven(experiment, name)),
    bases: Object.fromEntries(
      metricsFor(problem.target.task, problem.target.loss).map((metric) => [
        metric,
        tuningBasis(experiment, problem, metric),
      ]),
    ),
  };
};
