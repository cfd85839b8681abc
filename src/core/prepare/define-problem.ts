import { InputError } from '../errors';
import type { ProblemSettings } from '../experiment';
import type { Notice } from '../notice';
import { shared, sharedCopy } from '../shared-arrays';
import { findColumn, normalizeName } from '../table/names';
import type { Column, Table } from '../table/table';
import { plural, quoted } from '../words';
import { holdOut } from './holdout';
import type { Problem, Sample } from './problem';
import { readTarget } from './target';
import { usableRows } from './usable-rows';

/** Settles the target, the columns and the rows of an experiment, and splits the rows. */
export function defineProblem(table: Table, settings: ProblemSettings): Problem {
  const targetColumn = findColumn(table, settings.target);
  const { target, y, sourceClasses } = readTarget(targetColumn, settings);
  const notices = [...table.notices];
  const columns = chooseColumns(table, targetColumn, settings, notices);
  const rows = usableRows(table, targetColumn, columns, settings, notices);
  const all = sampleAt({ columns, rows: Uint32Array.from(y.keys()), y }, rows);
  const strata = target.task === 'classification' && settings.stratify ? all.y : null;
  const split = holdOut(rows.length, strata, settings.testSize, settings.seed);
  const train = sampleAt(all, split.train);
  if (train.y.every((value) => value === train.y[0])) {
    const value =
      target.task === 'regression' ? `the value ${train.y[0]}` : `the class ${quoted(target.classes[train.y[0]])}`;
    throw new InputError(
      `With ${plural(train.y.length, 'training row')}, ${quoted(target.name)} has only ${value}; add rows, hold out fewer or choose another target.`,
    );
  }
  return { table, target, sourceClasses, train, test: sampleAt(all, split.test), leftOut: [], notices };
}

/** The sample's rows at these positions. */
export function sampleAt({ columns, rows, y }: Sample, positions: Uint32Array): Sample {
  const part = { columns, rows: sharedCopy(Uint32Array, positions), y: shared(Float64Array, positions.length) };
  for (let i = 0; i < positions.length; i++) {
    part.rows[i] = rows[positions[i]];
    part.y[i] = y[positions[i]];
  }
  return part;
}

/** Sorted by normalised name, so that the order of the file's columns cannot change the model. */
function chooseColumns(table: Table, target: Column, settings: ProblemSettings, notices: Notice[]): Column[] {
  const named = (names: string[]) => new Set(names.map((name) => findColumn(table, name)));
  const listed = settings.features && named(settings.features);
  if (listed?.has(target)) {
    throw new InputError(
      `The target ${quoted(target.name)} cannot also be a feature; take it off the list of features.`,
    );
  }
  const excluded = named(settings.exclude);
  const included = named(settings.include);
  const columns = table.columns.filter((column) => {
    if (column === target) return false;
    if (listed) return listed.has(column) || (included.has(column) && !excluded.has(column));
    if (excluded.has(column)) return false;
    if (column.type !== 'text' || included.has(column)) return true;
    notices.push({
      code: 'free-text',
      severity: 'info',
      column: column.name,
      message: `${quoted(column.name)} is text that hardly repeats, and was left out.`,
      fixes: [{ label: 'Use it', patch: { include: [...settings.include, column.name] } }],
    });
    return false;
  });
  if (columns.length === 0) {
    throw new InputError(`No column is left to predict ${quoted(target.name)} from; use at least one other column.`);
  }
  const keyed = columns.map((column) => ({ column, key: normalizeName(column.name) }));
  return keyed
    .sort((a, b) => ((a.key === b.key ? a.column.name < b.column.name : a.key < b.key) ? -1 : 1))
    .map(({ column }) => column);
}
