import { commonestMistakes, confusionMatrix, type ConfusionMatrix, type Mistake } from './confusion';
import { classMetrics, type ClassMetrics } from './metrics';
import { regressionMetrics, type RegressionMetrics } from './regression-scores';
import { sampleResiduals, type ResidualPoint } from './residuals';
import { rocArea, rocCurve, thinRoc, type RocPoint } from './roc';
import { countClasses, type Scored } from './scored';

/** Past this many classes a matrix cannot be read, and only the largest classes get a curve. */
const MOST_CLASSES_DRAWN = 50;
const MOST_MISTAKES = 10;
const MOST_POINTS = 1500;
/** Under half a pixel on a chart 500 pixels wide. */
const ROC_TOLERANCE = 0.0008;

export interface ClassCurve {
  classIndex: number;
  auc: number;
  points: RocPoint[];
}

export interface ClassEvaluation {
  task: 'classification';
  target: string;
  classes: string[];
  positive: number | null;
  metrics: ClassMetrics;
  /** Scored rows by class. */
  classRows: number[];
  /** The positive class, or each class that occurs against the rest. */
  curves: ClassCurve[];
  /** Null where there are too many classes to draw it. */
  confusion: ConfusionMatrix | null;
  mistakes: Mistake[];
}

export interface RegressionEvaluation {
  task: 'regression';
  target: string;
  metrics: RegressionMetrics;
  points: ResidualPoint[];
}

function largestClasses(classRows: number[]): number[] {
  const bySize = [...classRows.keys()].sort((a, b) => classRows[b] - classRows[a]);
  return bySize.slice(0, MOST_CLASSES_DRAWN).sort((a, b) => a - b);
}

export function evaluateClasses(scored: Scored): ClassEvaluation {
  const { name, classes, positive } = scored.target;
  const classRows = [...countClasses(scored)];
  const matrix = confusionMatrix(scored);
  const curves = (positive === null ? largestClasses(classRows) : [positive]).flatMap((classIndex) => {
    const curve = rocCurve(scored, classIndex);
    return curve ? [{ classIndex, auc: rocArea(curve), points: thinRoc(curve, ROC_TOLERANCE) }] : [];
  });
  return {
    task: 'classification',
    target: name,
    classes,
    positive,
    metrics: classMetrics(scored),
    classRows,
    curves,
    confusion: classes.length <= MOST_CLASSES_DRAWN ? matrix : null,
    mistakes: commonestMistakes(matrix, MOST_MISTAKES),
  };
}

export function evaluateRegression(scored: Scored, rows: Uint32Array, seed: number): RegressionEvaluation {
  return {
    task: 'regression',
    target: scored.target.name,
    metrics: regressionMetrics(scored),
    points: sampleResiduals(scored, rows, MOST_POINTS, seed),
  };
}
