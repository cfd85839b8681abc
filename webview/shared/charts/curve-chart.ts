import type { ClassCurve, ClassEvaluation } from '../../../src/core/evaluate/evaluation';
import { classColor } from '../colors';
import { MOST_SERIES, seriesEncoding } from './series';
import {
  CHARACTER_WIDTH,
  chartSpec,
  explained,
  explainedMark,
  shortened,
  silentMark,
  xAxis,
  yAxis,
  type ChartSpec,
  type Frame,
  type Layer,
  type Tooltip,
} from './spec';

/** Both coordinates run from 0 to 1. */
export interface CurvePoint {
  x: number;
  y: number;
  lines: Tooltip['lines'];
  /** From 0 to 1: shows the point as a dot of that area. */
  weight?: number;
}

interface CurveKind {
  xTitle: string;
  yTitle: string;
  points: (curve: ClassCurve) => CurvePoint[];
  /** A score to show in the legend, such as the AUC. */
  note?: (curve: ClassCurve) => string;
  /** A straight line across the chart, by its height at each end. */
  guide: { text: string; from: number; to: number } | null;
  interpolate?: 'step-before';
  /** Where the model's threshold lies. */
  marker?: CurvePoint;
}

const LARGEST_WIDTH = 390;
export const AXIS_ROOM = 60;
/** The pixels of a legend row that the axis and the line symbol take up. */
export const LEGEND_ROOM = 100;

const rate = { type: 'quantitative' as const, scale: { domain: [0, 1] } };
const ticks = { format: '%', values: [0, 0.2, 0.4, 0.6, 0.8, 1] };
export const position = {
  x: { ...rate, field: 'x', axis: xAxis(ticks) },
  y: { ...rate, field: 'y', axis: yAxis(ticks) },
};
/** Joins points in the curve's order, since several may share an x value. */
export const order = { field: 'step', type: 'quantitative' } as const;

/** Whether there are too many curves to tell apart, so that one is picked out from the others. */
export const picksOneCurve = ({ curves }: ClassEvaluation): boolean => curves.length > MOST_SERIES;

export function guideLayers({ text, from, to }: NonNullable<CurveKind['guide']>, color: string): Layer[] {
  const at = (x: number) => ({ x, y: from + x * (to - from) });
  return [
    {
      data: { values: [at(0), at(1)] },
      mark: { type: 'line', color, strokeWidth: 1, opacity: 0.6, ...silentMark },
      encoding: position,
    },
    {
      data: { values: [at(0.7)] },
      mark: { type: 'text', text, color, ...(from === to ? { dy: -8 } : { angle: 315, dy: 10 }), ...silentMark },
      encoding: position,
    },
  ];
}

/** A square chart with a line for each class. A clicked datum has a `classIndex`. */
export function curveChart(evaluation: ClassEvaluation, picked: ClassCurve, frame: Frame, kind: CurveKind): ChartSpec {
  const { classes, curves } = evaluation;
  const { muted, foreground, background } = frame.theme;
  const { interpolate = 'linear', marker } = kind;
  const width = Math.min(frame.width, LARGEST_WIDTH);
  const named = picksOneCurve(evaluation) ? [picked] : curves;
  const others = curves.filter((curve) => !named.includes(curve));
  const styles = named.map(({ classIndex }, dash) => ({ color: classColor(classIndex, classes.length), dash }));
  const series = seriesEncoding(styles, 1);
  const rowsOf = (curve: ClassCurve, series: number) =>
    kind.points(curve).map(({ lines, ...point }, step) => {
      const { classIndex } = curve;
      return {
        ...point,
        step,
        series,
        classIndex,
        ...explained(classes[classIndex], named.includes(curve) ? lines : []),
      };
    });
  const points = named.flatMap(rowsOf);

  const layers = kind.guide ? guideLayers(kind.guide, muted) : [];
  if (others.length > 0) {
    layers.push({
      data: { values: others.flatMap(rowsOf) },
      mark: {
        type: 'line',
        interpolate,
        color: muted,
        strokeWidth: 1,
        opacity: 0.3,
        cursor: 'pointer',
        ...explainedMark,
      },
      encoding: { ...position, order, detail: { field: 'series' } },
    });
  }
  // Dots with few rows are noisy, and a heavy line through them would distract from the large ones.
  const hasDots = points.some(({ weight }) => weight !== undefined);
  const stroke = hasDots ? { strokeWidth: 1.5, opacity: 0.5 } : { strokeWidth: 2.5 };
  const dots: Layer = hasDots
    ? {
        mark: { type: 'circle', opacity: 1, size: { expr: '30 + 220 * datum.weight' }, ...explainedMark },
        encoding: { color: series.color },
      }
    : {
        params: [{ name: 'hover', select: { type: 'point', on: 'pointerover', clear: 'pointerout' } }],
        mark: { type: 'circle', size: 140, ...explainedMark, aria: false },
        encoding: { color: series.color, opacity: { condition: { param: 'hover', empty: false, value: 1 }, value: 0 } },
      };
  layers.push({
    data: { values: points },
    encoding: position,
    layer: [{ mark: { type: 'line', interpolate, ...stroke, ...silentMark }, encoding: { order, ...series } }, dots],
  });
  if (marker) {
    // The caption stands below the curve, and turns inwards near the plot's edges.
    const side = marker.x > 0.75 ? ({ align: 'right', dx: -4 } as const) : ({ align: 'left', dx: 9 } as const);
    layers.push({
      data: { values: [{ x: marker.x, y: marker.y, ...explained('At the threshold', marker.lines) }] },
      encoding: position,
      layer: [
        {
          mark: {
            type: 'circle',
            size: 130,
            opacity: 1,
            color: foreground,
            stroke: background,
            strokeWidth: 2,
            ...explainedMark,
          },
        },
        { mark: { type: 'text', text: 'threshold', ...side, dy: marker.y < 0.06 ? -8 : 12, ...silentMark } },
      ],
    });
  }

  const role = evaluation.positive === null ? '' : 'Positive class: ';
  const labels = named.map((curve) => {
    const note = kind.note ? ` (${kind.note(curve)})` : '';
    const room = width - LEGEND_ROOM - (role + note).length * CHARACTER_WIDTH;
    return role + shortened(classes[curve.classIndex], room) + note;
  });
  const { xTitle, yTitle } = kind;
  return chartSpec({ ...frame, width }, { size: { height: width - AXIS_ROOM }, xTitle, yTitle, labels, layers });
}
