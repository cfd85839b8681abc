import type { Reading } from '../experiment';
import { type Runner, throwIfCancelled } from '../parallel';
import { sharedConcat } from '../shared-arrays';
import { isOrdered, type Table } from '../table/table';
import type { TrainedColumn } from '../table/trained-column';
import type { Block, BlockSource, FieldRules } from './blocks';
import { type Habits, habitsOf } from './infer/choose-format';
import { foldNotices } from './infer/column-notices';
import { type ColumnPlan, inferredPlan, judgeColumn } from './infer/column-plan';
import { missingLevelsNotices } from './infer/level-column';
import { overridesByField, unusedOverrideNotices } from './infer/overrides';
import type { Piece } from './infer/pieces';
import { CellTally } from './infer/tally';
import { columnNames, namingNotices, onOneLine } from './layout/column-names';
import { oddRowNotices } from './layout/data-rows';
import { noRows, setAside, skipSubtotals } from './layout/layout';
import { endsInTotals, findSubtotals } from './layout/totals';

/** Plans the columns whose types are decided from outside, such as by a model. */
export interface KnownColumns {
  byField: (TrainedColumn | undefined)[];
  plan: (trained: TrainedColumn, tally: CellTally, habits: Habits, pieces: readonly Piece[]) => ColumnPlan;
}

/** Reads a file into typed columns. The table is the same for any chunk size and number of threads. */
export async function buildTable(
  source: BlockSource,
  reading: Reading,
  runner: Runner,
  known?: KnownColumns,
): Promise<Table> {
  const { layout, firstLines } = source;
  const { header, headerLine, delimiter, origin } = layout;
  const names = columnNames(header);
  const trained = known?.byField ?? [];
  const overrides = overridesByField(reading, names);
  const givenTypes = names.map((_, field) => trained[field]?.type ?? overrides.get(field)?.type);
  const rules = {
    isSpelled: Uint8Array.from(givenTypes, (type) => Number(type === 'category' || type === 'text')),
    missingCodes: names.map((_, field) => trained[field]?.format?.missingCodes ?? reading.missingCode),
  };
  const blocks: Block[] = [];
  const rawColumn = (field: number) => ({
    name: names[field],
    field,
    pieces: blocks.map(({ pieces }) => pieces[field]),
  });

  async function readBlocks(by: FieldRules, isWanted: (index: number) => boolean): Promise<void> {
    const indexes = [...firstLines.keys()].filter(isWanted);
    if (indexes.length > 0)
      (await source.read(indexes, by, runner)).forEach((block, at) => (blocks[indexes[at]] = block));
  }

  async function assemble(): Promise<Table> {
    const lines = sharedConcat(
      Uint32Array,
      blocks.map((block) => block.lines),
    );
    const oddRows = oddRowNotices(
      [...(source.sampled?.odd ?? []), ...blocks.map(({ odd }) => odd)],
      source.sampled?.rowCount ?? lines.length,
      layout,
    );
    if (lines.length === 0) throw noRows();
    const judged = givenTypes.map((type, field) => judgeColumn(rawColumn(field), type, lines.length));
    const habits = habitsOf(judged, delimiter);
    const plans = judged.map((column, field) =>
      known && trained[field]
        ? known.plan(trained[field], column.tally, habits, rawColumn(field).pieces)
        : inferredPlan(names[field], column, overrides.get(field) ?? {}, habits, reading),
    );

    // A chunk is read again as text if it was parsed as plain numbers but the whole column turned out otherwise.
    const isMistaken = (piece: Piece, field: number) => piece.kind === 'numbers' && !plans[field].takes(piece);
    const isSpelled = rules.isSpelled.map(
      (was, field) => was || +blocks.some(({ pieces }) => isMistaken(pieces[field], field)),
    );
    await readBlocks({ ...rules, isSpelled }, (index) => blocks[index].pieces.some(isMistaken));

    const built = plans.flatMap((plan, field) => {
      throwIfCancelled(runner.cancelled);
      const raw = rawColumn(field);
      const { column, notices } = plan.build(raw, { lines, origin });
      // A column with no name and no values is only the result of a leading or trailing delimiter.
      const isPadding = !header[field] && !trained[field] && column.missing === lines.length;
      if (isPadding && missingLevelsNotices([raw]).length === 0) return [];
      if (header[field] !== names[field] && onOneLine(header[field]) === names[field]) column.heading = header[field];
      return [{ ...raw, column, notices }];
    });
    const columns = built.map(({ column }) => column);
    const wanted = built.filter(({ field }) => !known || trained[field]);
    const notices = [
      ...layout.notices,
      ...oddRows,
      ...(known ? [] : [...namingNotices(layout, columns), ...unusedOverrideNotices(reading, columns)]),
      ...foldNotices(wanted.flatMap(({ notices }) => notices)),
      ...missingLevelsNotices(wanted.filter(({ column }) => !isOrdered(column))),
    ];
    return { rowCount: lines.length, columns, lines, headerLine, delimiter, ...(origin && { origin }), notices };
  }

  await readBlocks(rules, () => true);
  const table = await assemble();
  // A sample lacks the rows that a total sums, so `sampledTable` finds its totals.
  if (source.sampled && source.sampled.rowCount > table.rowCount) return table;
  const subtotals = findSubtotals(table);
  const rows = subtotals.length > 0 || !endsInTotals(table) ? subtotals : [table.rowCount - 1];
  if (rows.length === 0) return table;

  // The totals influenced the columns' types and levels, so those are judged again without them.
  const lines = rows.map((row) => table.lines[row]);
  if (subtotals.length > 0) skipSubtotals(layout, lines);
  else {
    layout.totalLines = new Set(lines);
    layout.notices.push(...setAside('footer-rows', 'the totals of the rows above', lines, origin));
  }
  await readBlocks(rules, (index) => (firstLines[index + 1] ?? Infinity) > lines[0]);
  return assemble();
}
