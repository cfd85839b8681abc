import type { MetricName } from '../../evaluate/metrics';
import type { Experiment, Tuning } from '../../experiment';
import { formatCount } from '../../numbers';
import type { Target } from '../../prepare/target/target';
import { type Criterion } from '../../criteria';

/** Values for some of the settings that can be tuned. */
export type Tuned = Tuning['settings'];
export type TunedName = keyof Tuned;
export type TunedValue = NonNullable<Tuned[TunedName]>;

/** The values that are tried for one setting. */
export interface Axis {
  name: TunedName;
  values: TunedValue[];
}

export const DEFAULT_CANDIDATES = 20;

export const defaultMetric = (task: Target['task'], criterion?: Criterion): MetricName =>
  task === 'classification' ? 'auc' : criterion === 'poisson' ? 'deviance' : 'rmse';

export const TUNED_NAMES: TunedName[] = [
  'maxFeatures',
  'minSplit',
  'minLeaf',
  'maxDepth',
  'trees',
  'criterion',
  'ccpAlpha',
  'learningRate',
  'maxLeaves',
];

export const namesIn = (settings: Tuned): TunedName[] => TUNED_NAMES.filter((name) => settings[name] !== undefined);

export const keyOf = (settings: Tuned): string => String(TUNED_NAMES.map((name) => settings[name]));

export const formatValue = (value: TunedValue | undefined): string =>
  typeof value === 'number' && Number.isInteger(value) ? formatCount(value) : String(value ?? '');

/** Numbers rise, and words follow them, which puts an unlimited depth last. */
export function compareValues(a: TunedValue | undefined, b: TunedValue | undefined): number {
  if (typeof a === 'number') return typeof b === 'number' ? a - b : -1;
  return typeof b === 'number' ? 1 : Number(String(a) > String(b)) - Number(String(a) < String(b));
}

export const sortedTunedValues = (values: (TunedValue | undefined)[]): TunedValue[] =>
  [...new Set(values)].filter((value) => value !== undefined).sort(compareValues);

export const isGiven = (experiment: Experiment, name: TunedName): boolean =>
  experiment[name] !== undefined && experiment[name] !== 'auto';

export const automaticPatch = (names: TunedName[]): Partial<Experiment> =>
  Object.fromEntries(names.map((name) => [name, name === 'maxDepth' ? 'auto' : undefined]));

/** Resets the settings that tuning chose to automatic, except those that the user has changed since. */
export function releasePatch(experiment: Experiment): Partial<Experiment> {
  if (!experiment.tuning) return {};
  const taken = { ...experiment.tuning.held, ...experiment.tuning.settings };
  return { ...automaticPatch(namesIn(taken).filter((name) => experiment[name] === taken[name])), tuning: undefined };
}

export const untuned = (experiment: Experiment): Experiment => ({ ...experiment, ...releasePatch(experiment) });
