import type { Config } from 'vega-lite';

/** The font and colours of a chart, as plain CSS values. */
export interface ChartTheme {
  font: string;
  foreground: string;
  background: string;
  muted: string;
  warning: string;
  highContrast: boolean;
}

export const LABEL_SIZE = 11;

export function themeConfig({ font, foreground, muted, highContrast }: ChartTheme): Config {
  return {
    font,
    background: 'transparent',
    view: { stroke: null },
    axis: {
      domainColor: foreground,
      domainOpacity: highContrast ? 1 : 0.35,
      tickColor: foreground,
      tickOpacity: highContrast ? 1 : 0.35,
      tickSize: 4,
      gridColor: foreground,
      gridOpacity: highContrast ? 0.3 : 0.1,
      labelColor: highContrast ? foreground : muted,
      labelFontSize: LABEL_SIZE,
      labelPadding: 4,
      labelSeparation: 6,
      titleColor: foreground,
      titleFontSize: LABEL_SIZE + 1,
      titleFontWeight: 'normal',
      titlePadding: 8,
    },
    legend: {
      orient: 'bottom',
      offset: 12,
      labelColor: foreground,
      labelFontSize: LABEL_SIZE + 1,
      labelLimit: 0,
      columnPadding: 16,
      rowPadding: 4,
    },
    text: { color: foreground, fontSize: LABEL_SIZE },
    rule: { color: foreground },
    line: { strokeWidth: 2, strokeJoin: 'round' },
  };
}
