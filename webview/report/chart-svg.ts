import { parse, textMetrics, View } from 'vega';
import { compile } from 'vega-lite';
import type { ChartSpec } from '../shared/charts/spec';
import { textWidth } from '../shared/text-fit';

declare module 'vega' {
  export const textMetrics: { width: (item: { fontSize?: number }, text: unknown) => number };
}

// Without a canvas, Vega assumes 0.8 em for every letter, which spreads legends and drops labels that would fit.
textMetrics.width = ({ fontSize = 11 }, text) => textWidth(String(text), fontSize);

/** Draws a spec without a DOM. */
export async function chartSvg(spec: ChartSpec): Promise<string> {
  const view = new View(parse(compile(spec).spec), { renderer: 'none' });
  return view.toSVG().finally(() => view.finalize());
}
