import type { Feature } from '../prepare/features/features';
import { sourceOf } from '../table/part';

/** A model's features, grouped by the file column that they come from. The first `count` features are those columns. */
export interface Sources {
  count: number;
  /** For each feature, the index of its column. */
  columnOf: Int32Array;
  /** For each column, the features that a tree can split on. Empty for a column with no derived features. */
  partsOf: number[][];
}

export function sourcesOf(features: Feature[]): Sources {
  const columns = new Map(features.filter(({ part }) => !part).map(({ name }, index) => [name, index]));
  const columnOf = Int32Array.from(features, (feature) => columns.get(sourceOf(feature)) ?? 0);
  const partsOf = Array.from(columns, (): number[] => []);
  for (let index = columns.size; index < features.length; index++) partsOf[columnOf[index]].push(index);
  partsOf.forEach((parts, column) => parts.length > 0 && !features[column].isIdle && parts.unshift(column));
  return { count: columns.size, columnOf, partsOf };
}

/** Credits a column with the values of all its features. */
export function sumByColumn({ count, columnOf }: Sources, values: ArrayLike<number>): Float64Array {
  const sums = new Float64Array(count);
  columnOf.forEach((column, feature) => (sums[column] += values[feature]));
  return sums;
}

/** The maximum number of parts of one column that a view lists. A text can have a thousand words. */
export const MOST_PARTS = 12;
