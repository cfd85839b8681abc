import { InputError } from '../errors';
import { quoted } from '../words';

export const SQL_DIALECTS = ['standard', 'spark'] as const;
export type SqlDialect = (typeof SQL_DIALECTS)[number];

export interface SqlSyntax {
  engines: string;
  name: (name: string) => string;
  text: (text: string) => string;
  textType: string;
  doubleType: string;
  withoutSign: (text: string) => string;
  /** Adds from first to last. Spark's stack overflows on a long chain of plus signs. */
  sum: (terms: string[]) => string;
  /** DuckDB's planning time grows much faster than the length of a sum. */
  treesPerStep: number;
  /** Keeps the planner from pasting a step's expressions into each place that uses them. Spark never does. */
  step: string;
}

export const SQL_SYNTAX: Record<SqlDialect, SqlSyntax> = {
  standard: {
    engines: 'DuckDB, PostgreSQL and SQLite',
    name: (name) => `"${name.replaceAll('"', '""')}"`,
    text: (text) => `'${text.replaceAll("'", "''")}'`,
    textType: 'TEXT',
    doubleType: 'DOUBLE PRECISION',
    withoutSign: (text) => `LTRIM(${text}, ' +-.')`,
    sum: (terms) => terms.join('\n    + '),
    treesPerStep: 20,
    step: 'AS MATERIALIZED',
  },
  // Spark substitutes ${variables} before it parses, even inside quotes.
  spark: {
    engines: 'Spark SQL',
    name(name) {
      if (name.includes('${')) {
        throw new InputError(
          `Spark would read the "\${" in ${quoted(name)} as a variable; rename it and export again.`,
        );
      }
      return `\`${name.replaceAll('`', '``')}\``;
    },
    text: (text) => `'${text.replace(/['\\]/g, '\\$&').replaceAll('${', '\\u0024{')}'`,
    textType: 'STRING',
    doubleType: 'DOUBLE',
    withoutSign: (text) => `TRIM(LEADING ' +-.' FROM ${text})`,
    sum: (terms) => `AGGREGATE(ARRAY(${terms.join(',\n    ')}), 0e0, (total, vote) -> total + vote)`,
    treesPerStep: Number.MAX_SAFE_INTEGER,
    step: 'AS',
  },
};

/** Without an exponent, a literal is a DECIMAL or an integer, and is rounded or divided as one. */
export const sqlDouble = (value: number): string => (String(value).includes('e') ? String(value) : `${value}e0`);
