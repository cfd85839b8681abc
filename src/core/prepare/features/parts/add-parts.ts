import { valuesAt } from '../../../table/cells';
import { distinctValues } from '../../../table/column-values';
import { countLevels } from '../../../table/levels';
import type { Part } from '../../../table/part';
import { type Column, isOrdered } from '../../../table/table';
import type { Problem } from '../../problem';
import { dateParts } from './date-parts';
import { LARGE_CATEGORY, meanParts } from './level-means';
import { partColumns, partName, withFittedMeans } from './part-columns';
import { textParts } from './words';

/** The parts to derive from a column, chosen on the training rows. `isCode` marks an identifier or a code. */
export function partsOf(column: Column, { train, target }: Problem, isCode: boolean): Part[] {
  if (column.type === 'date') return dateParts(column, train.rows);
  if (column.type === 'text' && !isCode) return textParts(column, train.rows);
  const isLarge =
    !isOrdered(column) &&
    countLevels(column.levels) > LARGE_CATEGORY &&
    distinctValues(valuesAt(column.codes, train.rows), LARGE_CATEGORY) === null;
  return isCode || isLarge ? meanParts(column, train, target) : [];
}

export const withColumns = (problem: Problem, columns: Column[]): Problem => ({
  ...problem,
  train: { ...problem.train, columns },
  test: { ...problem.test, columns },
});

/** Appends the derived features. Their source columns become idle, except dates. Columns in `whole` get none. */
export function addParts(problem: Problem, codes: ReadonlySet<string>, whole: ReadonlySet<string>): Problem {
  const inputs = problem.train.columns;
  const names = new Set(problem.table.columns.map(({ name }) => name));
  const parts = inputs.map((column) =>
    whole.has(column.name)
      ? []
      : partsOf(column, problem, codes.has(column.name)).filter((part) => !names.has(partName(part))),
  );
  if (parts.every(({ length }) => length === 0)) return problem;
  const columns = [
    ...inputs.map((column, index) =>
      parts[index].length > 0 && column.type !== 'date' ? { ...column, isIdle: true } : column,
    ),
    ...inputs.flatMap((column, index) => partColumns(parts[index], column)),
  ];
  return withColumns(problem, withFittedMeans({ ...problem.train, columns }));
}
