import type { Notated } from '../numbers';
import { certainMetrics, type CertainMetrics } from './certainty';
import { classRates, type ClassRates, meanOfDefined, overallRate, tallyClasses } from './class-scores';
import { commonestMistakes, confusionMatrix, type ConfusionMatrix, type Mistake } from './confusion';
import {
  averagePrecision,
  type CalibrationBin,
  calibrationBins,
  type Picks,
  picksByThreshold,
  type PrecisionPoint,
  precisionPoints,
} from './curves';
import { regressionMetrics, type RegressionMetrics } from './regression-scores';
import { type ResidualPoint, sampleResiduals } from './residuals';
import { rocArea, rocCurve, type RocPoint, thinRoc } from './roc';
import type { Scored } from './scored';
import { decisionThreshold } from './threshold-choice';

/** Past this many classes a matrix cannot be read, and only the largest classes get a curve. */
const MOST_CLASSES_DRAWN = 50;
const MOST_MISTAKES = 10;
const MOST_POINTS = 1500;
/** Under half a pixel on a chart 500 pixels wide. */
const ROC_TOLERANCE = 0.0008;
const RECALL_GAP = 0.005;

export interface ClassCurve {
  classIndex: number;
  auc: number;
  points: RocPoint[];
  averagePrecision: number;
  precisionPoints: PrecisionPoint[];
  calibration: CalibrationBin[];
}

type ClassScores = ClassRates & { auc: number | null };

export interface ClassEvaluation {
  task: 'classification';
  target: string;
  classes: string[];
  positive: number | null;
  metrics: CertainMetrics;
  /** The largest classes, each against the rest. */
  perClass: (ClassScores & { classIndex: number })[];
  /** Those scores averaged over all classes. This AUC is one against the rest; `metrics.auc` is Hand and Till's. */
  average: ClassScores;
  /** Set if there are two classes and both occur: the model's threshold, and the counts at each slider step. */
  threshold: { value: number; picks: Picks[] } | null;
  /** Scored rows by class. */
  classRows: number[];
  /** The positive class, or each class that occurs against the rest. */
  curves: ClassCurve[];
  /** Null where there are too many classes to draw it. */
  confusion: ConfusionMatrix | null;
  mistakes: Mistake[];
}

export interface RegressionEvaluation extends Notated {
  task: 'regression';
  target: string;
  metrics: RegressionMetrics;
  points: ResidualPoint[];
  /** The residuals' quantiles. Only a saved model has them, since its points are too coarse to compute them from. */
  spread?: number[];
}

function largestClasses(classRows: number[]): number[] {
  const bySize = [...classRows.keys()].sort((a, b) => classRows[b] - classRows[a]);
  return bySize.slice(0, MOST_CLASSES_DRAWN).sort((a, b) => a - b);
}

export function evaluateClasses(scored: Scored): ClassEvaluation {
  const { name, classes, positive } = scored.target;
  const tally = tallyClasses(scored);
  const classRows = [...tally.actual];
  const matrix = confusionMatrix(scored);
  const listed = largestClasses(classRows);
  const curves: ClassCurve[] = [];
  let threshold: ClassEvaluation['threshold'] = null;
  const areas: (number | null)[] = [];
  for (const classIndex of classes.keys()) {
    const curve = rocCurve(scored, classIndex);
    areas.push(curve && rocArea(curve));
    if (!curve || !(positive === null ? listed : [positive]).includes(classIndex)) continue;
    curves.push({
      classIndex,
      auc: rocArea(curve),
      points: thinRoc(curve, ROC_TOLERANCE),
      averagePrecision: averagePrecision(curve),
      precisionPoints: precisionPoints(curve, RECALL_GAP),
      calibration: calibrationBins(curve),
    });
    if (positive !== null)
      threshold = { value: decisionThreshold(scored.decision, positive), picks: picksByThreshold(curve) };
  }
  return {
    task: 'classification',
    target: name,
    classes,
    positive,
    metrics: certainMetrics(scored),
    average: {
      precision: overallRate(tally, 'precision', null),
      sensitivity: overallRate(tally, 'sensitivity', null),
      specificity: overallRate(tally, 'specificity', null),
      f1: overallRate(tally, 'f1', null),
      auc: meanOfDefined(areas),
    },
    perClass: listed.map((classIndex) => ({ classIndex, ...classRates(tally, classIndex), auc: areas[classIndex] })),
    threshold,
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
    notation: scored.target.notation,
    metrics: regressionMetrics(scored),
    points: sampleResiduals(scored, rows, MOST_POINTS, seed),
  };
}
