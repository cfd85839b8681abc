import { labelled } from './spec';

const DASHES = [
  [1, 0],
  [7, 3],
  [2, 3],
  [9, 3, 2, 3],
  [12, 5],
  [4, 4],
  [8, 2, 2, 2, 2, 2],
  [1, 5],
];

/** How many lines can be told apart without their colours. */
export const MOST_SERIES = DASHES.length;

export const dashesOf = (series: number): number[] => DASHES[series % MOST_SERIES];

interface SeriesStyle {
  color: string;
  /** Below `MOST_SERIES`; 0 is a solid line. */
  dash: number;
}

/** Colour, dashes and one legend for lines whose `series` field is an index into `styles` and the chart's labels. */
export function seriesEncoding(styles: SeriesStyle[], columns: number) {
  const domain = [...styles.keys()];
  const legend = { ...labelled, title: null, columns, symbolType: 'stroke', symbolSize: 600, symbolStrokeWidth: 2 };
  const series = { field: 'series', type: 'nominal', legend } as const;
  return {
    color: { ...series, scale: { domain, range: styles.map((style) => style.color) } },
    strokeDash: { ...series, scale: { domain, range: styles.map((style) => DASHES[style.dash]) } },
  };
}
