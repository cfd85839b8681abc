import { hasManyTrees } from '../../kinds';
import { isBoosted } from '../scoring-model';
import { literal, type Subject, when } from '../scripts/script';

// The part of the scikit-learn script that scores a model, on the rows held out or by fitting it again to folds.

export const isWeighted = ({ recipe }: Subject): boolean => recipe.weight !== undefined;
const scoreWeights = (subject: Subject): string => (isWeighted(subject) ? ', sample_weight=rows[WEIGHT]' : '');

/** Fits the model to some rows with their weights. Counts over an exposure are fitted as rates, weighted by it. */
export function weightedFit(subject: Subject, rows: string): string | null {
  const { exposure } = subject.model.target;
  const weights = [
    ...when(exposure !== undefined, `${rows}[EXPOSURE]`),
    ...when(isWeighted(subject), `${rows}[WEIGHT]`),
  ];
  if (weights.length === 0) return null;
  const y = `${rows}[TARGET]${exposure ? ` / ${rows}[EXPOSURE]` : ''}`;
  return `model.fit(${rows}[FEATURES], ${y}, learner__sample_weight=${weights.join(' * ')})`;
}

const regressionScores = (weights: string): string => `def scores(rows):
    truth, predicted = rows[TARGET], model.predict(rows[FEATURES])
    return {
        "rmse": root_mean_squared_error(truth, predicted${weights}),
        "mae": mean_absolute_error(truth, predicted${weights}),
        "r2": r2_score(truth, predicted${weights}),
    }`;

const countScores = (weights: string): string => `def scores(rows):
    truth, exposure = rows[TARGET], rows[EXPOSURE]
    predicted = model.predict(rows[FEATURES]) * exposure
    rate = np.average(truth / exposure, weights=exposure${weights && ' * rows[WEIGHT]'})
    deviance = mean_poisson_deviance(truth, np.maximum(predicted, 1e-6 * rate * exposure)${weights})
    return {
        "deviance": deviance,
        "deviance-explained": 1 - deviance / mean_poisson_deviance(truth, rate * exposure${weights}),
    }`;

/** The one-against-one AUC with weights, which scikit-learn's own does not accept. */
const WEIGHTED_PAIRS = `    present = np.unique(truth)
    pairs = [(own, truth.isin([own, other]).to_numpy()) for own in present for other in present if own != other]
    auc = np.mean([
        roc_auc_score(truth[pair] == own, probabilities[pair, own], sample_weight=rows[WEIGHT][pair])
        for own, pair in pairs
    ])`;

function classScores(subject: Subject): string[] {
  const {
    target: { positive },
    decision,
  } = subject.model;
  const weights = scoreWeights(subject);
  const byThreshold = decision.threshold !== null && positive !== null;
  const isBalanced = decision.classWeights !== null;
  // Boosting learns without the class weights, which then move only the decision.
  const votes =
    isBalanced && isBoosted(subject.model) ? '(probabilities / np.where(counts, counts, np.inf))' : 'probabilities';
  return [
    'def scores(rows):',
    '    truth = rows[TARGET].astype(int)',
    '    probabilities = np.zeros((len(rows), len(CLASSES)))',
    '    probabilities[:, model.classes_.astype(int)] = model.predict_proba(rows[FEATURES])',
    ...when(
      isBalanced,
      `    counts = np.bincount(train[TARGET].astype(int), ${weights && 'train[WEIGHT], '}minlength=len(CLASSES))`,
    ),
    ...when(!byThreshold, `    predicted = ${votes}.argmax(axis=1)`),
    ...when(
      isBalanced && !isBoosted(subject.model),
      '    # Coppice reports probabilities without the class weights, so undo them.',
      '    probabilities *= counts',
      '    probabilities /= probabilities.sum(axis=1, keepdims=True)',
    ),
    ...when(byThreshold, '    predicted = np.where(probabilities[:, POSITIVE] > THRESHOLD, POSITIVE, 1 - POSITIVE)'),
    positive === null
      ? weights
        ? WEIGHTED_PAIRS
        : '    auc = roc_auc_score(truth, probabilities, multi_class="ovo", labels=range(len(CLASSES)))'
      : `    auc = roc_auc_score(truth == POSITIVE, probabilities[:, POSITIVE]${weights})`,
    `    return {"accuracy": accuracy_score(truth, predicted${weights}), "auc": auc}`,
  ];
}

export function scores(subject: Subject): string[] {
  const { task, exposure } = subject.model.target;
  if (task === 'classification') return classScores(subject);
  return [(exposure ? countScores : regressionScores)(scoreWeights(subject))];
}

function crossValidation(subject: Subject): string[] {
  const { experiment, recipe } = subject;
  const { target } = subject.model;
  const fit = weightedFit(subject, 'part');
  const count = Math.min(experiment.folds, recipe.rows.train);
  const isRegression = target.task === 'regression';
  const shuffled = isRegression || !experiment.stratify ? 'KFold' : 'StratifiedKFold';
  const folds = {
    group: ['folds = GroupKFold(min(FOLDS, len(set(groups)))).split(train, groups=groups)'],
    time: [`train = train.sort_values(${literal(recipe.foldColumn ?? '')})`, 'folds = TimeSeriesSplit(FOLDS - 1)'],
    random: [`folds = ${shuffled}(FOLDS, shuffle=True, random_state=SEED)`],
  };
  const [name, scoring] = isRegression ? [target.exposure ? 'deviance-explained' : 'r2', 'r2'] : ['auc', 'roc_auc_ovo'];
  return [
    '# There are no test rows, so cross-validation estimates the score on new data.',
    `FOLDS = ${Math.max(experiment.splitBy === 'time' ? 3 : 2, count)}`,
    ...folds[experiment.splitBy === 'group' || experiment.splitBy === 'time' ? experiment.splitBy : 'random'],
    ...(fit === null
      ? [`by_fold = cross_val_score(model, train[FEATURES], train[TARGET], cv=folds, scoring="${scoring}")`]
      : [
          'by_fold = []',
          `for kept, held_out in folds${experiment.splitBy === 'group' ? '' : '.split(train, train[TARGET])'}:`,
          '    part = train.iloc[kept]',
          `    ${fit}`,
          `    by_fold.append(scores(train.iloc[held_out])["${name}"])`,
        ]),
    `print(f"cross-validated: ${name} {np.nanmean(by_fold):.4f}")`,
  ];
}

export function results(subject: Subject): string[] {
  const isTested = subject.recipe.rows.test > 0;
  return [
    `for name, rows in [("train", train)${isTested ? ', ("test", test)' : ''}]:`,
    '    shown = ", ".join(f"{measure} {value:.4f}" for measure, value in scores(rows).items())',
    '    print(f"{name}: rows {len(rows)}, {shown}")',
    ...when(!hasManyTrees(subject.model.settings.kind), 'print(f"tree: leaves {learner.get_n_leaves()}")'),
    ...(isTested ? [] : ['', ...crossValidation(subject)]),
  ];
}
