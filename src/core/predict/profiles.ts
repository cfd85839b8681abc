import type { CategoryFeature, Feature } from '../prepare/features/features';
import type { Sample } from '../prepare/problem';
import { valuesAt } from '../table/cells';
import { findLevel, countLevels } from '../table/levels';
import { isOrdered, type LevelColumn } from '../table/table';

/** A summary of a feature over the training rows. Both fields are null if no row has a value. */
export interface FeatureProfile {
  /** The median, or the most common of the feature's levels. */
  typical: number | string | null;
  /** The minimum and maximum value of a number or date. */
  range: [number, number] | null;
}

export const featureProfiles = (features: Feature[], { columns, rows }: Sample): FeatureProfile[] =>
  features.map((feature, index) => {
    const column = columns[index];
    if (isOrdered(column)) return orderedProfile(valuesAt(column.values, rows));
    return {
      typical: feature.type === 'category' && !feature.isIdle ? commonestLevel(feature, column, rows) : null,
      range: null,
    };
  });

function orderedProfile(values: Float64Array): FeatureProfile {
  // NaN sorts last.
  const last = values.sort().findLastIndex((value) => !Number.isNaN(value));
  if (last < 0) return { typical: null, range: null };
  return { typical: values[last >> 1] / 2 + values[(last + 1) >> 1] / 2, range: [values[0], values[last]] };
}

function commonestLevel({ levels }: CategoryFeature, column: LevelColumn, rows: Uint32Array): string | null {
  const counts = new Uint32Array(countLevels(column.levels) + 1);
  for (const row of rows) counts[column.codes[row]]++;
  const levelRows = levels.map((level) => counts[findLevel(column.levels, level) + 1]);
  return levels[levelRows.indexOf(Math.max(...levelRows))] ?? null;
}
