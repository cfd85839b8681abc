import type { RowSet } from '../evaluate/row-sets';
import { rowsAtNode } from '../explain/nodes/node-rows';
import type { Runner } from '../parallel';
import { sortedOrder } from '../sorted-order';
import { sampleOf } from '../train/fit';
import type { Run } from '../train/run';
import { isWrong, merit, type RowOutcome, outcomeAt } from './outcome';
import { outcomeOfRow } from './row-outcomes';
import { type RowSelection, rowSetOf } from './selection';

export interface SelectedRows {
  /** Rows of the table, the most confidently wrong first. */
  rows: Uint32Array;
  /** How many rows are misclassified. They come first in `rows`. */
  wrong: number;
}

/** The rows that a selection names, the worst predicted first. */
export async function selectRows(run: Run, selection: RowSelection, runner: Runner): Promise<SelectedRows> {
  const rows: number[] = [];
  const merits: number[] = [];
  let wrong = 0;
  const add = (row: number, outcome: RowOutcome | null) => {
    rows.push(row);
    merits.push(merit(outcome));
    if (isWrong(outcome)) wrong++;
  };
  const scoredOn = async (set: RowSet) => run.scored(set, await run.predictions(set, runner));

  if (selection.kind === 'rows') {
    for (const row of new Set(selection.rows)) {
      if (row in run.problem.table.lines) add(row, await outcomeOfRow(run, row, runner, rowSetOf(selection)));
    }
  } else if (selection.kind === 'cell') {
    const scored = await scoredOn(selection.rowSet);
    sampleOf(run.problem, selection.rowSet).rows.forEach((row, position) => {
      const outcome = scored.y[position] === selection.actual ? outcomeAt(scored, position) : null;
      if (outcome?.predicted === selection.predicted) add(row, outcome);
    });
  } else {
    const tree = Math.min(selection.tree, run.fit.forest.trees.length - 1);
    for (const set of ['test', 'train'] as const) {
      const [sample, scored] = [run.problem[set], await scoredOn(set)];
      for (const position of rowsAtNode(run, tree, selection.path, sample)) {
        add(sample.rows[position], outcomeAt(scored, position));
      }
    }
  }
  return { rows: sortedOrder(merits).map((index) => rows[index]), wrong };
}
