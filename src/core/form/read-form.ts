import { mergeKeyFor } from '../cells/label-key';
import type { CategoryFeature, Feature } from '../prepare/features';
import type { Matrix } from '../prepare/matrix';
import type { FeatureProfile } from '../store/profiles';
import { readClock } from '../cells/clock';
import type { TrainedColumn } from '../table/conform';
import { formatDate, readDateOrDigits } from '../cells/dates';
import { isMissingLabel, isMissingSpelling } from '../cells/missing';
import { readNumber } from '../cells/number-shapes';
import { rangeInWords } from './fields';

export interface Remark {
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
  /** As they were typed, but empty where they count as missing. */
  texts: string[];
  remarks: (Remark | null)[];
}

/** The value is NaN where it is missing. */
type Entry = { value: number; remark?: Remark };

const MISSING: Entry = { value: NaN };
const unreadable = (message: string): Entry => ({ value: NaN, remark: { kind: 'unreadable', message } });

/** The form writes its own numbers with a point, so a lone point is a decimal mark whatever the file's is. */
function numberEntry(text: string, { format }: TrainedColumn): Entry {
  const time = format?.clock ? readClock(text) : NaN;
  if (!Number.isNaN(time)) return { value: time };
  const written = readNumber(text);
  if (!written) return unreadable('Not a number.');
  const { point, comma } = written;
  if (Number.isNaN(point)) return { value: comma };
  if (Number.isNaN(comma) || point === comma || !text.includes(',')) return { value: point };
  return format?.decimal === 'comma' ? { value: comma } : unreadable(`Write ${comma} or ${point}.`);
}

function dateEntry(text: string, { format }: TrainedColumn): Entry {
  const written = readDateOrDigits(text);
  if (!written) return unreadable('Not a date, such as 2024-03-31.');
  const { dmy, mdy } = written;
  if (Number.isNaN(dmy)) return { value: mdy };
  if (Number.isNaN(mdy) || dmy === mdy) return { value: dmy };
  if (format?.dateOrder) return { value: written[format.dateOrder] };
  return unreadable(`Write ${formatDate(dmy)} or ${formatDate(mdy)}.`);
}

/** Gives a cell's label as the training file spelled it, or null for a missing one. */
function labelSpeller({ type, labels = [] }: TrainedColumn): (cell: string) => string | null {
  const exact = new Set(labels);
  const keyOf = mergeKeyFor(labels);
  const spellings = new Map(labels.map((label) => [keyOf(label), label]));
  return (cell) => {
    if (exact.has(cell)) return cell;
    const label = cell.trim();
    if (isMissingLabel(label)) return null;
    return type === 'category' ? (spellings.get(keyOf(label)) ?? label) : label;
  };
}

function levelEntry(text: string, { levels, pooled }: CategoryFeature, column: TrainedColumn): Entry {
  const label = levels.includes(text) ? text : labelSpeller(column)(text);
  if (label === null) return MISSING;
  const value = levels.indexOf(label);
  if (value >= 0) return { value };
  const message = pooled > 0 ? 'Counted among the rare values.' : 'No training row has this value.';
  return { value: levels.length, remark: { kind: 'unusual', message } };
}

function entryOf(text: string, feature: Feature, column: TrainedColumn, profile: FeatureProfile): Entry {
  if (feature.type === 'category') return levelEntry(text, feature, column);
  if (isMissingSpelling(text)) return MISSING;
  const entry = (feature.type === 'date' ? dateEntry : numberEntry)(text, column);
  const { value } = entry;
  const isOutside = profile.range && (value < profile.range[0] || value > profile.range[1]);
  if (!isOutside) return entry;
  const message = `Outside the training range, ${rangeInWords(feature, profile)}.`;
  return { value, remark: { kind: 'unusual', message } };
}

/** Reads what was typed for each feature, and applies the model's preparation. */
export function readForm({ features, columns, profiles }: FormInputs, typed: readonly string[]): FilledForm {
  const texts = features.map((_, at) => (typed[at] ?? '').trim());
  const entries = features.map((feature, at) => entryOf(texts[at], feature, columns[at], profiles[at]));
  const values = Float64Array.from(entries, ({ value }, at) =>
    Number.isNaN(value) ? (features[at].fill ?? NaN) : value,
  );
  return {
    matrix: { values, rowCount: 1, width: features.length },
    texts: texts.map((text, at) => (Number.isNaN(entries[at].value) ? '' : text)),
    remarks: entries.map(({ remark }) => remark ?? null),
  };
}
