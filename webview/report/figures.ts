import type { ClassEvaluation, RegressionEvaluation } from '../../src/core/evaluate/evaluation';
import { importanceScale } from '../../src/core/report/result-sentences';
import type { ReportData } from '../../src/jobs/saved/report-data';
import type { ChartSpec, Frame } from '../shared/charts/spec';
import { confusionChart } from '../tabs/evaluate/confusion-chart';
import { CURVE_KINDS } from '../tabs/evaluate/curve-kinds';
import { predictedChart, residualChart } from '../tabs/evaluate/residual-charts';
import { weakestCurve } from '../tabs/evaluate/roc-chart';
import { describeConfusion, describeCurves, describeMissingCurves, describeSample } from '../tabs/evaluate/words';
import { importanceBars } from '../tabs/explain/importance-bars';

export interface Figure {
  title: string;
  notes: (string | null)[];
  /** Whether it takes the page's width rather than half. */
  wide?: boolean;
  spec: (frame: Frame) => ChartSpec;
}

const MOST_BARS = 15;
const MOST_CLASSES_IN_HALF = 8;

function classFigures(evaluation: ClassEvaluation): Figure[] {
  const { classes, curves, confusion } = evaluation;
  const figures: Figure[] = [];
  if (confusion) {
    figures.push({
      title: 'Confusion matrix',
      notes: [describeConfusion(evaluation)],
      wide: classes.length > MOST_CLASSES_IN_HALF,
      spec: (frame) => confusionChart(evaluation, confusion, frame),
    });
  }
  for (const { title, reading, draw } of curves.length > 0 ? CURVE_KINDS : []) {
    figures.push({
      title,
      notes: [describeCurves(evaluation, reading), describeMissingCurves(evaluation)],
      spec: (frame) => draw(evaluation, weakestCurve(evaluation), frame),
    });
  }
  return figures;
}

const regressionFigures = (evaluation: RegressionEvaluation): Figure[] => [
  {
    title: 'Predicted against actual',
    notes: ['Perfect predictions would lie on the dashed line.', describeSample(evaluation)],
    spec: (frame) => predictedChart(evaluation, frame),
  },
  {
    title: 'Residuals',
    notes: ['Rows above the dashed line are predicted too low.'],
    spec: (frame) => residualChart(evaluation, frame),
  },
];

function importanceFigures(data: ReportData): Figure[] {
  if (!data.importance) return [];
  const { rows, columns } = data.importance;
  const notes = [
    `How much worse the ${rows === 'test' ? 'test' : 'out-of-bag'} predictions get when a variable is shuffled, ± one standard error.`,
    columns.length > MOST_BARS ? `The leading ${MOST_BARS} variables are shown.` : null,
  ];
  const spec = (frame: Frame) => importanceBars(columns.slice(0, MOST_BARS), importanceScale(data.target.task), frame);
  return [{ title: 'Permutation importance', notes, wide: true, spec }];
}

export function figuresOf(data: ReportData): Figure[] {
  const { evaluation } = data;
  const scored = evaluation.task === 'regression' ? regressionFigures(evaluation) : classFigures(evaluation);
  return [...(evaluation.metrics.rows > 0 ? scored : []), ...importanceFigures(data)];
}
