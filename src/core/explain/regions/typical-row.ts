import { formatExact } from '../../numbers';
import { type Feature, featureNotation, timeInWords } from '../../prepare/features/features';
import { matrixReader } from '../../prepare/features/matrix';
import type { Sample } from '../../prepare/problem';

interface FeatureValue {
  /** The prepared value: a number, the index of a level, or NaN if no training row has a value. */
  value: number;
  /** The value as written in a cell. Empty if there is no value, or if every level is pooled as rare. */
  text: string;
}

interface TypicalValue extends FeatureValue {
  name: string;
  /** A few values that the training rows have, this one among them: quantiles, or the most common levels. */
  choices: FeatureValue[];
}

const QUANTILES = [0.05, 0.25, 0.75, 0.95];
const MOST_LEVELS = 20;

/** A feature's prepared values in some rows, ascending, without the missing ones. */
export function sortedValues(features: Feature[], { columns, rows }: Sample, index: number): Float64Array {
  const sorted = matrixReader([features[index]], [columns[index]])(rows).values.sort();
  // A typed array sorts NaN last.
  return sorted.subarray(0, sorted.findLastIndex((value) => !Number.isNaN(value)) + 1);
}

/** The indices of a category's named levels, the most common first. */
export function commonestLevels(levels: string[], values: Float64Array): number[] {
  const counts = new Uint32Array(levels.length + 1);
  for (const level of values) counts[level]++;
  return [...levels.keys()].sort((a, b) => counts[b] - counts[a]);
}

function median({ type }: Feature, sorted: Float64Array): number {
  const [lower, upper] = [sorted[(sorted.length - 1) >> 1], sorted[sorted.length >> 1]];
  // Dates take the lower value, since the midpoint of two days has a time of day that the file may lack.
  return lower === upper || type === 'date' ? lower : Number((lower / 2 + upper / 2).toPrecision(15));
}

function typicalValue(feature: Feature, sorted: Float64Array): Omit<TypicalValue, 'name'> {
  if (sorted.length === 0) return { value: NaN, text: '', choices: [] };
  if (feature.type === 'category') {
    const { levels } = feature;
    const commonest = commonestLevels(levels, sorted).slice(0, MOST_LEVELS);
    const choices = commonest.map((value) => ({ value, text: levels[value] }));
    return { ...(choices.at(0) ?? { value: levels.length, text: '' }), choices };
  }
  const spelled = (value: number) => ({
    value,
    text: timeInWords(feature, value) ?? formatExact(featureNotation(feature), value),
  });
  const middle = median(feature, sorted);
  const values = new Set([middle, ...QUANTILES.map((share) => sorted[Math.round(share * (sorted.length - 1))])]);
  return { ...spelled(middle), choices: [...values].sort((a, b) => a - b).map(spelled) };
}

const known = new WeakMap<Feature[], TypicalValue[]>();

/** For each feature, the median or the most common level of the training rows that it was fitted to. */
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
