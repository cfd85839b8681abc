import type { TopLevelSpec } from 'vega-lite';
import { LABEL_SIZE, themeConfig, type ChartTheme } from './theme';

/*
 * Vega-Lite reads field names as paths and splices titles into expressions, and Vega keys objects by the values of a
 * discrete scale. So users' text never goes into a spec itself. Fields have fixed keys, classes are indices, and text
 * travels as data: titles and labels through `chartSpec`, tooltips and descriptions in each row through `explained`.
 */

export type ChartSpec = TopLevelSpec;
export type Layer = Extract<TopLevelSpec, { layer: unknown }>['layer'][number];

/** The room that a chart is drawn in. */
export interface Frame {
  theme: ChartTheme;
  width: number;
  /** The height of the tallest plot that shows whole without scrolling. A saved picture has no such limit. */
  room?: number;
}

/** The wanted height, limited to what fits in the panel. */
export const heightWithin = ({ room = Infinity }: Frame, wanted: number): number => Math.min(room, Math.round(wanted));

export interface Tooltip {
  heading: string;
  lines: [name: string, value: string][];
}

export const inWords = ({ heading, lines }: Tooltip, separator = '; '): string =>
  [heading, ...lines.map((line) => line.join(': '))].join(separator);

/** The fields that give a row its tooltip, and the same words for screen readers. */
export function explained(heading: string, lines: Tooltip['lines']): { tooltip: Tooltip; description: string } {
  return { tooltip: { heading, lines }, description: inWords({ heading, lines }) };
}

/** For a mark whose rows are `explained`. */
export const explainedMark = { tooltip: { signal: 'datum.tooltip' }, description: { expr: 'datum.description' } };

/** For a decorative mark, with no tooltip or screen reader text. */
export const silentMark = { aria: false, tooltip: null };

/** For an axis or a legend whose values are indices into the chart's `labels`. */
export const labelled = { labelExpr: 'labels[datum.value] || ""' };

export const xAxis = <Options extends object>(options: Options) => ({ ...options, title: { signal: 'xTitle' } });
export const yAxis = <Options extends object>(options: Options) => ({ ...options, title: { signal: 'yTitle' } });

/** A generous average in pixels, for layout where text cannot be measured. */
export const CHARACTER_WIDTH = 0.6 * LABEL_SIZE;

/** Fits text on one line. It is cut in the middle, since long names often differ only at the end. */
export function shortened(text: string, pixels: number): string {
  const letters = [...text.replace(/\s+/g, ' ')];
  const most = Math.max(3, Math.floor(pixels / CHARACTER_WIDTH));
  if (letters.length <= most) return letters.join('');
  const tail = Math.floor((most - 1) / 3);
  return [...letters.slice(0, most - 1 - tail), '…', ...letters.slice(letters.length - tail)].join('');
}

/** The pixels around every chart. */
export const PADDING = 4;

interface ChartParts {
  /** The size of the plot. Without a width, the plot takes what its axes leave of the frame. */
  size: { height: number; width?: number };
  xTitle: string;
  yTitle: string;
  labels?: string[];
  layers: Layer[];
}

export function chartSpec(frame: Frame, { size, xTitle, yTitle, labels = [], layers }: ChartParts): ChartSpec {
  const width = size.width ?? frame.width;
  return {
    width,
    height: size.height,
    autosize: { type: size.width === undefined ? 'fit-x' : 'pad', contains: size.width ? 'content' : 'padding' },
    padding: PADDING,
    config: themeConfig(frame.theme),
    params: [
      { name: 'xTitle', value: shortened(xTitle, Math.max(width - 60, 200)) },
      { name: 'yTitle', value: shortened(yTitle, Math.max(size.height, 200)) },
      { name: 'labels', value: labels },
    ],
    layer: layers,
  };
}
