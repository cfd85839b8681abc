import type { Tooltip } from './spec';

/** Replaces vega-tooltip's own format, which gives keys such as `image` and `title` a meaning. */
export function tooltipHtml({ heading, lines }: Tooltip, escape: (text: string) => string): string {
  const rows = lines.map(([name, value]) => `<tr><th>${escape(name)}</th><td>${escape(value)}</td></tr>`);
  return `<strong>${escape(heading)}</strong><table>${rows.join('')}</table>`;
}
