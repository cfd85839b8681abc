import type { StepCurve, StepCurves } from '../../../src/core/explain/regions/step-curves';
import { plural } from '../../../src/core/words';
import { classColor } from '../../shared/colors';
import { pointRows } from '../../shared/charts/data-encoding';
import { planeChart, pointSize } from '../../shared/charts/plane-chart';
import { dashesOf } from '../../shared/charts/series';
import { type ChartSpec, explained, explainedMark, type Frame, type Layer } from '../../shared/charts/spec';

interface CurveLook {
  label: string;
  color: string;
  dashes: number[];
}

/** Each curve is named by what distinguishes it: its rounds, its depth or its number of trees. */
export function curveLooks(curves: StepCurve[]): CurveLook[] {
  const differInTrees = curves.some(({ trees }) => trees !== curves[0].trees);
  const name = ({ trees, maxDepth, isBoosted }: StepCurve) => {
    if (isBoosted) return `After ${plural(trees, 'round')}`;
    if (!differInTrees) return `Depth ${maxDepth}`;
    return trees === 1 ? 'One tree' : `Forest of ${plural(trees, 'tree')}`;
  };
  return curves.map((curve, index) => ({
    label: name(curve),
    color: classColor(index, curves.length),
    dashes: dashesOf(index),
  }));
}

/** The rows are grey, test rows hollow. The first curve is the boldest and lies on top. */
export function stepsChart(steps: StepCurves, frame: Frame): ChartSpec {
  const { cloud, curves, spans } = steps;
  const { foreground } = frame.theme;
  const rows = pointRows(cloud);
  const size = 0.6 * pointSize(steps, frame);
  const points = [...new Set(rows.map(({ test }) => test))].map((isTest): Layer => ({
    data: { values: rows.filter(({ test }) => test === isTest) },
    mark: {
      type: 'point',
      size,
      color: foreground,
      filled: !isTest,
      opacity: isTest ? 0.5 : 0.28,
      strokeWidth: 1,
      cursor: 'pointer',
      ...explainedMark,
      aria: false,
    },
  }));
  const lines = curveLooks(curves).map(({ label, color, dashes }, index): Layer => {
    const { edges, predictions } = curves[index];
    const words = explained(label, []);
    const corners = predictions.length === 0 ? [] : [...predictions, predictions[predictions.length - 1]];
    return {
      data: { values: corners.map((v1, edge) => ({ v0: edges[edge], v1, ...(edge === 0 && words) })) },
      mark: {
        type: 'line',
        interpolate: 'step-after',
        color,
        strokeDash: dashes,
        strokeWidth: Math.max(2, 2.75 - 0.25 * index),
        ...explainedMark,
      },
    };
  });
  // The points are only a sample, so a leaf's prediction may lie outside their range.
  const heights = [...spans[1], ...curves.flatMap(({ predictions }) => predictions)];
  const plane = { ...steps, spans: spans.with(1, [Math.min(...heights), Math.max(...heights)]) };
  return planeChart(plane, [...points, ...lines.reverse()], frame);
}
