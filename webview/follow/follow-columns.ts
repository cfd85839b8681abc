import type { Experiment } from '../../src/core/experiment';
import type { ColumnPrint } from '../../src/core/table/column-prints';
import { matchColumns } from '../../src/core/table/names';
import { roleNames, withNewNames } from './column-settings';

/** What a change of the file did to the settings. */
export interface ColumnNews {
  renamed: [from: string, to: string][];
  gone: string[];
  /** New columns that were left out, because each may be one of the `barred`. */
  heldBack: string[];
}

/** What is remembered of the file from one version to the next. */
export interface KnownColumns {
  columns: ColumnPrint[];
  /** Columns that were kept out of the model and have gone from the file. They may return under any name. */
  barred: string[];
}

export const columnOf = (columns: ColumnPrint[], name: string): ColumnPrint | undefined =>
  matchColumns({ columns }, [name])[0];

/** A column counts as renamed if exactly one old name and one new name have the same cells. */
function renamesBetween(before: ColumnPrint[], after: ColumnPrint[]): Map<string, string> {
  const changed = (columns: ColumnPrint[], others: ColumnPrint[]) => {
    const cellsOf = new Map(others.map(({ name, cells }) => [name, cells]));
    return columns.filter(({ name, cells }) => cellsOf.get(name) !== cells);
  };
  const [left, arrived] = [changed(before, after), changed(after, before)];
  return new Map(
    left.flatMap(({ name, cells }) => {
      const [from, to] = [left, arrived].map((columns) => columns.filter((column) => column.cells === cells));
      return from.length === 1 && to.length === 1 ? [[name, to[0].name] as const] : [];
    }),
  );
}

/**
 * Updates the experiment after the file's columns changed from `known` to `columns`. A name that the file never had is
 * left for training to reject. Returns null while the target is missing, as it may be in a half-written file.
 */
export function followColumns(
  experiment: Experiment,
  known: KnownColumns,
  columns: ColumnPrint[],
): { experiment: Experiment; known: KnownColumns; news: ColumnNews } | null {
  const renames = renamesBetween(known.columns, columns);
  const taken = new Set(renames.values());
  const names = known.columns.map(({ name }) => name);
  const kept = matchColumns({ columns: columns.filter(({ name }) => !taken.has(name)) }, names);
  const successors = new Map(names.map((name, at) => [name, renames.get(name) ?? kept[at]?.name ?? null]));

  const touched = new Map<string, string | null>();
  const followed = withNewNames(experiment, names, (name) => {
    const old = successors.has(name) ? name : columnOf(known.columns, name)?.name;
    const successor = old === undefined ? old : successors.get(old);
    if (successor === undefined || successor === old) return name;
    touched.set(name, successor);
    return successor;
  });
  if (!columnOf(columns, followed.target)) return null;

  const isGone = (name: string) => touched.get(name) === null;
  const barred = [...new Set([...known.barred, ...[...experiment.exclude, ...roleNames(experiment)].filter(isGone)])];
  const accounted = new Set([...successors.values(), ...roleNames(followed), ...followed.exclude]);
  const mayBeBarred = barred.length > 0 && !followed.features;
  const heldBack = mayBeBarred ? columns.map(({ name }) => name).filter((name) => !accounted.has(name)) : [];
  return {
    experiment: { ...followed, exclude: [...followed.exclude, ...heldBack] },
    known: { columns, barred },
    news: {
      renamed: [...touched].flatMap(([from, to]) => (to === null ? [] : [[from, to] as [string, string]])),
      gone: [...touched.keys()].filter((name) => isGone(name) && !roleNames(followed).includes(name)),
      heldBack,
    },
  };
}
