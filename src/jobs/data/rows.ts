import { clipped } from '../../core/describe/distribution';
import type { ExperimentInput } from '../../core/experiment';
import { memoPer } from '../../core/memo';
import type { Runner } from '../../core/parallel';
import type { RowOutcome } from '../../core/selection/outcome';
import { type FileLine, lineOfRow, type RowMark, type RowPlace } from '../../core/selection/places';
import { outcomeOfRow, roleOf, type RowRole } from '../../core/selection/row-outcomes';
import { type SelectedRows, selectRows } from '../../core/selection/select-rows';
import { type RowSelection, rowSetOf } from '../../core/selection/selection';
import { shownCell } from '../../core/table/cell-text';
import { findColumn } from '../../core/table/names';
import { withoutParts } from '../../core/table/part';
import type { RowSet, Run } from '../../core/train/run';
import type { Job, StepContext } from '../job';
import { type Origin, placeRows, rowOnLine } from './row-places';

/** Editors slow down under many more decorations. */
const MOST_MARKS = 5000;
const MOST_COLUMNS = 30;

interface SelectionInput {
  experiment: ExperimentInput;
  selection: RowSelection;
}

export interface RowMarks {
  total: number;
  wrong: number;
  /** The first rows of the selection. */
  marks: RowMark[];
}

export interface RowPage {
  /** The model's first `MOST_COLUMNS` columns, and how many more it has. */
  columns: string[];
  moreColumns: number;
  rows: { place: RowPlace; role: RowRole; outcome: RowOutcome | null; cells: string[] }[];
}

export interface RowFacts extends FileLine {
  row: number;
  role: RowRole;
  outcome: RowOutcome | null;
  /** The target's cell, which a left-out row has too. */
  targetText: string;
  /** The out-of-bag or cross-validated prediction for a training row, if it was asked for. */
  heldOut: { rowSet: RowSet; outcome: RowOutcome } | null;
}

const selections = memoPer<Run, SelectedRows>(1);

function selected(run: Run, selection: RowSelection, runner: Runner): Promise<SelectedRows> {
  return selections(run).get(selection, runner, () => selectRows(run, selection, runner));
}

async function trained(input: ExperimentInput, { session, runner }: StepContext): Promise<[Run, Origin]> {
  const { source } = session;
  const run = await session.run(input, runner);
  return [run, { problem: run.problem, experiment: run.experiment, source }];
}

/** The lines to highlight for a selection. */
export const rowMarks: Job<SelectionInput, RowMarks> = async ({ experiment, selection }, context) => {
  const [run, origin] = await trained(experiment, context);
  const { rows, wrong } = await selected(run, selection, context.runner);
  const places = placeRows(origin, [...rows.subarray(0, MOST_MARKS)]);
  return { total: rows.length, wrong, marks: places.map((place, index) => ({ ...place, isWrong: index < wrong })) };
};

/** Some rows of a selection, in its order. */
export const rowPage: Job<SelectionInput & { from: number; count: number }, RowPage> = async (input, context) => {
  const { selection, from, count } = input;
  const [run, origin] = await trained(input.experiment, context);
  const rows = [...(await selected(run, selection, context.runner)).rows.subarray(from, from + count)];
  const places = placeRows(origin, rows);
  const used = withoutParts(run.problem.train.columns).toSorted((a, b) => a.field - b.field);
  const columns = used.slice(0, MOST_COLUMNS);
  const described = rows.map(async (row, index) => ({
    place: places[index],
    role: roleOf(run.problem, row),
    outcome: await outcomeOfRow(run, row, context.runner, rowSetOf(selection)),
    cells: columns.map((column) => clipped(shownCell(column, row))),
  }));
  return {
    columns: columns.map(({ name }) => name),
    moreColumns: used.length - columns.length,
    rows: await Promise.all(described),
  };
};

/** The row on a line of a file, if there is one, with its prediction. */
export const rowFacts: Job<{ experiment: ExperimentInput; at: FileLine; rowSet?: RowSet }, RowFacts | null> = async (
  { experiment, at, rowSet },
  context,
) => {
  const [run, origin] = await trained(experiment, context);
  const { problem } = run;
  const row = rowOnLine(origin, at);
  if (row === null) return null;
  const role = roleOf(problem, row);
  const isHeldOut = role === 'train' && (rowSet === 'outOfBag' || rowSet === 'crossValidated');
  const heldOut = isHeldOut && (await outcomeOfRow(run, row, context.runner, rowSet));
  return {
    row,
    ...lineOfRow(problem, row),
    role,
    outcome: await outcomeOfRow(run, row, context.runner),
    targetText: clipped(shownCell(findColumn(problem.table, problem.target.name), row)),
    heldOut: rowSet && heldOut ? { rowSet, outcome: heldOut } : null,
  };
};
