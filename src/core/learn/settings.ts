import { allowsCopies, areCopies, totalWeight } from '../prepare/weights';
import { criteriaFor, type Criterion } from '../criteria';
import { InputError } from '../errors';
import type { Experiment } from '../experiment';
import { hasSetting } from '../kinds';
import type { Decision, ModelSettings } from '../model/model';
import { formatCount } from '../numbers';
import type { Preparation } from '../prepare/features/fit-feature';
import { balancedWeights } from '../prepare/features/training-set';
import type { Problem, Sample } from '../prepare/problem';
import type { Target } from '../prepare/target/target';
import { listOf, plural, quoted } from '../words';
import { directionsOf, resolveConstraints } from './constraints';
import { LEARNERS } from './learners';
import { either, joined, say, setting } from '../wording';

/** The experiment's settings with plain defaults for those that it leaves unset, and no limit on an automatic depth. */
export function resolveSettings(experiment: Experiment, problem: Problem): ModelSettings {
  const { ccpAlpha, maxFeatures, trees, bootstrap, ...own } = LEARNERS[experiment.model].defaults(experiment, problem);
  const { target, train } = problem;
  const settings: ModelSettings = {
    kind: experiment.model,
    criterion: criterionFor(experiment, target),
    splitter: experiment.splitter ?? 'best',
    maxDepth: typeof experiment.maxDepth === 'number' ? experiment.maxDepth : null,
    minSplit: experiment.minSplit ?? 2,
    minLeaf: experiment.minLeaf ?? defaultLeaf(train),
    ccpAlpha,
    maxFeatures,
    trees,
    bootstrap,
    classWeight: experiment.classWeight,
    seed: experiment.seed,
    ...own,
    ...resolveConstraints(experiment, problem),
  };
  checkSettings(settings, target, train.columns.length, rootSize(experiment, train));
  return settings;
}

/** A leaf's rate is mostly noise if it rests on fewer events. */
const LEAF_EVENTS = 5;

/** The default `minLeaf` is 1. With an exposure it is enough rows to expect a few events, up to a tenth of all. */
function defaultLeaf({ y, exposure }: Sample): number {
  if (!exposure) return 1;
  // The target may be an amount on any scale, so a row counts as one event at most.
  const events = y.reduce((sum, rate) => sum + +(rate > 0), 0);
  return Math.max(1, Math.floor(y.length * Math.min(LEAF_EVENTS / events, 1 / 10)));
}

/** The training set's size in the unit of `minSplit` and `minLeaf`: rows, or total weight if weights are counts. */
export const rootSize = ({ model }: Experiment, train: Sample): number =>
  train.weights && areCopies(train.weights, allowsCopies(model, train)) ? totalWeight(train) : train.rows.length;

function criterionFor({ criterion }: Experiment, { task, name, loss }: Target): Criterion {
  const suitable = criteriaFor(task);
  if (criterion === undefined || suitable.includes(criterion)) return criterion ?? loss ?? suitable[0];
  const choices = listOf(suitable, 'or');
  throw new InputError(`The criterion ${criterion} does not suit a ${task} of ${quoted(name)}; choose ${choices}.`);
}

function checkSettings(settings: ModelSettings, target: Target, featureCount: number, rowCount: number): void {
  if (settings.maxFeatures > featureCount) {
    throw new InputError(
      joined(
        say`The setting ${setting('maxFeatures')} is ${settings.maxFeatures}, `,
        `but the model has ${plural(featureCount, 'column')}; choose ${featureCount} or fewer.`,
      ),
    );
  }
  const limits = [
    { key: 'minLeaf', value: settings.minLeaf, most: Math.floor(rowCount / 2) },
    { key: 'minSplit', value: settings.minSplit, most: rowCount },
  ] as const;
  for (const { key, value, most } of limits) {
    if (value <= most) continue;
    throw new InputError(
      joined(
        say`The setting ${setting(key)} is ${formatCount(value)}, `,
        `which allows no split of ${plural(rowCount, 'training row')}; choose ${formatCount(most)} or fewer.`,
      ),
    );
  }
  if (settings.classWeight === 'balanced' && target.task === 'regression') {
    throw new InputError(
      joined(
        `A regression of ${quoted(target.name)} has no classes to balance; `,
        either({ terminal: 'set --class-weight to none.', editor: say`clear ${setting('classWeight')}.` }),
      ),
    );
  }
}

export const preparationFor = (experiment: Experiment, problem: Problem): Preparation => ({
  impute: experiment.missing === 'impute',
  center: experiment.center,
  scale: experiment.scale,
  binned: problem.train.rows.length >= LEARNERS[experiment.model].leastBinnedRows,
  allowsCopies: allowsCopies(experiment.model, problem.train) && !problem.train.exposure,
  edits: hasSetting(experiment.model, 'edits') ? experiment.edits : [],
  directions: directionsOf(resolveConstraints(experiment, problem), problem.target),
});

/** Balanced class weights change which class is predicted, but not the probabilities. */
export function decisionFor(
  target: Target,
  { y, weights }: Pick<Sample, 'y' | 'weights'>,
  settings: ModelSettings,
  threshold: number | undefined,
): Decision {
  if (threshold !== undefined && target.positive === null) {
    const way = target.task === 'regression' ? 'leave it unset' : 'leave it unset or name a positive class';
    throw new InputError(`A threshold needs exactly two classes, which ${quoted(target.name)} does not have; ${way}.`);
  }
  const classWeights = settings.classWeight === 'balanced' ? balancedWeights(y, target.classes.length, weights) : null;
  return { classWeights, threshold: threshold ?? null };
}
