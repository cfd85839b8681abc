import type { Experiment } from '../../../src/core/experiment';
import type { Override } from '../../../src/core/read/infer/overrides';

type Columns = Experiment['columns'];

/** The ways in which a column can be read. */
export const READINGS: { label: string; override: Override }[] = [
  { label: 'Number', override: { type: 'number' } },
  { label: 'Number 1,234.5', override: { type: 'number', decimal: 'point' } },
  { label: 'Number 1.234,5', override: { type: 'number', decimal: 'comma' } },
  { label: 'Category', override: { type: 'category' } },
  { label: 'Date', override: { type: 'date' } },
  { label: 'Date D/M/Y', override: { type: 'date', dateOrder: 'dmy' } },
  { label: 'Date M/D/Y', override: { type: 'date', dateOrder: 'mdy' } },
  { label: 'Text', override: { type: 'text' } },
];

export const overrideOf = (columns: Columns, name: string): Override | undefined =>
  columns.findLast((column) => column.name === name);

export function chosenReading(type: Override['type'], override: Override = {}) {
  const wanted = override.type ?? type;
  return READINGS.findLast(
    ({ override: { type, decimal, dateOrder } }) =>
      type === wanted && (!decimal || decimal === override.decimal) && (!dateOrder || dateOrder === override.dateOrder),
  );
}

/** Without an override, the column's type is inferred again. */
export function readingPatch(columns: Columns, name: string, override?: Override): Partial<Experiment> {
  const others = columns.filter((column) => column.name !== name);
  return { columns: override ? [...others, { name, ...override }] : others };
}
