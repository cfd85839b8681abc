export const CRITERION_NAMES = [
  'gini',
  'entropy',
  'misclassification',
  'squared-error',
  'absolute-error',
  'poisson',
] as const;
export type Criterion = (typeof CRITERION_NAMES)[number];

/** The impurity or loss that a learner minimises. */
interface Loss {
  task: 'classification' | 'regression';
  /** `label` is for a list of choices, and `words` is for use in a sentence. */
  label: string;
  words: string;
  /** The metric that selects depths and tuned settings. Accuracy would pick trees that miss a rare class. */
  metric: 'brier' | 'mse' | 'mae' | 'deviance';
}

/** The first criterion listed for a task is that task's default. */
export const LOSSES: Record<Criterion, Loss> = {
  gini: { task: 'classification', label: 'Gini', words: 'Gini impurity', metric: 'brier' },
  entropy: { task: 'classification', label: 'Entropy', words: 'entropy', metric: 'brier' },
  misclassification: {
    task: 'classification',
    label: 'Misclassification rate',
    words: 'the misclassification rate',
    metric: 'brier',
  },
  'squared-error': { task: 'regression', label: 'Squared error', words: 'squared error', metric: 'mse' },
  'absolute-error': { task: 'regression', label: 'Absolute error', words: 'absolute error', metric: 'mae' },
  poisson: { task: 'regression', label: 'Poisson deviance', words: 'Poisson deviance', metric: 'deviance' },
};

export const criteriaFor = (task: Loss['task']): Criterion[] =>
  CRITERION_NAMES.filter((name) => LOSSES[name].task === task);

export const lossOf = (task: Loss['task'], criterion?: Criterion): Loss => LOSSES[criterion ?? criteriaFor(task)[0]];

/** The criteria that change how a target is read and scored, and not only how it is split. */
export const TARGET_LOSSES = ['absolute-error', 'poisson'] as const;
export type TargetLoss = (typeof TARGET_LOSSES)[number];

export const targetLoss = (criterion?: Criterion): TargetLoss | undefined =>
  TARGET_LOSSES.find((name) => name === criterion);
