import { type Criterion, LOSSES } from '../../criteria';
import { InputError } from '../../errors';
import { directionsOf, isConstrained } from '../../learn/constraints';
import { boostedSettings, type Model } from '../../model/model';
import type { Feature } from '../../prepare/features/features';
import { LEAST_LEVEL_ROWS } from '../../prepare/features/fit-feature';
import { withoutParts } from '../../table/part';
import { quoted } from '../../words';
import { isBoosted } from '../scoring-model';
import { type Naming, plainNames } from '../scripts/plain-names';
import {
  featureNames,
  isPooled,
  listed,
  literal,
  meansDifference,
  preamble,
  scriptOf,
  type Subject,
  when,
} from '../scripts/script';
import { formatNeeds } from '../scripts/script-files';
import { helpers, splitting, usable } from './tidymodels-data';
import { ALL_PARTS, deriving, partHelpers, partName } from './tidymodels-parts';
import { readers, reading } from './tidymodels-reading';
import { ENGINES, hasWeights, results, workflowOf } from './tidymodels-scores';

const RPART_DEPTH = 30;
/** With more than two classes rpart tries every subset of a category's levels. */
const RPART_LEVELS = 15;

const isCategory = ({ type, isIdle }: Feature): boolean => type === 'category' && !isIdle;

const tooWideFor =
  ({ settings, target }: Model) =>
  (feature: Feature): boolean =>
    ENGINES[settings.kind] === 'rpart' &&
    target.classes.length > 2 &&
    feature.type === 'category' &&
    feature.levels.length > RPART_LEVELS;

/** xgboost takes only numbers. */
const isEncodedFor = (model: Model) => (isBoosted(model) ? isCategory : tooWideFor(model));

function differences({ model, recipe }: Subject): string[] {
  const { settings, features, target } = model;
  const ofTree = [
    `rpart breaks ties between splits in another order, and stops at depth ${RPART_DEPTH}.`,
    ...when(
      features.some((feature) => feature.hasMissing && !isCategory(feature)),
      'rpart routes a missing number by surrogate splits, where Coppice learns a side for it.',
    ),
    ...when(
      settings.splitter === 'random' || settings.maxFeatures < features.length,
      'rpart tries every column and threshold at each split.',
    ),
    ...when(
      settings.ccpAlpha > 0 && target.task === 'classification',
      'rpart prunes by misclassified rows, not by impurity.',
    ),
    ...when(
      features.some(tooWideFor(model)),
      `Categories of more than ${RPART_LEVELS} levels are one-hot encoded, or rpart would take too long.`,
    ),
  ];
  const ofForest = [
    'ranger draws other rows and columns, so scores differ as they do between seeds.',
    ...when(features.some(isCategory), "ranger orders a category's levels once, where Coppice does so in every node."),
    ...when(settings.criterion === 'entropy', 'ranger has no entropy criterion; Gini is used.'),
  ];
  const ofBoosting = [
    'xgboost cuts numbers into other bins, draws other rows and columns, and sizes its steps a little differently.',
    "xgboost's minimum leaf size is a sum of hessians, which equals the number of rows only for squared error.",
    ...when(features.some(isCategory), 'Categories are one-hot encoded, so a split sets one level apart.'),
  ];
  return [
    ...when(
      recipe.rows.test === 0 && features.some(({ part }) => part?.kind === 'mean'),
      "A large category's means are made before the folds are drawn, so the cross-validated score is a little high.",
    ),
    ...when(recipe.split.by === 'random', 'R draws other test rows from the same seed.'),
    ...when(
      recipe.weight !== undefined,
      ...when(ENGINES[settings.kind].startsWith('ranger'), 'ranger uses the weights to draw the rows of each tree.'),
      ...when(
        target.classes.length > 2,
        "The AUC is of each class against the rest, since Hand and Till's takes no weights.",
      ),
      ...when(recipe.rows.test === 0, 'tidymodels scores the folds without the weights.'),
    ),
    ...when(
      !!target.loss && !isBoosted(model),
      `The script minimises squared error, not ${LOSSES[settings.criterion].words}.`,
    ),
    ...when(
      isConstrained(settings) && !isBoosted(model),
      'rpart and ranger have no monotonic constraints, so predictions may rise and fall.',
    ),
    ...{ tree: ofTree, forest: ofForest, boosted: ofBoosting }[settings.kind],
  ];
}

function preparation({ model, experiment, recipe }: Subject, plain: Naming): string[] {
  // Words and means are never missing, and no part is centred or scaled.
  const prepared = model.features.filter(
    ({ part, isIdle }) => !isIdle && part?.kind !== 'word' && part?.kind !== 'mean',
  );
  const nameOf = ({ name, part }: Feature) => (part ? partName(part, plain) : plain(name));
  const step = (name: string, isIn: (feature: Feature) => boolean, ...options: string[]) =>
    when(prepared.some(isIn), listed(`  ${name}(`, [...prepared.filter(isIn).map(nameOf), ...options], ')'));
  const selected = [
    'all_of(FEATURES)',
    ...when(
      model.features.some(({ part }) => part),
      ALL_PARTS,
    ),
    ...model.features.filter(({ isIdle }) => isIdle).map(({ name }) => `-${plain(name)}`),
    ...when(recipe.weight !== undefined, '.weight'),
  ];
  const isNumber = ({ type, part }: Feature) => type === 'number' && !part;
  const outcome = plain(model.target.name);
  const steps = [
    `preparation <- recipe(${outcome} ~ ., data = select(train, ${outcome}, ${selected.join(', ')}))`,
    ...(experiment.missing === 'impute'
      ? [...step('step_impute_median', (feature) => !isCategory(feature)), ...step('step_impute_mode', isCategory)]
      : []),
    ...step('step_novel', isCategory, 'new_level = "(unseen)"'),
    ...step('step_other', isPooled, `threshold = ${LEAST_LEVEL_ROWS}`, 'other = "(rare)"'),
    ...(experiment.missing === 'keep' ? step('step_unknown', isCategory, 'new_level = "(missing)"') : []),
    ...(experiment.center ? step('step_center', isNumber) : []),
    ...(experiment.scale ? step('step_scale', isNumber) : []),
    ...step('step_dummy', isEncodedFor(model), 'one_hot = TRUE'),
  ];
  return [steps.join(' |>\n')];
}

function tree({ settings, target }: Model, outcome: string): string[] {
  const isRegression = target.task === 'regression';
  const parameters = [
    `split = "${settings.criterion === 'entropy' ? 'information' : 'gini'}"`,
    ...when(settings.classWeight === 'balanced', 'prior = !!prop.table(as.numeric(counts > 0))'),
  ];
  const rootImpurity = isRegression
    ? `mean((train$${outcome} - mean(train$${outcome}))^2)`
    : `1 - sum(proportions(table(train$${outcome}))^2)`;
  const depth = Math.max(1, Math.min(RPART_DEPTH, settings.maxDepth ?? Infinity));
  const engine = ['"rpart"', `minbucket = ${settings.minLeaf}`, 'xval = 0'];
  return [
    ...(settings.ccpAlpha > 0
      ? ["# rpart's cost of a leaf is relative to the root.", `cost <- ${settings.ccpAlpha} / (${rootImpurity})`]
      : ['# A negative cost keeps the splits that change no predicted class.', 'cost <- -1']),
    `learner <- decision_tree(tree_depth = ${depth}, min_n = ${settings.minSplit}, cost_complexity = !!cost) |>`,
    listed('  set_engine(', [...engine, ...when(!isRegression, `parms = list(${parameters.join(', ')})`)], ') |>'),
  ];
}

function forest({ settings }: Model): string[] {
  const sizes = [`trees = ${settings.trees}`, `mtry = ${settings.maxFeatures}`, `min_n = ${settings.minSplit - 1}`];
  const engine = [
    '"ranger"',
    `min.bucket = ${settings.minLeaf}`,
    ...when(settings.maxDepth !== null, `max.depth = ${settings.maxDepth}`),
    ...when(settings.splitter === 'random', 'splitrule = "extratrees"'),
    ...when(!settings.bootstrap, 'replace = FALSE', 'sample.fraction = 1'),
    ...when(settings.classWeight === 'balanced', 'class.weights = !!weights[counts > 0]'),
    'respect.unordered.factors = "order"',
  ];
  return [
    "# ranger's min_n is the largest node that is not split.",
    `learner <- rand_forest(${sizes.join(', ')}) |>`,
    listed('  set_engine(', engine, ') |>'),
  ];
}

const OBJECTIVES: Partial<Record<Criterion, string>> = {
  'absolute-error': 'reg:absoluteerror',
  poisson: 'count:poisson',
};

/**
 * xgboost needs a direction for each prepared column up to the last constrained one. parsnip models the first class, so
 * a classifier's signs are flipped.
 */
function directions({ settings, target }: Model, plain: Naming): string[] {
  const sign = target.task === 'regression' ? 1 : -1;
  const entries = [...directionsOf(settings, target)].map(([name, way]) => `${plain(name)} = ${sign * way}`);
  return [
    listed('DIRECTIONS <- c(', entries, ')'),
    'prepared <- names(bake(prep(preparation), NULL, all_predictors()))',
    'directions <- coalesce(unname(DIRECTIONS[head(prepared, max(match(names(DIRECTIONS), prepared)))]), 0)',
  ];
}

function boosted(model: Model, outcome: string, plain: Naming): string[] {
  const settings = boostedSettings(model.settings);
  const { criterion, minLeaf } = settings;
  const objective = OBJECTIVES[criterion];
  // xgboost limits a leaf by its sum of hessians. A row's is its expected count, or p(1 - p): about 0.05 at p = 0.95.
  const leastCurvature =
    model.target.task === 'classification'
      ? Math.round(0.05 * minLeaf)
      : criterion === 'poisson'
        ? `!!round(${minLeaf} * mean(train$${outcome}))`
        : minLeaf;
  const sizes = [
    `trees = ${settings.trees}`,
    `learn_rate = ${settings.learningRate}`,
    `tree_depth = ${settings.maxDepth === null ? 0 : Math.max(1, settings.maxDepth)}`,
    `min_n = ${leastCurvature}`,
    `mtry = ${settings.maxFeatures} / ${model.features.length}`,
    `sample_size = ${settings.rowShare}`,
  ];
  const engine = [
    '"xgboost"',
    'counts = FALSE',
    'tree_method = "hist"',
    'grow_policy = "lossguide"',
    `max_leaves = ${settings.maxLeaves}`,
    `lambda = ${settings.ridge}`,
    ...when(objective !== undefined, `objective = "${objective}"`),
    // xgboost would otherwise halve each step.
    ...when(criterion === 'poisson', 'max_delta_step = 0'),
    ...when(isConstrained(settings), 'monotone_constraints = !!directions'),
  ];
  return [
    ...(isConstrained(settings) ? directions(model, plain) : []),
    ...when(settings.maxDepth === null, '# A depth of 0 is no limit.'),
    listed('learner <- boost_tree(', sizes, ') |>'),
    listed('  set_engine(', engine, ') |>'),
  ];
}

function fitting(subject: Subject, outcome: string, plain: Naming): string[] {
  const { model } = subject;
  return [
    ...when(
      model.settings.classWeight === 'balanced',
      hasWeights(subject)
        ? `counts <- as.numeric(xtabs(as.numeric(.weight) ~ ${outcome}, train))`
        : `counts <- as.numeric(table(train$${outcome}))`,
      'weights <- sum(counts) / (length(CLASSES) * ifelse(counts > 0, counts, 1))',
    ),
    ...{ tree, forest, boosted }[model.settings.kind](model, outcome, plain),
    `  set_mode("${model.target.task}")`,
    `model <- fit(${workflowOf(subject)}, train)`,
  ];
}

/** An R script that reads the data, splits it, trains and scores as the experiment did. */
export function exportTidymodels(subject: Subject): string {
  const { model, recipe } = subject;
  const { target, features, decision, settings } = model;
  if (target.exposure !== undefined) {
    throw new InputError(
      `The tidymodels script cannot use the exposure ${quoted(target.exposure.name)}; export the scikit-learn script instead.`,
    );
  }
  const plain = plainNames(recipe);
  const outcome = plain(target.name);
  const engine = ENGINES[settings.kind];
  return scriptOf([
    [
      ...preamble(subject, 'tidymodels', [...differences(subject), ...meansDifference(model)]),
      '#',
      `# Needs R 4.2 or later, with readr and ${engine}.`,
      ...formatNeeds(subject, { workbook: 'readxl', parquet: 'arrow' }),
    ],
    ['library(tidymodels)', 'library(readr)'],
    [
      listed('FEATURES <- c(', featureNames(withoutParts(features)).map(plain).map(literal), ')'),
      ...when(target.task === 'classification', listed('CLASSES <- c(', target.classes.map(literal), ')')),
      ...(target.positive === null ? [] : [`POSITIVE <- ${literal(target.classes[target.positive])}`]),
      ...when(decision.threshold !== null, `THRESHOLD <- ${decision.threshold}`),
    ],
    ...helpers(recipe),
    ...partHelpers(model),
    usable(subject, plain),
    ...readers(subject),
    reading(subject),
    splitting(subject, plain),
    deriving(subject, plain),
    preparation(subject, plain),
    fitting(subject, outcome, plain),
    ...results(subject, plain),
  ]);
}
