import { type Feature, timeInWords } from '../prepare/features';
import type { FeatureProfile } from '../store/profiles';
import { DAY } from '../cells/dates';

/** One input of the prediction form. */
export interface FormField {
  name: string;
  type: Feature['type'];
  /** The median or the commonest level, as it would be typed. */
  typical: string;
  /** The least and greatest training value in words; empty for a category. */
  range: string;
  levels: string[];
}

/** Fewer digits than a double has, so that the mean of 0.1 and 0.2 is 0.15. */
const NOISE_FREE_DIGITS = 15;

const spelled = (feature: Feature, value: number): string =>
  timeInWords(feature, value) ?? String(Number(value.toPrecision(NOISE_FREE_DIGITS)));

/** Halfway between two days is a time of day, which a column of whole days never has. */
export const onOwnScale = ({ type }: Feature, { range }: FeatureProfile, value: number): number =>
  type === 'date' && range?.every((end) => end % DAY === 0) ? Math.floor(value / DAY) * DAY : value;

export const rangeInWords = (feature: Feature, { range }: FeatureProfile): string =>
  range?.map((end) => spelled(feature, end)).join(' to ') ?? '';

export function formField(feature: Feature, profile: FeatureProfile): FormField {
  const { typical } = profile;
  return {
    name: feature.name,
    type: feature.type,
    typical: typeof typical === 'number' ? spelled(feature, onOwnScale(feature, profile, typical)) : (typical ?? ''),
    range: rangeInWords(feature, profile),
    levels: feature.type === 'category' ? feature.levels : [],
  };
}
