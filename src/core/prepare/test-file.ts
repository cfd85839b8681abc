import { InputError } from '../errors';
import type { Experiment } from '../experiment';
import { rowKeys } from './known-rows/row-hashes';
import { holdsAll, holdsCopies } from './known-rows/seen-rows';
import { requireUsable } from '../read/trained/new-rows';
import { sharedCopy } from '../shared-arrays';
import { firstPositions, valuesAt } from '../table/cells';
import { findColumn } from '../table/names';
import { stackTables } from '../table/stack';
import type { Column, Table } from '../table/table';
import { quoted } from '../words';
import type { Problem } from './problem';
import { readTarget } from './target/target';
import { usableRows } from './usable-rows';
import { weightColumn, weightsAt } from './weight-column';
import { type Notice } from '../notice';
import { say } from '../wording';

/** A file of test rows, read with the training table's column types and formats. */
export interface TestFile {
  name: string;
  table: Table;
}

const HASH_BYTES = 5;

/** Whether a test file holds copies of training rows, and not merely rows that equal one by chance. */
export function testsOnTrainingRows({ testFile, train, test }: Problem, target: Column): boolean {
  if (!testFile) return false;
  const [known, tested] = [train, test].map(({ rows }) =>
    rowKeys([target, ...train.columns], undefined, rows, HASH_BYTES),
  );
  return (known.length === tested.length && holdsAll(known, tested)) || holdsCopies(known, tested, HASH_BYTES);
}

function inTestFile<Result>(name: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw error instanceof InputError ? new InputError(say`In the test file ${quoted(name)}: ${error}`) : error;
  }
}

/** Adds a test file's rows to a problem that was defined without them, so that they cannot influence it. */
export function withTestFile(problem: Problem, { name, table: own }: TestFile, settings: Experiment): Problem {
  const { target, train } = problem;
  const used = train.columns.map((column) => column.name);
  const needed = [target.name, ...used];
  if (settings.exposure !== undefined) needed.push(findColumn(problem.table, settings.exposure).name);
  const weight = weightColumn(problem.table, settings);
  if (weight) needed.push(weight.name);
  requireUsable(own, name, needed);

  const firstRow = problem.table.rowCount;
  const table = stackTables(problem.table, own);
  const columnsOf = ({ columns }: Table) => {
    const byName = new Map(columns.map((column) => [column.name, column]));
    return used.flatMap((wanted) => byName.get(wanted) ?? []);
  };

  const { y, unseen } = readTarget(findColumn(table, target.name), settings, firstPositions(firstRow));
  const usable = inTestFile(name, () =>
    usableRows(
      {
        table: own,
        target: findColumn(own, target.name),
        y: y.subarray(firstRow),
        unseen: unseen.map((row) => row - firstRow),
        columns: columnsOf(own),
        splitRule: { by: 'random', column: null },
      },
      settings,
    ),
  );
  if (usable.rows.length === 0) {
    throw new InputError(
      `No row of the test file ${quoted(name)} has a value of ${quoted(target.name)} that can be scored; ` +
        'choose another file.',
    );
  }
  const rows = sharedCopy(
    Uint32Array,
    usable.rows.map((row) => row + firstRow),
  );

  const matters = ({ code, severity }: Notice) =>
    severity === 'warning' || code === 'settled-format' || code === 'subtotal-rows';
  // Lines and fixes are dropped, since the front ends would apply them to the data file.
  const located = (notice: Notice): Notice => ({
    code: notice.code,
    severity: notice.severity,
    column: null,
    ...say`In the test file ${quoted(name)}: ${notice}`,
  });
  const columns = columnsOf(table);
  const { delimiter, origin, headerLine } = own;
  const notices = own.notices.filter(({ column }) => column === null || needed.includes(column)).map(located);
  const formats = new Map(own.columns.map((column) => [column.name, column.format]));
  return {
    ...problem,
    table,
    testFile: { name, firstRow, delimiter, origin, headerLine, formats, notices },
    train: { ...train, columns },
    test: { columns, rows, y: sharedCopy(Float64Array, valuesAt(y, rows)), ...weightsAt(table, settings, rows) },
    notices: [...problem.notices, ...notices.filter(matters), ...usable.notices.map(located)],
  };
}
