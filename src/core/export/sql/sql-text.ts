import { InputError } from '../../errors';
import type { TrainedColumn } from '../../table/trained-column';
import { quoted } from '../../words';
import type { SqlSyntax } from './sql-dialects';

// SQLite has no regular expressions, and the engines share no function that finds a character or reads a date. So cells
// are taken apart with REPLACE, TRIM and SUBSTR alone.

export const DIGITS = "'0123456789'";

/** Working columns by name. Each step may use those of the steps before it. */
export type SqlSteps = Record<string, string>[];

/** How a cell's text becomes a number: `value` holds the WHEN clauses of the forms that can be read. */
export interface Conversion {
  steps: SqlSteps;
  value: string;
}

export const replaced = (text: string, olds: readonly string[], by: string, syntax: SqlSyntax): string =>
  olds.reduce((inner, old) => `REPLACE(${inner}, ${syntax.text(old)}, ${syntax.text(by)})`, text);

/** `shapeOf` in SQL: every digit becomes 9. */
export const sqlShape = (text: string, syntax: SqlSyntax): string => replaced(text, [...'012345678'], '9', syntax);

/** The text from the first such character on, or '' if it has none. */
export const from = (text: string, character: string, { trimStart }: SqlSyntax): string =>
  trimStart(text, `REPLACE(${text}, '${character}', '')`);

/** The text without `ending`, which must be a suffix of it. */
export const before = (text: string, ending: string): string =>
  `SUBSTR(${text}, 1, LENGTH(${text}) - LENGTH(${ending}))`;

export const among = (text: string, options: readonly string[], syntax: SqlSyntax): string =>
  `${text} IN (${options.map(syntax.text).join(', ')})`;

/** Refuses a column that was trained on cells of a shape that the query could not read. */
export function requireShapes({ name, format }: TrainedColumn, isConverted: (shape: string) => boolean): void {
  const shape = format?.shapes?.find((one) => !isConverted(one));
  if (shape === undefined) return;
  throw new InputError(
    `SQL cannot read the column ${quoted(name)}, which has cells written like ${quoted(shape)}; ` +
      'train on plain numbers or ISO dates there, or save the model and predict with that.',
  );
}
