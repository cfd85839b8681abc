import { perUnit } from '../../../src/core/explain/nodes/outcome-words';
import { classInWords } from '../../../src/core/words';
import type { Dependence } from '../../../src/core/explain/regions/dependence';
import { formatFigure, formatPercent } from '../../../src/core/numbers';
import { classShape } from '../../shared/charts/class-shapes';
import { notationAxis } from '../../shared/charts/notation-axis';
import {
  chartSpec,
  type ChartSpec,
  explained,
  explainedMark,
  type Frame,
  labelled,
  type Layer,
  shortened,
  silentMark,
  xAxis,
  yAxis,
} from '../../shared/charts/spec';
import { classColor, valueColor } from '../../shared/colors';
import { placeName } from '../../shared/file-rows';

interface DependenceLook {
  /** Draws every class's mean curve, instead of one class's mean and its individual rows. */
  allClasses: boolean;
  /** Draws steps, as suits a single tree. A forest's curve is closer to a slope. */
  stepped: boolean;
}

const LEVEL_HEIGHT = 26;

function outcomeTitle({ target, output }: Dependence, allClasses: boolean): string {
  const { name, classes } = target;
  if (classes.length === 0) return `Predicted ${name}${perUnit(target)}`;
  return allClasses ? 'Mean probability' : `Probability of ${classInWords(name, classes[output])}`;
}

/** Numbers and dates run across with a line for each row. Levels run down, where their names have room. */
export function dependenceChart(result: Dependence, { allClasses, stepped }: DependenceLook, frame: Frame): ChartSpec {
  const { column, type, target, values, labels, means, output, curves } = result;
  const { classes } = target;
  const isCategory = type === 'category';
  const format = classes.length > 0 ? formatPercent : (value: number) => formatFigure(target, value);
  const colorOf = (index: number) => (classes.length > 0 ? classColor(index, classes.length) : valueColor);
  const placeOf = (at: number) => (isCategory ? at : values[at]);

  const meanRows = (allClasses ? [...means.keys()] : [output]).flatMap((series) =>
    means[series].map((prediction, at) => ({
      series,
      place: placeOf(at),
      prediction,
      color: colorOf(series),
      shape: classShape(allClasses ? series : 0).name,
      ...explained('Mean of the rows', [
        [column, labels[at]],
        [classes.at(series) ?? target.name, format(prediction)],
      ]),
    })),
  );
  const ownRows = curves.flatMap(({ row, line, predictions }, series) => {
    const words = explained(placeName(line), []);
    return predictions.map((prediction, at) => ({
      series,
      row,
      place: placeOf(at),
      prediction,
      backdrop: true,
      ...words,
    }));
  });

  const tickCount = Math.round(frame.width / 90);
  const outcome = {
    field: 'prediction',
    type: 'quantitative',
    scale: classes.length > 0 ? { domain: [0, 1] } : { zero: false },
  } as const;
  const outcomeAxis = { tickCount: 5, ...notationAxis(target), ...(classes.length > 0 && { format: '%' }) };
  const place =
    type === 'date'
      ? ({ type: 'temporal', scale: { type: 'utc' } } as const)
      : ({ type: 'quantitative', scale: { zero: false, nice: false } } as const);
  const position = isCategory
    ? ({
        x: { ...outcome, axis: xAxis(outcomeAxis) },
        y: { field: 'place', type: 'ordinal', axis: yAxis(labelled) },
      } as const)
    : {
        x: { field: 'place', ...place, axis: xAxis({ tickCount, ...notationAxis(result) }) },
        y: { ...outcome, axis: yAxis(outcomeAxis) },
      };
  const detail = { field: 'series', type: 'nominal' } as const;
  const color = { field: 'color', type: 'nominal', scale: null } as const;
  const interpolate = stepped ? 'step' : 'linear';
  const faint = { color: frame.theme.foreground, ...explainedMark, aria: false, cursor: 'pointer' } as const;

  const own: Layer = {
    data: { values: ownRows },
    mark: isCategory
      ? { type: 'tick', opacity: 0.25, size: 14, ...faint }
      : { type: 'line', interpolate, opacity: 0.16, strokeWidth: 1, ...faint },
    encoding: { ...position, detail },
  };
  const meanLines: Layer = {
    data: { values: meanRows },
    mark: { type: 'line', interpolate, strokeWidth: allClasses ? 2 : 3, ...silentMark },
    encoding: { ...position, detail, color },
  };
  const meanPoints: Layer = {
    data: { values: meanRows },
    mark: { type: 'point', filled: true, opacity: 1, size: isCategory ? 110 : allClasses ? 70 : 32, ...explainedMark },
    encoding: { ...position, color, shape: { field: 'shape', type: 'nominal', scale: null } },
  };
  const layers = [...(allClasses ? [] : [own]), ...(isCategory ? [] : [meanLines]), meanPoints];
  const title = outcomeTitle(result, allClasses);
  if (!isCategory) return chartSpec(frame, { size: { height: 280 }, xTitle: column, yTitle: title, layers });
  return chartSpec(frame, {
    size: { height: Math.max(180, LEVEL_HEIGHT * values.length) },
    xTitle: title,
    yTitle: column,
    labels: labels.map((label) => shortened(label, 0.3 * frame.width)),
    layers,
  });
}
