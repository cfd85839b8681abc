import type { ModelKind } from '../../kinds';
import type { Model } from '../../model/model';
import type { Naming } from '../scripts/plain-names';
import { listed, type Subject, when } from '../scripts/script';

// The part of the tidymodels script that scores a model, on the rows held out or by fitting it again to folds.

export const ENGINES: Record<ModelKind, string> = { tree: 'rpart', forest: 'ranger 0.17 or later', boosted: 'xgboost' };

export const hasWeights = ({ recipe }: Subject): boolean => recipe.weight !== undefined;
const scoreWeights = (subject: Subject): string =>
  hasWeights(subject) ? ', case_weights = as.numeric(rows$.weight)' : '';
export const workflowOf = (subject: Subject): string =>
  hasWeights(subject) ? 'add_case_weights(workflow(preparation, learner), .weight)' : 'workflow(preparation, learner)';

const regressionScores = (outcome: string, weights: string): string[] => [
  'scores <- function(rows) {',
  `  truth <- rows$${outcome}`,
  '  predicted <- predict(model, rows)$.pred',
  listed(
    '  c(',
    [
      `rmse = rmse_vec(truth, predicted${weights})`,
      `mae = mae_vec(truth, predicted${weights})`,
      `r2 = rsq_trad_vec(truth, predicted${weights})`,
    ],
    ')',
  ),
  '}',
];

function classScores({ target, decision, settings }: Model, outcome: string, weights: string): string[] {
  const isWeighted = settings.classWeight === 'balanced';
  const votes = isWeighted ? 'sweep(probabilities, 2, weights, "*")' : 'probabilities';
  return [
    'scores <- function(rows) {',
    `  truth <- rows$${outcome}`,
    '  given <- as.matrix(predict(model, rows, type = "prob"))',
    '  probabilities <- matrix(0, nrow(rows), length(CLASSES), dimnames = list(NULL, CLASSES))',
    '  probabilities[, sub("^[.]pred_", "", colnames(given))] <- given',
    ...when(
      isWeighted && ENGINES[settings.kind] === 'rpart',
      '  # Coppice reports probabilities without the class weights, so undo them.',
      '  probabilities <- proportions(sweep(probabilities, 2, weights, "/"), 1)',
    ),
    decision.threshold === null
      ? `  predicted <- CLASSES[max.col(${votes}, ties.method = "first")]`
      : '  predicted <- ifelse(probabilities[, POSITIVE] > THRESHOLD, POSITIVE, setdiff(CLASSES, POSITIVE))',
    target.positive === null
      ? `  auc <- roc_auc_vec(truth, probabilities, estimator = "${weights ? 'macro' : 'hand_till'}"${weights})`
      : `  auc <- roc_auc_vec(relevel(truth, POSITIVE), probabilities[, POSITIVE]${weights})`,
    `  c(accuracy = accuracy_vec(truth, factor(predicted, levels = CLASSES)${weights}), auc = auc)`,
    '}',
  ];
}

function crossValidation(subject: Subject, plain: Naming): string[] {
  const {
    model: { target },
    experiment,
    recipe,
  } = subject;
  const count = Math.min(experiment.folds, recipe.rows.train);
  const isRegression = target.task === 'regression';
  const strata = isRegression || !experiment.stratify ? '' : `, strata = ${plain(target.name)}`;
  const time = plain(recipe.foldColumn ?? '');
  const folds = {
    group: [`folds <- group_vfold_cv(train, .group, v = min(${count}, n_distinct(train$.group)))`],
    time: [
      `timed <- arrange(train, ${time})`,
      `period <- nrow(timed) %/% ${count}`,
      'folds <- rolling_origin(timed, initial = period, assess = period, skip = period - 1)',
    ],
    random: [`folds <- vfold_cv(train, v = ${count}${strata})`],
  };
  const [name, metric] = isRegression ? ['r2', 'rsq_trad'] : ['auc', 'roc_auc'];
  return [
    '# There are no test rows, so cross-validation estimates the score on new data.',
    ...folds[experiment.splitBy === 'group' || experiment.splitBy === 'time' ? experiment.splitBy : 'random'],
    `by_fold <- fit_resamples(${workflowOf(subject)}, folds, metrics = metric_set(${metric}))`,
    `cat(sprintf("cross-validated: ${name} %.4f\\n", collect_metrics(by_fold)$mean))`,
  ];
}

const REPORT = String.raw`report <- function(name, rows) {
  values <- scores(rows)
  shown <- paste(sprintf("%s %.4f", names(values), values), collapse = ", ")
  cat(sprintf("%s: rows %d, %s\n", name, nrow(rows), shown))
}
report("train", train)`;

export function results(subject: Subject, plain: Naming): string[][] {
  const { model, recipe } = subject;
  const [outcome, weights] = [plain(model.target.name), scoreWeights(subject)];
  return [
    model.target.task === 'regression' ? regressionScores(outcome, weights) : classScores(model, outcome, weights),
    [REPORT, ...(recipe.rows.test > 0 ? ['report("test", test)'] : ['', ...crossValidation(subject, plain)])],
  ];
}
