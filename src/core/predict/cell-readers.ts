import type { CategoryFeature, Feature } from '../prepare/features';
import { readClock } from '../cells/clock';
import type { TrainedColumn } from '../table/conform';
import { readDateOrDigits } from '../cells/dates';
import { mergeKeyFor } from '../cells/label-key';
import { isMissingLabel, isMissingSpelling, NULL_LABELS } from '../cells/missing';
import { readNumber } from '../cells/number-shapes';
import { type Decimal, HAS_COMMA, PlainNumbers } from '../cells/numbers';
import type { Override } from '../table/overrides';
import { type CellCounts, countOdd, type Format } from './cell-counts';

// A cell is read from its own text, the model and the file's delimiter, never from the cells around it. That is what
// makes a row score the same alone as in a batch.

/** NaN for a cell without a usable value. */
export type CellReader = (cell: string, line: number) => number;

export interface FileHabits extends Omit<Override, 'type'> {
  delimiter: string;
  /** Whether the training file had the same delimiter. */
  isLikeTraining: boolean;
}

/** How to read a number such as 1,234 or 1.234, which makes sense under either decimal mark. */
export function decimalFor(column: TrainedColumn, habits: FileHabits, hasComma: boolean): Decimal {
  const trained = column.format?.decimal;
  if (habits.decimal) return habits.decimal;
  if (trained && habits.isLikeTraining) return trained;
  if (habits.delimiter === ',') return 'point';
  return habits.delimiter === ';' && hasComma ? 'comma' : (trained ?? 'point');
}

/** A cell's value in the preferred format, or in the other if it fits only that. */
function either<Choice extends Format>(
  written: Record<Choice, number> | null,
  [first, second]: [Choice, Choice],
  preferred: Choice,
  { sure, guessed }: CellCounts,
): number {
  if (!written) return NaN;
  if (Object.is(written[first], written[second])) return written[first];
  const only = Number.isNaN(written[first]) ? second : Number.isNaN(written[second]) ? first : null;
  if (only) sure[only]++;
  else guessed[preferred]++;
  return written[only ?? preferred];
}

function numberReader(column: TrainedColumn, habits: FileHabits, counts: CellCounts) {
  if (column.format?.clock) return (cell: string) => readClock(cell.trim());
  const plain = new PlainNumbers();
  const [withPoint, withComma] = [decimalFor(column, habits, false), decimalFor(column, habits, true)];
  return (cell: string): number => {
    plain.marks = plain.sure = 0;
    const value = plain.read(cell);
    if (value === value) {
      if (plain.marks === 0) return value;
      const mark = plain.marks === HAS_COMMA ? 'comma' : 'point';
      if (plain.sure > 0 || mark === (mark === 'comma' ? withComma : withPoint)) {
        (plain.sure > 0 ? counts.sure : counts.guessed)[mark]++;
        return value;
      }
    }
    return either(readNumber(cell.trim()), ['point', 'comma'], cell.includes(',') ? withComma : withPoint, counts);
  };
}

function dateReader(column: TrainedColumn, habits: FileHabits, counts: CellCounts) {
  const known = habits.dateOrder ?? column.format?.dateOrder;
  return (cell: string): number => {
    const order = known ?? (habits.delimiter === ';' || /\d\.\d+\.\d/.test(cell) ? 'dmy' : 'mdy');
    return either(readDateOrDigits(cell.trim()), ['dmy', 'mdy'], order, counts);
  };
}

export function orderedReader(column: TrainedColumn, habits: FileHabits, counts: CellCounts): CellReader {
  const read = (column.type === 'date' ? dateReader : numberReader)(column, habits, counts);
  return (cell, line) => {
    if (cell === '') return NaN;
    const value = read(cell);
    if (value !== value && !isMissingSpelling(cell)) countOdd(counts, cell.trim(), line);
    return value;
  };
}

/** Gives a cell's label as the training file spelled it, or null for a missing one. */
export function labelSpeller({ type, labels = [] }: TrainedColumn): (cell: string) => string | null {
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

function levelReader({ levels, pooled }: CategoryFeature, column: TrainedColumn, counts: CellCounts): CellReader {
  const spell = labelSpeller(column);
  const levelOf = new Map(levels.map((label, level) => [label, level]));
  const mayBeRare = new Set(pooled > 0 ? column.labels : []);
  return (cell, line) => {
    const label = spell(cell);
    if (label === null) return NaN;
    const level = levelOf.get(label);
    if (level === undefined && NULL_LABELS.includes(label)) return NaN;
    if (level === undefined && !mayBeRare.has(label)) countOdd(counts, label, line);
    return level ?? levels.length;
  };
}

/** Reads a feature's cells into prepared values, as `matrixReader` does a table's. */
export function featureReader(
  feature: Feature,
  column: TrainedColumn,
  habits: FileHabits,
  counts: CellCounts,
): CellReader {
  const read =
    feature.type === 'category' ? levelReader(feature, column, counts) : orderedReader(column, habits, counts);
  const { fill } = feature;
  if (fill === null) return read;
  return (cell, line) => {
    const value = read(cell, line);
    return value === value ? value : fill;
  };
}
