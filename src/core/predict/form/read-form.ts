import type { Notice } from '../../notice';
import type { Feature } from '../../prepare/features/features';
import { type Matrix, matrixReader } from '../../prepare/features/matrix';
import { withParts } from '../../prepare/features/parts/part-columns';
import { readNewCell } from '../../read/trained/new-rows';
import { isRefusal } from '../../read/trained/trained-plan';
import { cellText } from '../../table/cell-text';
import { withoutParts } from '../../table/part';
import { type Column, isOrdered } from '../../table/table';
import type { TrainedColumn } from '../../table/trained-column';
import type { FeatureProfile } from '../profiles';
import { fieldText, rangeInWords } from './fields';

export interface FieldRemark {
  /** An unreadable value counts as missing. An unusual one is used, though the model has seen nothing like it. */
  kind: 'unreadable' | 'unusual';
  message: string;
}

/** What a model knows of its inputs, each list in the order of its features. */
interface FormInputs {
  features: Feature[];
  columns: readonly TrainedColumn[];
  profiles: FeatureProfile[];
}

interface FilledForm {
  /** One prepared row. */
  matrix: Matrix;
  /** The fields as they were typed, but empty where they count as missing. */
  texts: string[];
  remarks: (FieldRemark | null)[];
}

const unreadable = (message: string): FieldRemark => ({ kind: 'unreadable', message });
const unusual = (message: string): FieldRemark => ({ kind: 'unusual', message });

function expectedOf({ type, format }: TrainedColumn): string {
  if (type === 'date') return 'Not a date, such as 2024-03-31.';
  if (format?.clock) return 'Not a time, such as 14:30.';
  return format?.unit ? `Not a number in ${format.unit}.` : 'Not a number.';
}

function remarkOn(
  value: number,
  notices: Notice[],
  feature: Feature,
  column: TrainedColumn,
  profile: FeatureProfile,
): FieldRemark | null {
  const readings = notices.find((notice) => notice.readings)?.readings;
  if (readings) return unreadable(`Write ${readings.join(' or ')}.`);
  if (notices.some(({ severity }) => severity === 'warning')) return unreadable(expectedOf(column));
  if (feature.isIdle) return null;
  if (feature.type === 'category') {
    if (value !== feature.levels.length) return null;
    return unusual(feature.pooled > 0 ? 'Counted among the rare values.' : 'No training row has this value.');
  }
  if (notices.length > 0) return unusual(`Read as ${fieldText(feature, column, value)}.`);
  const isOutside = profile.range && (value < profile.range[0] || value > profile.range[1]);
  return isOutside ? unusual(`Outside the training range, ${rangeInWords(feature, profile)}.`) : null;
}

function remarkOnCode(cell: Column, features: Feature[]): FieldRemark | null {
  const part = features.find(({ part }) => part?.column === cell.name)?.part;
  if (part?.kind !== 'mean' || cell.missing) return null;
  const isKnown = part.levels.includes(isOrdered(cell) ? String(cell.values[0]) : cellText(cell, 0));
  return isKnown ? null : unusual('Too few training rows have this value, so it counts as an average one.');
}

/** Reads what was typed for each feature as a file's cell would be read, and applies the model's preparation. */
export function readForm({ features, columns, profiles }: FormInputs, typed: readonly string[]): FilledForm {
  const texts = withoutParts(features).map((_, at) => (typed[at] ?? '').trim());
  const cells = texts.map((text, at) => {
    const { column, notices } = readNewCell(columns[at], text);
    return { notices, column: notices.some(isRefusal) ? readNewCell(columns[at], '').column : column };
  });
  const matrix = matrixReader(
    features,
    withParts(
      features,
      cells.map(({ column }) => column),
    ),
  )(Uint32Array.of(0));
  return {
    matrix,
    texts: texts.map((text, at) => (cells[at].column.missing ? '' : text)),
    remarks: cells.map(
      ({ column, notices }, at) =>
        remarkOn(matrix.values[at], notices, features[at], columns[at], profiles[at]) ?? remarkOnCode(column, features),
    ),
  };
}
