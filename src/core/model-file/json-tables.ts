import { expect } from './damage';

// JSON in which an array of objects with the same keys is stored column by column. Similar values are then adjacent,
// and a list of names that occurs twice is an exact repeat, so the text compresses far better.

const LEAST_ROWS = 4;

type Row = Record<string, unknown>;

const isRow = (value: unknown): value is Row => typeof value === 'object' && value !== null && !Array.isArray(value);
const isList = (value: unknown): value is unknown[] => Array.isArray(value);
const keysOf = (row: Row): string[] => Object.keys(row).filter((key) => row[key] !== undefined);

function asTable(_: string, value: unknown): unknown {
  if (!Array.isArray(value) || value.length < LEAST_ROWS || !value.every(isRow)) return value;
  const keys = keysOf(value[0]);
  const outline = JSON.stringify(keys);
  if (keys.length === 0 || value.some((row) => JSON.stringify(keysOf(row)) !== outline)) return value;
  return { '#keys': keys, '#columns': keys.map((key) => value.map((row) => row[key])) };
}

function asRows(_: string, value: unknown): unknown {
  if (!isRow(value)) return value;
  const { '#keys': keys, '#columns': columns } = value;
  if (!isList(keys) || !isList(columns)) return value;
  expect(columns.every(isList) && columns.length === keys.length && keys.length > 0, 'a table is uneven');
  expect(new Set(columns.map(({ length }) => length)).size === 1, 'a table is uneven');
  return columns[0].map((_, row) => Object.fromEntries(keys.map((key, index) => [String(key), columns[index][row]])));
}

export const stringifyTables = (value: unknown): string => JSON.stringify(value, asTable);
export const parseTables = (text: string): unknown => JSON.parse(text, asRows);
