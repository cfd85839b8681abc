import { arch, availableParallelism, cpus, totalmem, type } from 'node:os';
import { plural } from '../src/core/words';

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

export const geometricMean = (values: number[]): number =>
  Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);

/** Columns of labels, then columns of figures; padded so that it reads well in a terminal too. */
export function markdownTable(labels: string[], figures: string[], rows: string[][]): string {
  const header = [...labels, ...figures];
  const widths = header.map((title, column) => Math.max(title.length, ...rows.map((row) => row[column].length)));
  const isFigure = (column: number) => column >= labels.length;
  const rule = widths.map((width, column) => (isFigure(column) ? ':' : '-').padStart(width, '-'));
  const pad = (cell: string, column: number) =>
    isFigure(column) ? cell.padStart(widths[column]) : cell.padEnd(widths[column]);
  return [header, rule, ...rows].map((row) => `| ${row.map(pad).join(' | ')} |`).join('\n');
}

export const describeMachine = (): string =>
  [
    cpus()[0].model,
    plural(availableParallelism(), 'core'),
    `${Math.round(totalmem() / 2 ** 30)} GiB`,
    `${type()} ${arch()}`,
    `Node ${process.versions.node}`,
  ].join(', ');
