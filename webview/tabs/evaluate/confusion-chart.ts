import type { ConfusionMatrix } from '../../../src/core/evaluate/confusion';
import type { ClassEvaluation } from '../../../src/core/evaluate/evaluation';
import { formatCount, formatPercent } from '../../../src/core/numbers';
import {
  CHARACTER_WIDTH,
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

const RIGHT_COLOR = '#2f86d0';
const WRONG_COLOR = '#d0501e';
const LARGEST_CELL = { width: 150, height: 96 };
const SMALLEST_CELL = 12;
const SMALLEST_FONT = 9;
/** As a share of the font size. */
const DIGIT_WIDTH = 0.6;
const TITLE_ROOM = 38;

function cellsOf({ classes, classRows }: ClassEvaluation, matrix: ConfusionMatrix) {
  return matrix.flatMap((counts, actual) =>
    counts.map((count, predicted) => {
      const share = count === 0 ? 0 : count / classRows[actual];
      return {
        actual,
        predicted,
        count: formatCount(count),
        share: formatPercent(share, 0),
        empty: count === 0,
        // The square root keeps rare mistakes visible, and the factor keeps the text readable on the cell.
        shade: 0.55 * Math.sqrt(share),
        ...explained(actual === predicted ? 'Correct' : 'Wrong', [
          ['Actual', classes[actual]],
          ['Predicted', classes[predicted]],
          ['Rows', `${formatCount(count)} of ${formatCount(classRows[actual])} (${formatPercent(share)})`],
        ]),
      };
    }),
  );
}

/** Cells shrink with the frame down to the height of a label; past that the chart is wider than its frame. */
function layOut(classes: string[], longestCount: number, frameWidth: number) {
  const labels = classes.map((name) => shortened(name, Math.min(frameWidth * 0.28, 170)));
  const labelWidth = Math.max(...labels.map((label) => label.length)) * CHARACTER_WIDTH;
  const fitting = Math.floor((frameWidth - labelWidth - TITLE_ROOM) / classes.length);
  const width = Math.min(LARGEST_CELL.width, Math.max(fitting, SMALLEST_CELL));
  const height = Math.max(15, Math.min(width, LARGEST_CELL.height, Math.floor(560 / classes.length)));
  const roomy = height >= 48;
  const digitRoom = (width - 2) / DIGIT_WIDTH;
  const fontSize = Math.max(SMALLEST_FONT, Math.min(roomy ? 16 : 12, height - 5, Math.floor(digitRoom / longestCount)));
  return { labels, width, height, roomy, fontSize, digits: digitRoom / fontSize, turned: labelWidth > width };
}

/** Actual classes run down, and predicted across. A clicked datum has the indices `actual` and `predicted`. */
export function confusionChart(evaluation: ClassEvaluation, matrix: ConfusionMatrix, frame: Frame): ChartSpec {
  const { classes, target } = evaluation;
  const { theme } = frame;
  const allCells = cellsOf(evaluation, matrix);
  const cell = layOut(classes, Math.max(...allCells.map(({ count }) => count.length)), frame.width);
  const { roomy } = cell;
  const cells = classes.length <= 8 ? allCells : allCells.filter(({ empty }) => !empty);

  const byClass = { type: 'ordinal' as const, scale: { domain: [...classes.keys()], padding: 0 } };
  const axis = {
    ...labelled,
    ticks: false,
    domain: false,
    labelLimit: 0,
    labelPadding: 6,
    labelColor: theme.foreground,
  };
  const grid = { grid: true, tickBand: 'extent' } as const;
  const position = {
    x: {
      ...byClass,
      field: 'predicted',
      axis: xAxis({ ...axis, ...grid, labelAngle: cell.turned ? (roomy ? -35 : -90) : 0 }),
    },
    y: { ...byClass, field: 'actual', axis: yAxis({ ...axis, ...grid }) },
  };
  const text = (field: string, style: object): Layer => ({
    mark: { type: 'text', ...style, ...silentMark },
    encoding: { text: { field } },
  });

  const marks: Layer[] = [
    {
      mark: { type: 'rect', ...explainedMark },
      encoding: {
        fill: { condition: { test: 'datum.actual === datum.predicted', value: RIGHT_COLOR }, value: WRONG_COLOR },
        fillOpacity: { field: 'shade', type: 'quantitative', scale: null },
      },
    },
    {
      transform: [{ filter: 'datum.actual === datum.predicted' }],
      mark: { type: 'rect', filled: false, stroke: RIGHT_COLOR, strokeWidth: 1, ...silentMark },
    },
    {
      ...text('count', { fontSize: cell.fontSize, fontWeight: roomy ? 600 : 'normal', dy: roomy ? -7 : 0.5 }),
      // A count that would spill into its neighbours is left to the tooltip.
      transform: [{ filter: `length(datum.count) <= ${cell.digits}` }],
    },
  ];
  if (roomy) marks.push({ ...text('share', { dy: 11 }), transform: [{ filter: '!datum.empty' }] });

  return chartSpec(frame, {
    size: { width: cell.width * classes.length, height: cell.height * classes.length },
    xTitle: `Predicted ${target}`,
    yTitle: `Actual ${target}`,
    labels: cell.labels,
    layers: [{ data: { values: cells }, encoding: position, layer: marks }],
  });
}
