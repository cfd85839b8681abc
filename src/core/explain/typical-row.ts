import type { Feature } from '../prepare/features';
import { matrixReader } from '../prepare/matrix';
import type { Sample } from '../prepare/problem';
import { formatDate } from '../table/cell-text';

export interface TypicalValue {
  name: string;
  /** As trees take it: a number, the index of a level, or NaN where no training row has a value. */
  value: number;
  /** As a cell would spell it. Empty where there is no value, or no level common enough to have a name. */
  text: string;
}

/** A feature's prepared values in some rows, ascending, without the missing ones. */
export function sortedValues(features: Feature[], { columns, rows }: Sample, index: number): Float64Array {
  const sorted = matrixReader([features[index]], [columns[index]])(rows).values.sort();
  // A typed array sorts NaN last.
  return sorted.subarray(0, sorted.findLastIndex((value) => !Number.isNaN(value)) + 1);
}

/** The indices of a category's named levels, the commonest first. */
export function commonestLevels(levels: string[], values: Float64Array): number[] {
  const counts = new Uint32Array(levels.length + 1);
  for (const level of values) counts[level]++;
  return [...levels.keys()].sort((a, b) => counts[b] - counts[a]);
}

function typicalValue(feature: Feature, sorted: Float64Array): Omit<TypicalValue, 'name'> {
  if (sorted.length === 0) return { value: NaN, text: '' };
  if (feature.type === 'category') {
    const [mode = feature.levels.length] = commonestLevels(feature.levels, sorted);
    return { value: mode, text: feature.levels.at(mode) ?? '' };
  }
  const lower = sorted[(sorted.length - 1) >> 1];
  // Halfway between two days is a time of day, which the file may not have.
  if (feature.type === 'date') return { value: lower, text: formatDate(lower) };
  const upper = sorted[sorted.length >> 1];
  const value = lower === upper ? lower : Number((lower / 2 + upper / 2).toPrecision(15));
  return { value, text: String(value) };
}

const known = new WeakMap<Feature[], TypicalValue[]>();

/** For each feature, the median or the commonest level of the training rows that it was fitted to. */
export function typicalRow(features: Feature[], train: Sample): TypicalValue[] {
  const row =
    known.get(features) ??
    features.map((feature, index) => ({
      name: feature.name,
      ...typicalValue(feature, sortedValues(features, train, index)),
    }));
  known.set(features, row);
  return row;
}
