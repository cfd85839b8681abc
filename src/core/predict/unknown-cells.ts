import { formatDate } from '../cells/dates';
import { NULL_SPELLINGS } from '../cells/missing';
import type { Experiment } from '../experiment';
import type { Notice } from '../notice';
import type { Feature } from '../prepare/features/features';
import { unknownClasses } from '../prepare/target/missing-classes';
import { newNames, type Target } from '../prepare/target/target';
import { positionsWhere } from '../table/cells';
import { levelList } from '../table/levels';
import { linesOf, type RowLines } from '../table/lines';
import { withoutParts } from '../table/part';
import { type Column, isOrdered } from '../table/table';
import type { TrainedColumn } from '../table/trained-column';
import { say } from '../wording';
import { listOf, plural, quoted } from '../words';
import { atPlaces } from '../table/origin';

const EXAMPLES = 5;

/** Gives each row's cell as a class or level is named, or null where it is missing. */
function levelReader(column: Column): (row: number) => string | null {
  if (!isOrdered(column)) {
    const labels = [null, ...levelList(column.levels)];
    return (row) => labels[column.codes[row]];
  }
  const write = column.type === 'date' ? formatDate : String;
  return (row) => (Number.isNaN(column.values[row]) ? null : write(column.values[row]));
}

function unknownNotices(code: string, what: string, column: Column, rows: Uint32Array, table: RowLines): Notice[] {
  const count = rows.length;
  if (count === 0) return [];
  const labelOf = levelReader(column);
  const examples = new Set<string>();
  for (let at = 0; at < count && examples.size < EXAMPLES; at++) examples.add(quoted(labelOf(rows[at]) ?? ''));
  const lines = linesOf(table, rows);
  const places = atPlaces(lines, count, table.origin, column.field);
  const wording = say`${quoted(column.name)} has ${plural(count, 'cell')} that the model ${what}: ${listOf([...examples])} ${places}.`;
  return [{ code, severity: 'warning', column: column.name, ...wording, lines, count }];
}

/** `trained` and `columns` are in the order of the features. */
export const unseenCategoryNotices = (
  features: Feature[],
  trained: TrainedColumn[],
  columns: Column[],
  table: RowLines,
): Notice[] =>
  withoutParts(features).flatMap((feature, index) => {
    const column = columns[index];
    if (feature.type !== 'category' || isOrdered(column) || (feature.isIdle && column.type === 'text')) return [];
    const known = new Set([...feature.levels, ...(trained[index].labels ?? []), ...NULL_SPELLINGS]);
    const isUnseen = [false, ...levelList(column.levels).map((label) => !known.has(label))];
    const rows = positionsWhere(table.lines.length, (row) => isUnseen[column.codes[row]]);
    // A model does not store the rare labels that it pooled, so unknown labels are expected in such a column.
    const [seen, severity] =
      feature.pooled > 0 ? (['seldom or never', 'info'] as const) : (['not', 'warning'] as const);
    const notices = unknownNotices(
      'unseen-categories',
      `has ${seen} seen, treated as a rare category`,
      column,
      rows,
      table,
    );
    return notices.map((notice) => ({ ...notice, severity }));
  });

/** Each row's true value, or the index of its class after the model's renaming and merging; NaN where unknown. */
export function readTruth(
  { target, sourceClasses, experiment }: { target: Target; sourceClasses: string[]; experiment: Experiment },
  column: Column,
  table: RowLines,
): { y: Float64Array; notices: Notice[] } {
  if (target.task === 'regression' && isOrdered(column)) return { y: new Float64Array(column.values), notices: [] };
  const classOf = new Map<string | null, number>(target.classes.map((name, index) => [name, index]));
  const renamed = newNames(target.name, sourceClasses, experiment).map((name) => classOf.get(name) ?? NaN);
  renamed.forEach((index, source) => classOf.set(sourceClasses[source], index));
  const labelOf = levelReader(column);
  const y = new Float64Array(table.lines.length).map((_, row) => classOf.get(labelOf(row)) ?? NaN);
  const missing = new Set([
    null,
    ...(isOrdered(column) ? [] : unknownClasses(levelList(column.levels), sourceClasses)),
  ]);
  const rows = positionsWhere(y.length, (row) => Number.isNaN(y[row]) && !missing.has(labelOf(row)));
  return {
    y,
    notices: unknownNotices('unscored-targets', 'does not know, left out of the scores', column, rows, table),
  };
}

/** Warns of a column that is empty here but was complete in training, which is probably a mistake. */
export function emptyColumnNotices(features: Feature[], inputs: Column[], rowCount: number): Notice[] {
  return features
    .filter(
      ({ hasMissing, fill }, at) => !hasMissing && fill === null && rowCount > 1 && inputs[at].missing === rowCount,
    )
    .map(({ name }) => ({
      code: 'empty-input',
      severity: 'warning',
      column: name,
      message: `${quoted(name)} has no values here, though every training row had one; it is treated as missing in every row.`,
    }));
}
