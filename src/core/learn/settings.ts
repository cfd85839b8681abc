import { InputError } from '../errors';
import type { Experiment } from '../experiment';
import type { Preparation } from '../prepare/features/fit-feature';
import type { Problem } from '../prepare/problem';
import type { Target } from '../prepare/target/target';
import { formatCount, plural, quoted } from '../words';
import type { Criterion, Decision, ModelSettings } from '../model/model';
import { balancedWeights } from '../prepare/features/training-set';

/** Below this many rows, exact splits cost a forest little more than binned ones. */
const LEAST_BINNED_ROWS = 10_000;

/** The experiment's settings with plain defaults for those that it leaves unset, and no limit on an automatic depth. */
export function resolveSettings(experiment: Experiment, { target, train }: Problem): ModelSettings {
  const isForest = experiment.model === 'forest';
  const featureCount = train.columns.length;
  const drawn = Math.max(Math.sqrt(featureCount), target.task === 'regression' ? featureCount / 3 : 1);
  const settings: ModelSettings = {
    kind: experiment.model,
    criterion: criterionFor(experiment, target),
    splitter: experiment.splitter ?? 'best',
    maxDepth: typeof experiment.maxDepth === 'number' ? experiment.maxDepth : null,
    minSplit: experiment.minSplit ?? 2,
    minLeaf: experiment.minLeaf ?? 1,
    ccpAlpha: isForest ? 0 : (experiment.ccpAlpha ?? 0),
    maxFeatures: experiment.maxFeatures ?? (isForest ? Math.max(1, Math.floor(drawn)) : featureCount),
    trees: isForest ? (experiment.trees ?? defaultTrees(train.rows.length)) : 1,
    bootstrap: isForest && experiment.bootstrap,
    classWeight: experiment.classWeight,
    seed: experiment.seed,
  };
  checkSettings(settings, target, featureCount, train.rows.length);
  return settings;
}

/** 300 up to 100,000 rows, then as many as cost the same, but at least 100. */
const defaultTrees = (rows: number): number => Math.max(100, Math.min(300, 50 * Math.round(600_000 / rows)));

function criterionFor({ criterion }: Experiment, { task, name }: Target): Criterion {
  if (criterion === undefined) return task === 'regression' ? 'squared-error' : 'gini';
  if ((criterion === 'squared-error') === (task === 'regression')) return criterion;
  const choices = task === 'regression' ? 'squared-error' : 'gini, entropy or misclassification';
  throw new InputError(`The criterion ${criterion} does not suit a ${task} of ${quoted(name)}; choose ${choices}.`);
}

function checkSettings(settings: ModelSettings, target: Target, featureCount: number, rowCount: number): void {
  if (settings.maxFeatures > featureCount) {
    throw new InputError(
      `The setting max-features is ${settings.maxFeatures}, but the model has ${plural(featureCount, 'column')}; choose ${featureCount} or fewer.`,
    );
  }
  const limits = [
    { name: 'min-leaf', value: settings.minLeaf, most: Math.floor(rowCount / 2) },
    { name: 'min-split', value: settings.minSplit, most: rowCount },
  ];
  for (const { name, value, most } of limits) {
    if (value <= most) continue;
    throw new InputError(
      `The setting ${name} is ${formatCount(value)}, which allows no split of ${plural(rowCount, 'training row')}; choose ${formatCount(most)} or fewer.`,
    );
  }
  if (settings.classWeight === 'balanced' && target.task === 'regression') {
    throw new InputError(`A regression of ${quoted(target.name)} has no classes to balance; set class-weight to none.`);
  }
}

export const preparationFor = (experiment: Experiment, { train }: Problem): Preparation => ({
  impute: experiment.missing === 'impute',
  center: experiment.center,
  scale: experiment.scale,
  binned: experiment.model === 'forest' && train.rows.length >= LEAST_BINNED_ROWS,
  edits: experiment.model === 'tree' ? experiment.edits : [],
});

/** Balanced weights move the decision and leave the probabilities as the training rows give them. */
export function decisionFor(
  target: Target,
  y: Float64Array,
  settings: ModelSettings,
  threshold: number | undefined,
): Decision {
  if (threshold !== undefined && target.positive === null) {
    const way = target.task === 'regression' ? 'leave it unset' : 'leave it unset or name a positive class';
    throw new InputError(`A threshold needs exactly two classes, which ${quoted(target.name)} does not have; ${way}.`);
  }
  const classWeights = settings.classWeight === 'balanced' ? balancedWeights(y, target.classes.length) : null;
  return { classWeights, threshold: threshold ?? null };
}
