import { normalizeName } from '../../cells/spelling-key';
import { distinctValues } from '../../table/column-values';
import { countLevels } from '../../table/levels';
import { type Column, isOrdered, type Table } from '../../table/table';
import { inferTask, MOST_CLASSES, type Target } from './target';

/** Names that people give to the thing they predict, the most telling first. */
const TELLING_NAMES = [
  /^(target|label|outcome|response|y)$/,
  /^(survived|species|diagnosis|churn|fraud|spam|quality)$/,
  /^(class|clase|classe|result|resultado)$/,
  /^(sale ?)?(price|precio|preço)$/,
];

/** The task that a column would pose as the target, or null if it cannot be one. */
export function taskOf(column: Column): Target['task'] | null {
  if (column.type === 'date' || column.type === 'text') return null;
  if (isOrdered(column)) return distinctValues(column.values, 1) === null ? inferTask(column) : null;
  const levels = countLevels(column.levels);
  return levels > 1 && levels <= MOST_CLASSES ? 'classification' : null;
}

/** Prefers a typical target name, then a first column that is the only category, then the last usable column. */
export function guessTarget({ columns }: Table): Column | null {
  const canBe = (column: Column) => taskOf(column) !== null;
  const rankOf = ({ name }: Column) => {
    const words = normalizeName(name).replaceAll('_', ' ');
    return TELLING_NAMES.findIndex((pattern) => pattern.test(words));
  };
  const telling = columns.filter((column) => rankOf(column) >= 0).sort((a, b) => rankOf(a) - rankOf(b));
  const named = telling.find(canBe);
  if (named) return named;
  const leads = columns[0].type === 'category' && columns.slice(1).every(isOrdered);
  return (leads ? columns.find(canBe) : columns.findLast(canBe)) ?? null;
}
