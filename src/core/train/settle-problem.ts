import type { Experiment } from '../experiment';
import { constrainedNames } from '../learn/constraints';
import type { Runner } from '../parallel';
import { auditColumns } from '../prepare/audit/column-audit';
import { namesSubject } from '../prepare/audit/name-hint';
import { defineProblem } from '../prepare/define-problem';
import { addParts, partsOf, withColumns } from '../prepare/features/parts/add-parts';
import { partColumns } from '../prepare/features/parts/part-columns';
import type { Problem } from '../prepare/problem';
import type { TestFile } from '../prepare/test-file';
import { findColumn } from '../table/names';
import type { Table } from '../table/table';
import { trialGain } from './trial-forest';

/** Standard errors by which a text's words must help. */
const CLEAR_GAIN = 2;

/** Of the columns that the audit left out: codes that repeat and bear on the target, and texts whose words help. */
async function usefulLeftOuts(problem: Problem, runner: Runner): Promise<{ codes: Set<string>; texts: string[] }> {
  const [codes, texts] = [new Set<string>(), [] as string[]];
  for (const { column: name, reason } of problem.leftOut) {
    // A model that knew its patients would be tested on them.
    if ((reason !== 'identifier' && reason !== 'free-text') || (reason === 'identifier' && namesSubject(name)))
      continue;
    const column = findColumn(problem.table, name);
    const parts = partsOf(column, problem, reason === 'identifier');
    if (parts.length === 0) continue;
    if (reason === 'identifier') codes.add(name);
    else if ((await trialGain(problem, [...problem.train.columns, ...partColumns(parts, column)], runner)) > CLEAR_GAIN)
      texts.push(name);
  }
  return { codes, texts };
}

/**
 * Past the training period a raw date can only repeat its last value, and it crowds out the parts that do carry over.
 * It stays where later training rows show that it helps, as with a trend.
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
  // A named code is one too.
  for (const [{ name }, { reason }] of auditColumns(
    table,
    problem.train.columns.map(({ name }) => findColumn(table, name)),
    settings,
  )) {
    if (reason === 'identifier') codes.add(name);
  }
  // A part, such as a date's weekday, could undo a constraint on its column.
  const whole = new Set(constrainedNames(settings).map((name) => findColumn(table, name).name));
  return withUsefulDates(addParts(problem, codes, whole), runner);
}
