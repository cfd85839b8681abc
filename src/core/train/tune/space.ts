import type { Experiment } from '../../experiment';
import { LEARNERS } from '../../learn/learners';
import { resolveSettings, rootSize } from '../../learn/settings';
import { classImpurity, rowLoss } from '../../model/impurity';
import { countClasses } from '../../prepare/count-classes';
import { balancedWeights } from '../../prepare/features/training-set';
import type { Problem } from '../../prepare/problem';
import { meanOf } from '../../prepare/weights';
import { evenSteps, ratioSteps, roundValue } from './grid';
import { type Axis, sortedTunedValues, isGiven, type Tuned, type TunedName, type TunedValue } from './settings';

/** How many values to try. Unless a setting is nested, each value costs a fit in every fold, so it gets fewer. */
const LEVELS = { nested: 8, fitted: 5 };

/** The settings that are searched unless they are given. */
export const searchedNames = ({ model }: Experiment, { target }: Problem): TunedName[] =>
  LEARNERS[model].tuning.searched(target.task);

/** The limits that the experiment's schema sets, whatever the data. */
const MOST: Partial<Record<TunedName, number>> = { trees: 100_000, learningRate: 1, maxLeaves: 1024 };

/** The largest value that the data allows. */
export function mostOf(name: TunedName, experiment: Experiment, { train }: Problem): number {
  if (name === 'maxFeatures') return train.columns.length;
  if (name === 'minLeaf') return Math.floor(rootSize(experiment, train) / 2);
  if (name === 'minSplit') return rootSize(experiment, train);
  return MOST[name] ?? Infinity;
}

function rootImpurity(experiment: Experiment, problem: Problem): number {
  const { y, weights } = problem.train;
  const classCount = problem.target.classes.length;
  if (classCount === 0) {
    const mean = meanOf(problem.train);
    const criterion = problem.target.loss ?? 'squared-error';
    return meanOf({ ...problem.train, y: y.map((value) => rowLoss(criterion, value, mean)) });
  }
  const balance = experiment.classWeight === 'balanced' ? balancedWeights(y, classCount, weights) : null;
  const counts = Array.from(countClasses(y, classCount, weights), (count, label) => count * (balance?.[label] ?? 1));
  return classImpurity(resolveSettings(experiment, problem).criterion, counts);
}

function valuesOf(name: TunedName, experiment: Experiment, problem: Problem, leastLevels: number): TunedValue[] {
  const rows = problem.train.rows.length;
  const columns = problem.train.columns.length;
  const [nested, fitted] = [LEVELS.nested, LEVELS.fitted].map((levels) => Math.max(levels, leastLevels));
  const copies = rootSize(experiment, problem.train) / rows;
  const balancedDepth = Math.log2(rows);
  switch (name) {
    case 'maxFeatures':
      return ratioSteps(Math.sqrt(columns) / 2, Math.min(columns, Math.max(30, columns / 3)), fitted);
    case 'minSplit':
      return ratioSteps(2, copies * Math.max(3, Math.min(40, rows / 8)), nested);
    case 'minLeaf':
      return ratioSteps(1, copies * Math.max(2, Math.min(30, rows / 25)), fitted);
    case 'maxDepth': {
      const shallowest = LEARNERS[experiment.model].tuning.shallowest(balancedDepth);
      return [...ratioSteps(shallowest, 1.6 * balancedDepth, nested - 1), 'none'];
    }
    case 'trees':
      return rows <= 10_000
        ? evenSteps(100, 500, Math.max(5, leastLevels))
        : evenSteps(50, 150, Math.max(3, leastLevels));
    case 'learningRate':
      return [0.03, 0.1];
    case 'maxLeaves':
      return ratioSteps(3, Math.max(8, Math.min(128, rows / 40)), fitted);
    case 'criterion':
      return ['gini', 'entropy'];
    case 'ccpAlpha': {
      // One row's share of the root's impurity is about what a split that isolates a row gains.
      const impurity = rootImpurity(experiment, problem);
      return [0, ...ratioSteps((0.05 * impurity) / rows, Math.min(0.1, 15 / rows) * impurity, nested - 1)];
    }
  }
}

/** Ranges that suit the data's size, for the settings that the user left unset, with room for `candidates` points. */
export function searchSpace(experiment: Experiment, problem: Problem, candidates: number): Axis[] {
  const names = searchedNames(experiment, problem).filter((name) => !isGiven(experiment, name));
  const leastLevels = Math.ceil(candidates ** (1 / names.length));
  return names.map((name) => ({
    name,
    values: sortedTunedValues(
      valuesOf(name, experiment, problem, leastLevels).map((value) =>
        typeof value === 'number' ? Math.min(mostOf(name, experiment, problem), roundValue(name, value)) : value,
      ),
    ),
  }));
}

/** Fixed values for the automatic settings that are not searched. Left unset, a refit would choose them again. */
export function heldSettings(experiment: Experiment, problem: Problem, tuned: TunedName[]): Tuned {
  const plain = resolveSettings(experiment, problem);
  const { automatic } = LEARNERS[experiment.model].tuning;
  const held = automatic.filter((name) => !tuned.includes(name) && !isGiven(experiment, name));
  return Object.fromEntries(held.map((name) => [name, plain[name] ?? 'none']));
}
