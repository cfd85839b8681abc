import { DuckDBInstance } from '@duckdb/node-api';
import initSqlJs from 'sql.js';

/** Each runs some statements and then a query in an empty database. */
export const SQL_ENGINES = {
  async DuckDB(setUp, query) {
    const instance = await DuckDBInstance.create(':memory:', { threads: '1' });
    const connection = await instance.connect();
    try {
      await connection.run(setUp);
      const result = await connection.runAndReadAll(query);
      return { columns: result.columnNames(), values: result.getRows() };
    } finally {
      connection.closeSync();
      instance.closeSync();
    }
  },
  async SQLite(setUp, query) {
    const database = new (await initSqlJs({ useOldExtensionFunctions: false })).Database();
    try {
      return database.run(setUp).exec(query)[0];
    } finally {
      database.close();
    }
  },
};

const name = (text) => `"${text.replaceAll('"', '""')}"`;
const literal = (cell) => (cell === null ? 'NULL' : `'${cell.replaceAll("'", "''")}'`);

/** The table `data`, whose first column numbers the rows. */
export function tableOf(header, rows, types = header.map(() => 'TEXT')) {
  const columns = header.map((column, index) => `${name(column)} ${types[index]}`);
  const cell = (text, column) => (types[column] === 'BOOLEAN' ? (text ?? 'NULL') : literal(text));
  const values = rows.map((row, id) => `(${id}, ${row.map(cell).join(', ')})`);
  return `CREATE TABLE data (row_order INTEGER, ${columns.join(', ')}); INSERT INTO data VALUES ${values.join(', ')}`;
}

export const predictionsOf = ({ values }, header) =>
  values
    .sort((a, b) => a[0] - b[0])
    .map((row) => ({ prediction: row[header.length + 1], probabilities: row.slice(header.length + 2) }));

/** What pandas reads as null by default. */
const NULLS = /^(|#N\/A|#N\/A N\/A|#NA|-?(NaN|nan)|<NA>|N\/A|n\/a|NA|NULL|null|None)$/;
const TYPES = Object.entries({
  BIGINT: /^-?\d{1,15}$/,
  'DOUBLE PRECISION': /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i,
  BOOLEAN: /^(true|false)$/i,
  DATE: /^\d{4}-\d\d-\d\d$/,
  TIMESTAMP: /^\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d(\.\d+)?)?)?$/,
});

/** The table as a loader that guesses types would make it, with NULL for NA and None. */
export function typedTableOf(header, rows) {
  const cells = rows.map((row) => row.map((cell) => (cell === null || NULLS.test(cell) ? null : cell)));
  const fits = (column, form) => cells.every((row) => row[column] === null || form.test(row[column]));
  const types = header.map((_, column) => TYPES.find(([, form]) => fits(column, form))?.[0] ?? 'TEXT');
  return tableOf(header, cells, types);
}

/** An exported query's `{ prediction, probabilities }` for each row of a CSV's cells, in their order. */
export async function runSql(query, header, rows, { engine = 'SQLite', typed = false } = {}) {
  return predictionsOf(await SQL_ENGINES[engine]((typed ? typedTableOf : tableOf)(header, rows), query), header);
}
