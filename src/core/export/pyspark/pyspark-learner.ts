import { boostedSettings, type Model } from '../../model/model';
import { isBoosted } from '../scoring-model';
import { partsOfKind, type Subject, when } from '../scripts/script';

// The part of the Spark script that trains the trees, and predicts with them.

export const DEEPEST = 30;

/** Spark limits a boosted tree by its depth alone. */
export function depthOf(model: Model): number {
  const byLeaves = isBoosted(model) ? Math.ceil(Math.log2(boostedSettings(model.settings).maxLeaves)) : DEEPEST;
  return Math.min(byLeaves, model.settings.maxDepth ?? DEEPEST);
}

export const boostsEachClass = (model: Model): boolean => isBoosted(model) && model.target.classes.length > 2;

function estimator({ settings, features, target }: Model): { family: string; own: string[] } {
  const isRegression = target.task === 'regression';
  const impurity = `impurity="${isRegression ? 'variance' : settings.criterion === 'entropy' ? 'entropy' : 'gini'}",`;
  const drawn = `featureSubsetStrategy="${settings.maxFeatures < features.length ? settings.maxFeatures : 'all'}",`;
  switch (settings.kind) {
    case 'tree':
      return { family: 'DecisionTree', own: [impurity] };
    case 'forest': {
      const bootstrap = `bootstrap=${settings.bootstrap ? 'True' : 'False'},`;
      return { family: 'RandomForest', own: [`numTrees=${settings.trees},`, bootstrap, impurity, drawn] };
    }
    case 'boosted': {
      const { trees, learningRate, rowShare } = boostedSettings(settings);
      const step = `stepSize=${learningRate}${isRegression ? " / 2,  # Spark's gradient is twice the residual." : ','}`;
      return { family: 'GBT', own: [`maxIter=${Math.max(1, trees)},`, step, `subsamplingRate=${rowShare},`, drawn] };
    }
  }
}

export function learner({ model }: Subject): string[] {
  const { family, own } = estimator(model);
  const options = [
    ...own,
    `maxDepth=${depthOf(model)},`,
    `minInstancesPerNode=${model.settings.minLeaf},`,
    'maxBins=BINS,',
    'weightCol="weight",',
    'seed=SEED,',
  ];
  return [
    ...when(
      isBoosted(model),
      '# Many rounds overflow the stack without checkpoints. On a cluster, name a folder that all machines share.',
      'checkpoints = tempfile.TemporaryDirectory()',
      'spark.sparkContext.setCheckpointDir(checkpoints.name)',
    ),
    `learner = ${family}${model.target.task === 'regression' ? 'Regressor' : 'Classifier'}(`,
    ...options.map((option) => `    ${option}`),
    ')',
  ];
}

/** The lines that train on `examples`, and those that give `rows` their prediction. */
interface Steps {
  training: string[];
  predicting: string[];
}

function regression({ target }: Model): Steps {
  if (!target.exposure)
    return { training: ['model = learner.fit(examples)'], predicting: ['return model.transform(rows)'] };
  return {
    training: [
      '# Counts are fitted as rates, weighted by their exposure.',
      'rates = {"label": F.expr("label / exposure"), "weight": F.expr("weight * exposure")}',
      'model = learner.fit(examples.withColumns(rates))',
    ],
    predicting: ['return model.transform(rows).withColumn("prediction", F.expr("prediction * exposure"))'],
  };
}

function classification(model: Model): Steps {
  const { target, decision } = model;
  const isBalanced = decision.classWeights !== null;
  const byThreshold = decision.threshold !== null && target.positive !== null;
  const votes = isBalanced ? 'share / totals.get(at, float("inf"))' : 'share';
  return {
    training: [
      ...when(
        isBalanced,
        'totals = dict(examples.groupBy("label").sum("weight").collect())',
        'total = F.coalesce(*(F.when(F.col("label") == at, value) for at, value in totals.items()))',
        'examples = examples.withColumn("weight", F.col("weight") * sum(totals.values()) / total)',
      ),
      ...(boostsEachClass(model)
        ? [
            'is_class = [(F.col("label") == at).cast("double") for at in range(len(CLASSES))]',
            'models = [learner.fit(examples.withColumn("label", label)) for label in is_class]',
          ]
        : ['model = learner.fit(examples.withMetadata("label", {"ml_attr": {"type": "nominal", "vals": CLASSES}}))']),
    ],
    predicting: [
      ...(boostsEachClass(model)
        ? [
            'for at, model in enumerate(models):',
            '    rows = model.transform(rows).withColumn(f"share_{at}", vector_to_array("probability")[1])',
            '    rows = rows.drop("rawPrediction", "probability", "prediction")',
            'shares = [F.col(f"share_{at}") for at in range(len(CLASSES))]',
          ]
        : [
            'rows = model.transform(rows)',
            'shares = [vector_to_array("probability")[at] for at in range(len(CLASSES))]',
          ]),
      ...when(
        isBalanced,
        '# Coppice reports probabilities without the class weights, so undo them.',
        'shares = [share * totals.get(at, 0) for at, share in enumerate(shares)]',
      ),
      ...when(target.positive !== null, 'rows = rows.withColumn("score", shares[POSITIVE] / sum(shares))'),
      ...(byThreshold
        ? ['chosen = F.when(F.col("score") > THRESHOLD, POSITIVE).otherwise(1 - POSITIVE)']
        : [
            `votes = F.array(${isBalanced ? `[${votes} for at, share in enumerate(shares)]` : 'shares'})`,
            'chosen = F.array_position(votes, F.array_max(votes)) - 1',
          ]),
      'return rows.withColumn("prediction", chosen.cast("double"))',
    ],
  };
}

export function fitting({ model, recipe }: Subject): string[] {
  const { training, predicting } = (model.target.task === 'regression' ? regression : classification)(model);
  const hasMeans = partsOfKind(model, 'mean').length > 0;
  return [
    'def fit(train):',
    '    """Trains a model, and returns a function that predicts with it."""',
    '    prepare = preparation(inputs(train))',
    '',
    `    def examples_of(rows${hasMeans ? ', is_training=False' : ''}):`,
    ...when(hasMeans, '        rows = with_means(rows, train, is_training)'),
    '        return prepare.transform(inputs(rows)).select(',
    '            F.col("_features").alias("features"),',
    '            F.col(TARGET).cast("double").alias("label"),',
    `            ${recipe.weight === undefined ? 'F.lit(1.0)' : 'F.col(WEIGHT)'}.alias("weight"),`,
    ...when(model.target.exposure !== undefined, '            F.col(EXPOSURE).alias("exposure"),'),
    '        )',
    '',
    `    examples = examples_of(train${hasMeans ? ', is_training=True' : ''}).cache()`,
    ...training.map((line) => `    ${line}`),
    '',
    '    def predict(rows):',
    '        rows = examples_of(rows)',
    ...predicting.map((line) => `        ${line}`),
    '',
    '    return predict',
  ];
}
