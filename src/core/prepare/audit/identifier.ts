import { readClock } from '../../cells/clock';
import { isDayOfYear } from '../../cells/dates';
import { levelAt, countLevels } from '../../table/levels';
import { type Column, isOrdered, type LevelColumn } from '../../table/table';
import type { Finding } from './finding';
import type { AuditedCells } from './audited-cells';
import { nameHint, namesGridRow, namesNumberedThing } from './name-hint';
import { spread } from './spread';

const LEAST_VALUES = 20;
const LONG_NUMBER = 100_000;
/** A double cannot hold a whole number with more digits exactly. */
const MOST_DIGITS = 16;

/** An identifier has many values, none common, and looks like a code or is named as one. Uniqueness is not enough. */
export function findIdentifier(column: Column, { cells }: AuditedCells): Finding | null {
  const hint = nameHint(column.name);
  const isThing = isOrdered(column) && namesNumberedThing(column.name);
  if (isOrdered(column) ? !hint && !isThing : countLevels(column.levels) < LEAST_VALUES) return null;
  const counted = isOrdered(column) ? countWholeNumbers(cells) : countCodes(cells, countLevels(column.levels));
  if (!counted) return null;
  const { values, filled, commonest } = counted;
  const usual = filled / values.length;
  if (values.length < LEAST_VALUES || commonest > Math.max(0.05 * filled, 2 * usual)) return null;
  if (usual >= 1.5 && namesGridRow(column.name)) return null;

  const isIdentifier =
    hint === 'strong' ||
    (isOrdered(column)
      ? (hint && isThing && (usual < 1.1 || values[values.length - 1] >= LONG_NUMBER)) || areIssued(cells)
      : usual < 10 && commonest <= 10 * usual && areCodes(column, values));
  return isIdentifier ? { reason: 'identifier', says: 'is an identifier', hasRepeats: commonest > 1 } : null;
}

interface Counted {
  /** The distinct numbers or levels, ascending. */
  values: number[];
  filled: number;
  /** How often the most common value occurs. */
  commonest: number;
}

function countCodes(codes: ArrayLike<number>, levelCount: number): Counted {
  const counts = new Uint32Array(levelCount + 1);
  for (let i = 0; i < codes.length; i++) counts[codes[i]]++;
  const values: number[] = [];
  let commonest = 0;
  for (let level = 0; level < levelCount; level++) {
    if (counts[level + 1] > 0) values.push(level);
    commonest = Math.max(commonest, counts[level + 1]);
  }
  return { values, filled: codes.length - counts[0], commonest };
}

/** Returns null unless all the numbers are whole. */
function countWholeNumbers(cells: ArrayLike<number>): Counted | null {
  for (let i = 0; i < cells.length; i++) if (!Number.isInteger(cells[i]) && !Number.isNaN(cells[i])) return null;
  const sorted = new Float64Array(cells).sort();
  const values: number[] = [];
  let [filled, commonest] = [0, 0];
  // Missing values sort last.
  for (let run = 0; filled < sorted.length && !Number.isNaN(sorted[filled]); filled++) {
    run = filled > 0 && sorted[filled] === sorted[filled - 1] ? run + 1 : 1;
    if (run === 1) values.push(sorted[filled]);
    commonest = Math.max(commonest, run);
  }
  return { values, filled, commonest };
}

/**
 * Whether whole numbers look assigned rather than measured. Amounts span several orders of magnitude, whereas phone and
 * invoice numbers are long and of one length, or lie close together.
 */
function areIssued(cells: ArrayLike<number>): boolean {
  const ofLength = new Uint32Array(MOST_DIGITS + 1);
  let [least, most, filled] = [Infinity, 0, 0];
  for (let i = 0; i < cells.length; i++) {
    const value = cells[i];
    if (Number.isNaN(value)) continue;
    ofLength[Math.min(MOST_DIGITS, Math.floor(Math.log10(Math.max(1, value))) + 1)]++;
    least = Math.min(least, value);
    most = Math.max(most, value);
    filled++;
  }
  const tenOrMore = ofLength.subarray(10).reduce((sum, cells) => sum + cells);
  const areLong = Math.max(tenOrMore, ...ofLength.subarray(7)) >= 0.95 * filled;
  return areLong || (least >= LONG_NUMBER && most <= 1.25 * least);
}

/** One word with a digit in it, unless that is a time or a day such as 1-mar. */
const isCode = (label: string): boolean =>
  /\d/.test(label) && !/\s/.test(label) && Number.isNaN(readClock(label)) && !isDayOfYear(label);

function areCodes({ levels }: LevelColumn, present: number[]): boolean {
  const picks = spread(present.length, 100);
  return picks.filter((pick) => isCode(levelAt(levels, present[pick]))).length >= 0.9 * picks.length;
}
