import type { Target } from '../../prepare/target/target';
import type { Naming } from '../scripts/plain-names';
import { literal, type Subject, when } from '../scripts/script';

// The part of the Spark script that scores predictions.

const REGRESSION = `def scores(rows):
    measures = ("rmse", "mae", "r2")
    return {name: RegressionEvaluator(metricName=name, weightCol="weight").evaluate(rows) for name in measures}`;

const COUNTS = `def scores(rows):
    rate = rows.selectExpr("sum(weight * label) / sum(weight * exposure)").first()[0]

    def deviance(mean):
        each = f"2 * (if(label > 0, label * ln(label / {mean}), 0) - label + {mean})"
        return rows.selectExpr(f"sum(weight * {each}) / sum(weight)").first()[0]

    own = deviance(f"greatest(prediction, {1e-6 * rate} * exposure)")
    return {"deviance": own, "deviance-explained": 1 - own / deviance(f"({rate} * exposure)")}`;

export function scores({ task, exposure, positive }: Target): string[] {
  if (task === 'regression') return [exposure ? COUNTS : REGRESSION];
  return [
    'def scores(rows):',
    '    accuracy = MulticlassClassificationEvaluator(metricName="accuracy", weightCol="weight").evaluate(rows)',
    ...(positive === null
      ? ['    return {"accuracy": accuracy}']
      : [
          '    rows = rows.withColumn("label", (F.col("label") == POSITIVE).cast("double"))',
          '    auc = BinaryClassificationEvaluator(rawPredictionCol="score", weightCol="weight").evaluate(rows)',
          '    return {"accuracy": accuracy, "auc": auc}',
        ]),
  ];
}

function crossValidation({ experiment, recipe }: Subject, plain: Naming): string[] {
  const isByTime = experiment.splitBy === 'time' && recipe.foldColumn !== null;
  const order = literal(isByTime ? plain(recipe.foldColumn ?? '') : '_draw');
  return [
    '# There are no test rows, so cross-validation estimates the score on new data.',
    `FOLDS = ${experiment.folds}`,
    `ends = sorted(set(train.approxQuantile(${order}, [(fold + 1) / FOLDS for fold in range(FOLDS)], 1e-4)))`,
    `fold = sum((F.col(${order}) > end).cast("int") for end in ends)`,
    ...when(isByTime, '# Each period is predicted from those before it.'),
    'by_fold = [',
    `    scores(fit(train.where(fold ${isByTime ? '<' : '!='} at))(train.where(fold == at)))`,
    `    for at in range(${isByTime ? '1, ' : ''}len(ends))`,
    ']',
    'means = {name: sum(each[name] for each in by_fold) / len(by_fold) for name in by_fold[0]}',
    'print("cross-validated:", ", ".join(f"{measure} {value:.4f}" for measure, value in means.items()))',
  ];
}

export function results(subject: Subject, plain: Naming): string[] {
  const isTested = subject.recipe.rows.test > 0;
  return [
    'predict = fit(train)',
    `for name, rows in [("train", train)${isTested ? ', ("test", test)' : ''}]:`,
    '    predicted = predict(rows).drop("features").cache()',
    '    shown = ", ".join(f"{measure} {value:.4f}" for measure, value in scores(predicted).items())',
    '    print(f"{name}: rows {predicted.count()}, {shown}")',
    ...(isTested ? [] : ['', ...crossValidation(subject, plain)]),
  ];
}
