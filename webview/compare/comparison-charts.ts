import type { Contender } from '../../src/core/compare/scorecard';
import { formatMetric } from '../../src/core/evaluate/metrics';
import { formatNumber, formatPercent } from '../../src/core/numbers';
import { columnLabel, rankY } from '../shared/charts/column-rows';
import { AXIS_ROOM, guideLayers, LEGEND_ROOM, order, position } from '../shared/charts/curve-chart';
import { MOST_SERIES, seriesEncoding } from '../shared/charts/series';
import {
  CHARACTER_WIDTH,
  type ChartSpec,
  chartSpec,
  explained,
  explainedMark,
  type Frame,
  shortened,
  silentMark,
  xAxis,
} from '../shared/charts/spec';
import { classColor } from '../shared/colors';
import { ROC_AXES } from '../tabs/evaluate/roc-chart';

const LARGEST_WIDTH = 460;
const ROW_HEIGHT = 34;

/** Names can repeat, so each contender also has a letter and a colour. */
export const contenderLetter = (index: number): string => String.fromCharCode(65 + index);
export const contenderColor = (index: number): string => classColor(index, MOST_SERIES);

/** One class's ROC curve under each contender that has one for it. */
export function overlaidRocChart(contenders: Contender[], label: string, frame: Frame): ChartSpec {
  const width = Math.min(frame.width, LARGEST_WIDTH);
  const drawn = contenders.flatMap(({ name, card }, index) =>
    card.curves.filter((curve) => curve.label === label).map((curve) => ({ ...curve, name, index })),
  );
  const styles = drawn.map(({ index }) => ({ color: contenderColor(index), dash: index }));
  const series = seriesEncoding(styles, 1);
  const values = drawn.flatMap(({ name, points }, series) =>
    points.map(([x, y], step) => ({
      ...{ x, y, step, series },
      ...explained(name, [
        ['True positive rate', formatPercent(y)],
        ['False positive rate', formatPercent(x)],
      ]),
    })),
  );
  const labels = drawn.map(({ name, auc, index }) => {
    const [letter, note] = [`${contenderLetter(index)} `, ` (AUC ${formatMetric('auc', auc)})`];
    return letter + shortened(name, width - LEGEND_ROOM - (letter + note).length * CHARACTER_WIDTH) + note;
  });
  return chartSpec(
    { ...frame, width },
    {
      ...ROC_AXES,
      size: { height: width - AXIS_ROOM },
      labels,
      layers: [
        ...guideLayers({ text: 'chance', from: 0, to: 1 }, frame.theme.muted),
        {
          data: { values },
          encoding: position,
          layer: [
            { mark: { type: 'line', strokeWidth: 2.5, ...silentMark }, encoding: { order, ...series } },
            { mark: { type: 'circle', size: 140, opacity: 0, ...explainedMark, aria: false } },
          ],
        },
      ],
    },
  );
}

/** A box for the middle half of each contender's residuals, on a line that spans the middle 90%. */
export function residualSpreadChart(contenders: Contender[], frame: Frame): ChartSpec {
  const drawn = contenders.flatMap(({ name, card: { spread } }, index) => (spread ? { name, spread, index } : []));
  const between = (from: number, to: number) => `${formatNumber(from)} to ${formatNumber(to)}`;
  const values = drawn.map(({ name, spread: [low, lower, median, upper, high], index }, rank) => ({
    ...{ rank, low, lower, median, upper, high, color: contenderColor(index) },
    ...explained(name, [
      ['Median', formatNumber(median)],
      ['Middle 50%', between(lower, upper)],
      ['Middle 90%', between(low, high)],
    ]),
  }));
  const x = (field: string) => ({ field, type: 'quantitative', axis: xAxis({ tickCount: 5 }) }) as const;
  const color = { field: 'color', type: 'nominal', scale: null } as const;
  return chartSpec(frame, {
    size: { height: ROW_HEIGHT * drawn.length },
    xTitle: 'Actual minus predicted',
    yTitle: '',
    labels: drawn.map(({ name, index }) => columnLabel(`${contenderLetter(index)} ${name}`, frame)),
    layers: [
      {
        data: { values },
        encoding: { y: rankY },
        layer: [
          {
            mark: { type: 'rule', strokeWidth: 2, ...silentMark },
            encoding: { x: x('low'), x2: { field: 'high' }, color },
          },
          {
            mark: { type: 'bar', height: { band: 0.55 }, ...explainedMark },
            encoding: { x: x('lower'), x2: { field: 'upper' }, color },
          },
          {
            mark: { type: 'tick', thickness: 2, size: 22, opacity: 1, color: frame.theme.foreground, ...silentMark },
            encoding: { x: x('median') },
          },
        ],
      },
    ],
  });
}
