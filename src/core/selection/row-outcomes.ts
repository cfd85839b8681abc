import { lastAtMost } from '../binary-search';
import type { RowSet } from '../evaluate/row-sets';
import { predictRows } from '../model/predict/predict';
import type { Runner } from '../parallel';
import type { Problem } from '../prepare/problem';
import { sampleOf } from '../train/fit';
import type { Run } from '../train/run';
import { type RowOutcome, outcomeAt } from './outcome';
import { exposureColumn } from '../prepare/exposure';

export type RowRole = 'train' | 'test' | 'leftOut';

function findRow(problem: Problem, row: number): { role: RowRole; position: number } {
  for (const role of ['train', 'test'] as const) {
    const position = lastAtMost(problem[role].rows, row);
    if (problem[role].rows[position] === row) return { role, position };
  }
  return { role: 'leftOut', position: -1 };
}

export const roleOf = (problem: Problem, row: number): RowRole => findRow(problem, row).role;

async function predictLeftOut(run: Run, row: number, runner: Runner): Promise<RowOutcome | null> {
  const model = run.model();
  const { target, decision } = model;
  const predictions = await predictRows(
    model,
    { columns: run.problem.train.columns, rows: Uint32Array.of(row) },
    runner,
  );
  if (target.exposure) predictions[0] *= exposureColumn(run.problem.table, target.exposure.name).values[row];
  return outcomeAt({ target, decision, y: Float64Array.of(NaN), predictions }, 0);
}

/**
 * The prediction for any row of the table. A training row uses `rowSet`'s predictions, such as out-of-bag, if given.
 */
export async function outcomeOfRow(run: Run, row: number, runner: Runner, rowSet?: RowSet): Promise<RowOutcome | null> {
  const { role, position } = findRow(run.problem, row);
  if (role === 'leftOut') return predictLeftOut(run, row, runner);
  const from = rowSet && sampleOf(run.problem, rowSet) === run.problem[role] ? rowSet : role;
  return outcomeAt(run.scored(from, await run.predictions(from, runner)), position);
}
