import { InputError } from '../../errors';
import { quoted } from '../../words';

export const SQL_DIALECTS = ['standard', 'spark'] as const;
export type SqlDialect = (typeof SQL_DIALECTS)[number];

export interface SqlSyntax {
  engines: string;
  name: (name: string) => string;
  text: (text: string) => string;
  textType: string;
  doubleType: string;
  /** Both arguments are SQL. */
  trimStart: (text: string, characters: string) => string;
  trimEnd: (text: string, characters: string) => string;
  /** A numeric expression that stops the query with a message. */
  fail: (message: string) => string;
  /** Whether a cell that prints as a number under 1,000 is stored as a number. */
  isStoredNumber: (cell: string) => string;
  /** What the query's opening comment adds. */
  advice: string[];
  /** Adds from first to last. Spark's stack overflows on a long chain of plus signs. */
  sum: (terms: string[]) => string;
  /** DuckDB's planning time grows much faster than the length of a sum. */
  treesPerStep: number;
  /** The CTE keyword. MATERIALIZED stops a planner from inlining a step wherever it is used; Spark does not need it. */
  step: string;
}

export const SQL_SYNTAX: Record<SqlDialect, SqlSyntax> = {
  standard: {
    engines: 'DuckDB, PostgreSQL and SQLite',
    name: (name) => `"${name.replaceAll('"', '""')}"`,
    text: (text) => `'${text.replaceAll("'", "''")}'`,
    textType: 'TEXT',
    doubleType: 'DOUBLE PRECISION',
    trimStart: (text, characters) => `LTRIM(${text}, ${characters})`,
    trimEnd: (text, characters) => `RTRIM(${text}, ${characters})`,
    // SQLite casts any text to a number, but it does quote a bad JSON path in an error.
    fail: (message) => `CAST(COALESCE(CAST('0' AS JSON) ->> ('$ ' || ${message}), ${message}) AS DOUBLE PRECISION)`,
    // The engines share no typeof function. As a number this literal exceeds the cell, but as text it sorts first.
    isStoredNumber: (cell) => `${cell} < ' 09999'`,
    advice: ["PostgreSQL's JIT compiler makes a large query about 3.6 times slower; run SET jit = off; first."],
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
    trimStart: (text, characters) => `TRIM(LEADING ${characters} FROM ${text})`,
    trimEnd: (text, characters) => `TRIM(TRAILING ${characters} FROM ${text})`,
    fail: (message) => `CAST(RAISE_ERROR(${message}) AS DOUBLE)`,
    isStoredNumber: (cell) => `TYPEOF(${cell}) <> 'string'`,
    advice: [],
    sum: (terms) => `AGGREGATE(ARRAY(${terms.join(',\n    ')}), 0e0, (total, vote) -> total + vote)`,
    treesPerStep: Number.MAX_SAFE_INTEGER,
    step: 'AS',
  },
};

/** Adds an exponent, without which a literal is a DECIMAL or an integer and is rounded or divided as one. */
export const sqlDouble = (value: number): string => (String(value).includes('e') ? String(value) : `${value}e0`);
