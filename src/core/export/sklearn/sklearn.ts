import { hasManyTrees } from '../../kinds';
import { directionsOf, isConstrained } from '../../learn/constraints';
import { boostedSettings, type Model } from '../../model/model';
import type { Feature } from '../../prepare/features/features';
import { LEAST_LEVEL_ROWS } from '../../prepare/features/fit-feature';
import { withoutParts } from '../../table/part';
import { isBoosted } from '../scoring-model';
import {
  isPooled,
  listed,
  literal,
  featureNames,
  meansDifference,
  preamble,
  pythonImports,
  scriptOf,
  type Subject,
  when,
} from '../scripts/script';
import { formatNeeds, reads } from '../scripts/script-files';
import { helpers, reading, splitting, usable } from './sklearn-data';
import { partHelpers, partTransformers, type Transformer } from './sklearn-parts';
import { isWeighted, results, scores, weightedFit } from './sklearn-scores';

/** Each module, with the names that the script may take from it. */
const MODULES = [
  ['sklearn.compose', 'ColumnTransformer'],
  ['sklearn.ensemble', 'ExtraTreesClassifier ExtraTreesRegressor RandomForestClassifier RandomForestRegressor'],
  ['sklearn.ensemble', 'HistGradientBoostingClassifier HistGradientBoostingRegressor'],
  ['sklearn.feature_extraction.text', 'CountVectorizer'],
  ['sklearn.impute', 'SimpleImputer'],
  [
    'sklearn.metrics',
    'accuracy_score mean_absolute_error mean_poisson_deviance r2_score roc_auc_score root_mean_squared_error',
  ],
  [
    'sklearn.model_selection',
    'GroupKFold GroupShuffleSplit KFold StratifiedKFold TimeSeriesSplit cross_val_score train_test_split',
  ],
  ['sklearn.pipeline', 'Pipeline make_pipeline'],
  ['sklearn.preprocessing', 'FunctionTransformer OneHotEncoder StandardScaler TargetEncoder'],
  ['sklearn.tree', 'DecisionTreeClassifier DecisionTreeRegressor'],
];

const pythonFlag = (flag: boolean): string => (flag ? 'True' : 'False');
const hasCategories = ({ features }: Model): boolean => features.some(({ type }) => type === 'category');

function importsFor(subject: Subject, body: string): string[][] {
  const hasWords = body.includes('def _words(');
  return [
    [
      ...when(reads(subject, 'gzip'), 'import gzip'),
      ...when(hasWords || /\bre\.\w+\(/.test(body), 'import re'),
      ...when(hasWords, 'import unicodedata'),
    ],
    [
      ...when(/\bnp\./.test(body), 'import numpy as np'),
      'import pandas as pd',
      ...when(reads(subject, 'parquet'), 'import pyarrow.parquet as pq'),
      ...pythonImports(MODULES, body),
    ],
  ];
}

function differences({ model, experiment, recipe }: Subject): string[] {
  const { settings, target } = model;
  const keepsMissing =
    experiment.missing === 'keep' &&
    model.features.some((feature) => feature.type !== 'category' && feature.hasMissing);
  const isStratified = recipe.split.by === 'random' && target.task === 'classification' && experiment.stratify;
  const ofBoosting = [
    'Numbers are cut into other bins, and steps are sized a little differently.',
    ...when((settings.rowShare ?? 1) < 1, 'Every round learns from all rows, where Coppice draws a share of them.'),
  ];
  const ofGrowing = [
    hasManyTrees(settings.kind) || settings.splitter === 'random'
      ? 'Other rows, columns and thresholds are drawn, so scores differ as they do between seeds.'
      : 'Equally good splits are chosen in another order, which shows mostly in deep trees.',
    'scikit-learn compares numbers in single precision.',
    ...when(
      keepsMissing && (isConstrained(settings) || settings.criterion === 'absolute-error'),
      'Older releases of scikit-learn refuse missing numbers with these settings.',
    ),
    ...when(
      hasManyTrees(settings.kind) && settings.classWeight === 'balanced',
      "Class weights are taken out of the forest's mean probabilities, not out of each tree's.",
    ),
  ];
  return [
    ...(isBoosted(model) ? ofBoosting : ofGrowing),
    ...when(
      hasCategories(model),
      'Categories are one-hot encoded, so a split sets one level apart, where Coppice can separate any set of levels.',
    ),
    ...when(
      recipe.weight !== undefined && experiment.missing === 'impute',
      'Missing values are imputed without the weights.',
    ),
    ...when(
      isConstrained(settings) && settings.ccpAlpha > 0 && target.task === 'regression',
      'Pruning ignores the constraints, where Coppice counts the loss of the values that they allow.',
    ),
    ...when(
      isStratified && !recipe.canStratify,
      'There are too few rows for scikit-learn to stratify, so the test rows differ.',
    ),
  ];
}

function preparation({ model, experiment }: Subject): string[] {
  const impute = (strategy: string) =>
    when(experiment.missing === 'impute', `SimpleImputer(strategy="${strategy}", keep_empty_features=True)`);
  const { center, scale } = experiment;
  const scaler = when(
    center || scale,
    `StandardScaler(with_mean=${pythonFlag(center)}, with_std=${pythonFlag(scale)})`,
  );
  const encoded = (options: string) => [...impute('most_frequent'), `OneHotEncoder(${options}, sparse_output=False)`];
  const parts: [string, string[], (feature: Feature) => boolean][] = [
    ['numbers', [...impute('median'), ...scaler], ({ type }) => type === 'number'],
    ['dates', impute('median'), ({ type }) => type === 'date'],
    ['categories', encoded('handle_unknown="ignore"'), (feature) => feature.type === 'category' && !isPooled(feature)],
    ['pooled', encoded(`min_frequency=${LEAST_LEVEL_ROWS}, handle_unknown="infrequent_if_exist"`), isPooled],
  ];
  const used = withoutParts(model.features).filter(({ isIdle }) => !isIdle);
  const transformers = [
    ...parts.map(([name, steps, isIn]): Transformer => [name, steps, featureNames(used, isIn)]),
    ...partTransformers(model, impute),
  ];
  return [
    'preparation = ColumnTransformer([',
    ...transformers.flatMap(([name, steps, columns]) =>
      when(
        columns.length > 0,
        '    (',
        `        "${name}",`,
        steps.length > 1 ? listed('        make_pipeline(', steps, '),') : `        ${steps[0] ?? '"passthrough"'},`,
        typeof columns === 'string' ? `        ${literal(columns)},` : listed('        [', columns.map(literal), '],'),
        '    ),',
      ),
    ),
    transformers.some(([, , columns]) => typeof columns === 'string') ? '], sparse_threshold=0)' : '])',
  ];
}

/** scikit-learn needs a monotonic direction for each prepared column. With two classes it refers to the second. */
const directions = ({ settings, target }: Model): string[] => [
  listed(
    'DIRECTIONS = {',
    [...directionsOf(settings, target)].map(([name, direction]) => `${literal(name)}: ${direction}`),
    '}',
  ),
  'prepared = preparation.fit(train[FEATURES], train[TARGET]).get_feature_names_out()',
  'prepared = [name.split("__", 1)[1] if name.startswith(("numbers", "dates")) else None for name in prepared]',
];

/** The options that a tree and a forest share. */
function growing(subject: Subject): string[] {
  const { model } = subject;
  const { settings, features, target } = model;
  const criterion = settings.criterion === 'misclassification' ? 'gini' : settings.criterion.replace('-', '_');
  const drawn =
    hasCategories(model) || features.some(({ part }) => part)
      ? `${settings.maxFeatures} / ${features.length},  # A share, since encoding adds columns.`
      : `${settings.maxFeatures},`;
  return [
    `criterion="${criterion}",`,
    `min_samples_split=${settings.minSplit},`,
    target.exposure
      ? `min_weight_fraction_leaf=${settings.minLeaf} / ${subject.recipe.rows.train},`
      : `min_samples_leaf=${settings.minLeaf},`,
    `max_features=${settings.maxFeatures === features.length ? 'None,' : drawn}`,
    ...when(settings.ccpAlpha > 0, `ccp_alpha=${settings.ccpAlpha},`),
    ...when(
      settings.classWeight === 'balanced',
      isWeighted(subject)
        ? 'class_weight=(1 / train.groupby(TARGET)[WEIGHT].sum()).to_dict(),'
        : 'class_weight="balanced",',
    ),
  ];
}

function boosting({ model: { settings, features, target } }: Subject): string[] {
  const { criterion, trees, learningRate, maxLeaves, minLeaf, ridge, maxFeatures } = boostedSettings(settings);
  return [
    `loss="${target.task === 'regression' ? criterion.replace('-', '_') : 'log_loss'}",`,
    `max_iter=${trees},`,
    'early_stopping=False,',
    `learning_rate=${learningRate},`,
    `max_leaf_nodes=${maxLeaves},`,
    `min_samples_leaf=${minLeaf},`,
    `l2_regularization=${ridge},`,
    ...when(maxFeatures < features.length, `max_features=${maxFeatures} / ${features.length},`),
  ];
}

function estimator(subject: Subject): { family: string; own: string[] } {
  const { kind, splitter, trees, bootstrap } = subject.model.settings;
  switch (kind) {
    case 'tree':
      return { family: 'DecisionTree', own: [`splitter="${splitter}",`, ...growing(subject)] };
    case 'forest':
      return {
        family: splitter === 'random' ? 'ExtraTrees' : 'RandomForest',
        own: [`n_estimators=${trees},`, `bootstrap=${pythonFlag(bootstrap)},`, ...growing(subject), 'n_jobs=-1,'],
      };
    case 'boosted':
      return { family: 'HistGradientBoosting', own: boosting(subject) };
  }
}

function learner(subject: Subject): string[] {
  const { model } = subject;
  const { settings, target } = model;
  const { family, own } = estimator(subject);
  const fit = weightedFit(subject, 'train');
  const options = [
    ...own,
    `max_depth=${settings.maxDepth === null ? 'None' : Math.max(1, settings.maxDepth)},`,
    ...when(isConstrained(settings), 'monotonic_cst=[DIRECTIONS.get(name, 0) for name in prepared],'),
    'random_state=SEED,',
  ];
  return [
    ...(isConstrained(settings) ? directions(model) : []),
    `learner = ${family}${target.task === 'regression' ? 'Regressor' : 'Classifier'}(`,
    ...options.map((option) => `    ${option}`),
    ')',
    ...(fit
      ? ['model = Pipeline([("preparation", preparation), ("learner", learner)])', fit]
      : ['model = make_pipeline(preparation, learner).fit(train[FEATURES], train[TARGET])']),
  ];
}

function constants({ model: { target, features, decision }, experiment, recipe }: Subject): string[] {
  return [
    `TARGET = ${literal(target.name)}`,
    ...when(recipe.weight !== undefined, `WEIGHT = ${literal(recipe.weight ?? '')}`),
    ...(target.exposure ? [`EXPOSURE = ${literal(target.exposure.name)}`] : []),
    listed('FEATURES = [', featureNames(withoutParts(features)).map(literal), ']'),
    ...when(target.task === 'classification', listed('CLASSES = [', target.classes.map(literal), ']')),
    ...(target.positive === null
      ? []
      : [`POSITIVE = ${target.positive}  # ${literal(target.classes[target.positive])}`]),
    ...when(decision.threshold !== null, `THRESHOLD = ${decision.threshold}`),
    `SEED = ${experiment.seed}`,
  ];
}

/** A Python script that reads the data, splits it, trains and scores as the experiment did. */
export function exportSklearn(subject: Subject): string {
  const { model } = subject;
  const body = scriptOf(
    [
      constants(subject),
      ...helpers(subject),
      ...partHelpers(model),
      usable(subject),
      [...reading(subject), '', ...splitting(subject), '', ...preparation(subject), ...learner(subject)],
      scores(subject),
      results(subject),
    ],
    '\n\n\n',
  );
  const head = [
    ...preamble(subject, 'scikit-learn', [...differences(subject), ...meansDifference(model)]),
    '#',
    '# Needs scikit-learn 1.6 and pandas 2, or later.',
    ...formatNeeds(subject, { workbook: 'openpyxl', parquet: 'pyarrow' }),
  ];
  return `${scriptOf([head, ...importsFor(subject, body)])}\n${body}`;
}
