import { Handler } from 'vega-tooltip';
import type { Tooltip } from './spec';

const TOOLTIP_ID = 'chart-tooltip';

/** Replaces vega-tooltip's own format, which gives keys such as `image` and `title` a meaning. */
export function tooltipHtml({ heading, lines }: Tooltip, escape: (text: string) => string): string {
  const rows = lines.map(([name, value]) => `<tr><th>${escape(name)}</th><td>${escape(value)}</td></tr>`);
  return `<strong>${escape(heading)}</strong><table>${rows.join('')}</table>`;
}

/** The page's one tooltip, which the pointer and the keyboard share. */
export const tooltipHandler = new Handler({ id: TOOLTIP_ID, disableDefaultStyle: true, formatTooltip: tooltipHtml })
  .call as (handler: unknown, event: MouseEvent, item: unknown, tooltip: Tooltip | null) => void;

/** Shows the tooltip to the right of a box on the screen, so as not to cover it. */
export function showTooltip({ x, y, width, height }: DOMRect, tooltip: Tooltip): void {
  tooltipHandler(null, new MouseEvent('mousemove', { clientX: x + width, clientY: y + height / 2 }), null, tooltip);
}

export const hideTooltip = (): void => document.getElementById(TOOLTIP_ID)?.classList.remove('visible');
