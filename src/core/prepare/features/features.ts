import { formatDate } from '../../cells/dates';
import { NULL_SPELLINGS } from '../../cells/missing';
import { formatClock, type Notated } from '../../numbers';
import { type Derived, partNotation } from '../../table/part';

export interface OrderedFeature extends Derived {
  name: string;
  /** The column's name with its line breaks, if it has any. */
  heading?: string;
  type: 'number' | 'date';
  /** Its numbers are written like 14:30. */
  isClock?: boolean;
  /** Its numbers are years or codes, which take no thousands separators. */
  isUngrouped?: boolean;
  /** Whether any training row still has a missing value after preparation. */
  hasMissing: boolean;
  /** What replaces a missing value, when imputing. */
  fill: number | null;
  /** Thresholds stay in the file's units; (threshold - center) / scale standardises one. 0 and 1 when unused. */
  center: number;
  scale: number;
}

export interface CategoryFeature extends Derived {
  name: string;
  /** The column's name with its line breaks, if it has any. */
  heading?: string;
  type: 'category';
  hasMissing: boolean;
  /**
   * The index of the level given to missing cells and to `NULL_SPELLINGS` that are not in `levels`. It is one of those
   * spellings, or the mode when imputing. Null if they stay missing.
   */
  fill: number | null;
  /** The levels that a split tells apart. Any other level, rare or unseen, has the index levels.length. */
  levels: string[];
  /** How many rare levels of the training rows share that last index. */
  pooled: number;
}

/** A column with the preparation fitted to it on training rows. */
export type Feature = OrderedFeature | CategoryFeature;

/** The level, such as NA, that a category's missing cells and `NULL_SPELLINGS` share; null if it has none. */
export function nullLevelOf(feature: Feature): string | null {
  const level = feature.type === 'category' && feature.fill !== null ? feature.levels[feature.fill] : '';
  return NULL_SPELLINGS.includes(level) ? level : null;
}

export function featureNotation(feature: Feature): Notated {
  if (feature.type !== 'number') return {};
  if (feature.part && !feature.isClock) return partNotation(feature.part);
  return feature.isClock ? { notation: 'second' } : feature.isUngrouped ? { notation: 'ungrouped' } : {};
}

/** Formats a value of a date or clock-time feature. Returns null for any other feature. */
export function timeInWords(feature: Feature, value: number): string | null {
  if (feature.type === 'date') return formatDate(value);
  return feature.type === 'number' && feature.isClock ? formatClock(value) : null;
}

/** The levels of a category that a model distinguishes, either directly or through target encoding. */
export const knownLevels = (features: readonly Feature[], { name, levels }: CategoryFeature): string[] => [
  ...new Set([
    ...levels,
    ...features.flatMap(({ part }) => (part?.kind === 'mean' && part.column === name ? part.levels : [])),
  ]),
];
