import type { Experiment } from '../experiment';
import { constrainedNames } from '../setting-names';
import type { Runner } from '../parallel';
import { auditColumns } from '../prepare/audit/column-audit';
import { namesKind, namesSubject } from '../prepare/audit/name-hint';
import { defineProblem } from '../prepare/define-problem';
import { addParts, partsOf, withColumns } from '../prepare/features/parts/add-parts';
import { LARGE_CATEGORY } from '../prepare/features/parts/level-means';
import { partColumns } from '../prepare/features/parts/part-columns';
import type { LeftOut, Problem } from '../prepare/problem';
import type { TestFile } from '../prepare/test-file';
import { valuesAt } from '../table/cells';
import { distinctValues } from '../table/column-values';
import { findColumn } from '../table/names';
import type { Column, Table } from '../table/table';
import { trialGain } from './trial-forest';

/** A text column is used only if its words lower the loss by this many standard errors. */
const CLEAR_GAIN = 2;

/** Whether a column that the audit left out may be a code, such as a postcode, that is safe to learn from. */
function mayBeCode({ column: name, reason }: LeftOut, { splitRule }: Problem): boolean {
  if (namesKind(name)) return reason === 'identifier' || reason === 'row-number';
  // Any other identifier may name a subject, such as a patient, which would leak across a random split.
  return reason === 'identifier' && !namesSubject(name) && splitRule.by !== 'random';
}

/**
 * Finds the useful columns that the audit left out: repeating codes associated with the target, and texts whose words
 * help.
 */
async function usefulLeftOuts(problem: Problem, runner: Runner): Promise<{ codes: string[]; texts: string[] }> {
  const [codes, texts]: string[][] = [[], []];
  for (const leftOut of problem.leftOut) {
    const isCode = mayBeCode(leftOut, problem);
    if (!isCode && leftOut.reason !== 'free-text') continue;
    const column = findColumn(problem.table, leftOut.column);
    const parts = partsOf(column, problem, isCode);
    if (parts.length === 0) continue;
    if (isCode) codes.push(column.name);
    else if ((await trialGain(problem, [...problem.train.columns, ...partColumns(parts, column)], runner)) > CLEAR_GAIN)
      texts.push(column.name);
  }
  return { codes, texts };
}

/**
 * Finds the columns to treat as codes: identifiers that the user included, and whole numbers named like a postcode. The
 * latter stay numbers if their order predicts better than their target means, as when close codes are close places.
 */
async function codesInUse(problem: Problem, settings: Experiment, runner: Runner): Promise<string[]> {
  const { table, train } = problem;
  const findings = auditColumns(table, train.columns, settings);
  const codes: string[] = [];
  for (const column of train.columns) {
    if (findings.get(column)?.reason === 'identifier') codes.push(column.name);
    else if (namesKind(column.name) && hasManyCodes(column, train.rows)) {
      const others = new Set(train.columns.flatMap((other) => (other === column ? [] : other.name)));
      const { columns } = addParts(problem, new Set([column.name]), others).train;
      if (columns !== train.columns && (await trialGain(problem, columns, runner)) > 0) codes.push(column.name);
    }
  }
  return codes;
}

const hasManyCodes = (column: Column, rows: Uint32Array): boolean =>
  column.type === 'number' &&
  rows.every((row) => !(column.values[row] % 1)) &&
  distinctValues(valuesAt(column.values, rows), LARGE_CATEGORY) === null;

/**
 * Under a split by time, trees cannot extrapolate a raw date, and it crowds out parts such as the weekday that do
 * generalise. It is kept only if it helps on later training rows, as with a trend.
 */
async function withUsefulDates(problem: Problem, runner: Runner): Promise<Problem> {
  const { columns } = problem.train;
  const dated = new Set(columns.flatMap(({ part }) => part?.column ?? []));
  const idle = columns.map((column) =>
    column.type === 'date' && dated.has(column.name) ? { ...column, isIdle: true } : column,
  );
  if (problem.splitRule.by !== 'time' || idle.every((column, index) => column === columns[index])) return problem;
  return (await trialGain(problem, idle, runner)) > 0 ? withColumns(problem, idle) : problem;
}

/** Defines an experiment's problem, with the features that are derived from its dates, texts and large categories. */
export async function settleProblem(
  table: Table,
  settings: Experiment,
  runner: Runner,
  testFile?: TestFile,
): Promise<Problem> {
  const plain = defineProblem(table, settings, runner.cancelled, testFile);
  const { codes, texts } = await usefulLeftOuts(plain, runner);
  const admitted = [...codes, ...texts];
  const problem = admitted.length > 0 ? defineProblem(table, settings, runner.cancelled, testFile, admitted) : plain;
  codes.push(...(await codesInUse(problem, settings, runner)));
  // A part, such as a date's weekday, could undo a constraint on its column.
  const whole = new Set(constrainedNames(settings).map((name) => findColumn(table, name).name));
  return withUsefulDates(addParts(problem, new Set(codes), whole), runner);
}
