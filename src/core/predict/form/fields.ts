import { DAY } from '../../cells/dates';
import { type Feature, knownLevels, timeInWords } from '../../prepare/features/features';
import type { FeatureProfile } from '../profiles';
import type { TrainedColumn } from '../../table/trained-column';

/** One input of the prediction form. */
export interface FormField {
  name: string;
  type: Feature['type'];
  /** The median or the most common level, as it would be typed. */
  typical: string;
  /** The least and greatest training value in words; empty for a category. */
  range: string;
  levels: string[];
}

/** Fewer digits than a double has, so that the mean of 0.1 and 0.2 is 0.15. */
const NOISE_FREE_DIGITS = 15;

const withoutNoise = (value: number): number => Number(value.toPrecision(NOISE_FREE_DIGITS));

const spelled = (feature: Feature, value: number): string => timeInWords(feature, value) ?? String(withoutNoise(value));

/** Rounds down to midnight in a column of whole days, where a median may fall between two days. */
export const onOwnScale = ({ type }: Feature, { range }: FeatureProfile, value: number): number =>
  type === 'date' && range?.every((end) => end % DAY === 0) ? Math.floor(value / DAY) * DAY : value;

export const rangeInWords = (feature: Feature, { range }: FeatureProfile): string =>
  range?.map((end) => spelled(feature, end)).join(' to ') ?? '';

/** A value as the form shows it. It has the column's decimal mark and percent sign, so that it reads back the same. */
export function fieldText(feature: Feature, { format }: TrainedColumn, value: number): string {
  const text = timeInWords(feature, value) ?? String(value);
  if (feature.type !== 'number' || format?.clock) return text;
  return (format?.decimal === 'comma' ? text.replace('.', ',') : text) + (format?.unit === '%' ? '%' : '');
}

export function formField(features: Feature[], at: number, column: TrainedColumn, profile: FeatureProfile): FormField {
  const feature = features[at];
  // Numeric codes, such as postcodes, have no meaningful median.
  const typical = feature.isIdle && feature.type === 'number' ? null : profile.typical;
  return {
    name: feature.name,
    type: feature.type,
    typical:
      typeof typical === 'number'
        ? fieldText(feature, column, withoutNoise(onOwnScale(feature, profile, typical)))
        : (typical ?? ''),
    range: rangeInWords(feature, profile),
    levels: feature.type === 'category' ? knownLevels(features, feature) : [],
  };
}
