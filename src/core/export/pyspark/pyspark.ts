import { hasManyTrees } from '../../kinds';
import { isConstrained } from '../../learn/constraints';
import type { Model } from '../../model/model';
import { withoutParts } from '../../table/part';
import { isBoosted } from '../scoring-model';
import { beforeData } from '../scripts/pandas-cells';
import { type Naming, plainNames } from '../scripts/plain-names';
import {
  featureNames,
  listed,
  literal,
  meansDifference,
  preamble,
  pythonImports,
  scriptOf,
  type Subject,
  when,
} from '../scripts/script';
import { formatNeeds, reads } from '../scripts/script-files';
import { isStratified } from '../scripts/script-reading';
import { helpers, splitting, usable } from './pyspark-data';
import { BINS, preparation } from './pyspark-features';
import { boostsEachClass, DEEPEST, depthOf, fitting, learner } from './pyspark-learner';
import { readers, reading } from './pyspark-reading';
import { results, scores } from './pyspark-scores';

/** Each module, with the names that the script may take from it. */
const MODULES = [
  ['pyspark.ml', 'PipelineModel'],
  ['pyspark.ml.classification', 'DecisionTreeClassifier GBTClassifier RandomForestClassifier'],
  ['pyspark.ml.evaluation', 'BinaryClassificationEvaluator MulticlassClassificationEvaluator RegressionEvaluator'],
  ['pyspark.ml.feature', 'CountVectorizerModel Imputer StringIndexerModel VectorAssembler'],
  ['pyspark.ml.functions', 'vector_to_array'],
  ['pyspark.ml.regression', 'DecisionTreeRegressor GBTRegressor RandomForestRegressor'],
];

const SESSION = `spark = SparkSession.builder.appName("Coppice experiment").getOrCreate()
spark.conf.set("spark.sql.session.timeZone", "UTC")
spark.conf.set("spark.sql.ansi.enabled", False)  # A cell that cannot be read is missing, not an error.
spark.conf.set("spark.sql.legacy.timeParserPolicy", "CORRECTED")
spark.conf.set("spark.sql.legacy.javaCharsets", True)`;

function boostingDifferences(model: Model): string[] {
  return [
    'Spark does not shrink its first tree, and takes plain gradient steps with no L2 penalty, so it may need a different number of rounds.',
    `Spark cannot limit the leaves of a tree, so the depth is limited to ${depthOf(model)}.`,
    ...when(
      model.decision.classWeights !== null,
      'Spark learns with the class weights, where Coppice applies them only to the decision.',
    ),
    ...when(boostsEachClass(model), 'Spark boosts two classes only, so each class gets a model against the rest.'),
  ];
}

function growingDifferences({ settings, features, target }: Model): string[] {
  const isForest = hasManyTrees(settings.kind);
  return [
    ...when(isForest, 'Other rows and columns are drawn, so scores differ as they do between seeds.'),
    ...when(
      !isForest && settings.maxFeatures < features.length,
      "Spark's single tree tries every column at each split.",
    ),
    ...when(settings.splitter === 'random', 'Spark takes the best threshold, where Coppice drew them at random.'),
    ...when(
      (settings.maxDepth ?? Infinity) > DEEPEST,
      `Spark grows no deeper than ${DEEPEST}. The driver holds the trees, so on many rows give it more memory, or raise minInstancesPerNode.`,
    ),
    ...when(
      settings.minSplit > 2 * settings.minLeaf,
      'Spark has no minimum size for a node to be split, only for a leaf.',
    ),
    ...when(
      target.task === 'classification',
      'Spark joins neighbouring leaves that predict the same class, which coarsens the probabilities and can lower the AUC.',
    ),
    ...when(settings.ccpAlpha > 0, 'Spark does not have cost-complexity pruning.'),
  ];
}

function differences(subject: Subject): string[] {
  const { model, experiment, recipe } = subject;
  const { settings, features, target } = model;
  const hasCategories = features.some(({ type }) => type === 'category');
  return [
    ...when(
      recipe.split.by === 'random',
      `Spark draws other test rows${isStratified(subject) ? ', and does not stratify them' : ''}.`,
    ),
    `Spark cuts each number into at most ${BINS} bins (maxBins), and splits only between them.`,
    ...when(
      experiment.missing === 'keep',
      "Spark's trees take no missing numbers. These get the training median, and an indicator column if Coppice saw any.",
    ),
    ...when(
      experiment.missing === 'impute',
      'Missing numbers get an approximate, unweighted median, and missing labels are a level of their own.',
    ),
    ...when(
      hasCategories,
      `Each level needs a bin, so only a category's ${BINS - 2} most common levels are kept apart.`,
    ),
    ...meansDifference(model),
    ...(isBoosted(model) ? boostingDifferences(model) : growingDifferences(model)),
    ...when(
      target.task === 'regression' && settings.criterion !== 'squared-error',
      `Squared error is used in place of the ${settings.criterion} criterion.`,
    ),
    ...when(isConstrained(settings), 'Spark has no monotonic constraints, so they are left out.'),
    ...when(experiment.center || experiment.scale, 'Numbers are not centred or scaled, which changes no split.'),
  ];
}

function constants({ model: { target, features, decision }, experiment, recipe }: Subject, plain: Naming) {
  const name = (column: string) => literal(plain(column));
  return [
    `TARGET = ${name(target.name)}`,
    ...(recipe.weight === undefined ? [] : [`WEIGHT = ${name(recipe.weight)}`]),
    ...(target.exposure ? [`EXPOSURE = ${name(target.exposure.name)}`] : []),
    listed('FEATURES = [', featureNames(withoutParts(features)).map(name), ']'),
    ...when(target.task === 'classification', listed('CLASSES = [', target.classes.map(literal), ']')),
    ...(target.positive === null
      ? []
      : [`POSITIVE = ${target.positive}  # ${literal(target.classes[target.positive])}`]),
    ...when(decision.threshold !== null, `THRESHOLD = ${decision.threshold}`),
    `BINS = ${BINS}`,
    `SEED = ${experiment.seed}`,
  ];
}

/** A script that repeats the experiment on all the rows of the file, which stay in Spark. */
export function exportPyspark(subject: Subject): string {
  const { model, recipe } = subject;
  const plain = plainNames(recipe);
  const body = scriptOf(
    [
      [...constants(subject, plain), '', SESSION],
      ...helpers(recipe),
      usable(subject, plain),
      ...readers(subject),
      [...beforeData(recipe), ...reading(subject), '', ...splitting(subject, plain)],
      ...preparation(subject, plain),
      learner(subject),
      fitting(subject),
      scores(model.target),
      results(subject, plain),
    ],
    '\n\n\n',
  );
  const head = [
    ...preamble(subject, 'Spark', differences(subject)),
    '#',
    '# Needs PySpark 3.5 or later. Run it with spark-submit, or with python on one machine.',
    ...formatNeeds(subject, { workbook: 'pandas with openpyxl' }),
  ];
  const standard = ['csv', 're', 'tempfile', 'unicodedata']
    .filter((module) => new RegExp(`\\b${module}\\.\\w+\\(`).test(body))
    .map((module) => `import ${module}`);
  const imports = [
    ...when(reads(subject, 'workbook'), 'import pandas as pd'),
    ...pythonImports(MODULES, body),
    'from pyspark.sql import SparkSession, functions as F',
  ];
  return `${scriptOf([head, standard, imports])}\n${body}`;
}
