import { readClock } from '../../cells/clock';
import type { Counts } from '../../table/counts';
import { isDayOfYear } from '../../cells/dates';
import { judgedLabelAt, labelCount } from '../../table/labels';
import { LINES_SHOWN } from '../../table/rows';
import { type Column, isOrdered, type LabelColumn } from '../../table/table';
import type { Finding } from './finding';
import type { Judged } from './judged';
import { nameHint, namesNumberedThing } from './name-hint';
import { spread } from './spread';
import { countLabels, countWholeNumbers, type ValueCounts } from './value-counts';

const LEAST_VALUES = 20;
const LONG_NUMBER = 100_000;
/** A double holds no whole number with more. */
const MOST_DIGITS = 16;
const IDENTIFIER: Finding = { reason: 'identifier', says: 'is an identifier' };

/** Many values, none of them common, that look like codes or are named as such. Being all different is not enough. */
export function findIdentifier(column: Column, judged: Judged): Finding | null {
  const hint = nameHint(column.name);
  const isThing = isOrdered(column) && namesNumberedThing(column.name);
  if (isOrdered(column) ? !hint && !isThing : labelCount(column.levels) < LEAST_VALUES) return null;
  const numbers = isOrdered(column) ? countWholeNumbers(judged) : null;
  const values = isOrdered(column) ? numbers : countLabels(column, judged);
  if (!values) return null;
  const { counts } = values;
  const { distinct, total: filled } = counts;
  let commonest = 0;
  for (let slot = 0; slot < counts.length; slot++) commonest = Math.max(commonest, counts.at(slot));
  const usual = filled / distinct;
  if (distinct < LEAST_VALUES || commonest > Math.max(0.05 * filled, 2 * usual)) return null;

  const isIdentifier = isOrdered(column)
    ? hint === 'strong' ||
      (hint && isThing && (usual < 1.1 || (numbers?.most ?? 0) >= LONG_NUMBER)) ||
      areIssued(judged)
    : hint === 'strong' || (usual < 10 && commonest <= 10 * usual && areCodes(column, counts));
  if (!isIdentifier) return null;
  const count = filled - distinct;
  const namesGroups = count >= 0.05 * judged.count;
  if (!namesGroups) return IDENTIFIER;
  return { reason: IDENTIFIER.reason, says: IDENTIFIER.says, repeats: { count, rows: firstRepeats(values, judged) } };
}

/**
 * Whether whole numbers look handed out rather than measured. Amounts spread over several sizes; phones and invoices
 * are long and of one length, or lie close together.
 */
function areIssued({ count, pass }: Judged): boolean {
  const ofLength = new Uint32Array(MOST_DIGITS + 1);
  let [least, most, filled] = [Infinity, 0, 0];
  for (let i = 0, cells = pass(); i < count; i++) {
    const value = cells.next();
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

function areCodes({ levels }: LabelColumn, counts: Counts): boolean {
  const picks = spread(counts.distinct, 100);
  let codes = 0;
  for (let level = 0, rank = 0, pick = 0; pick < picks.length; level++) {
    if (counts.at(level) === 0 || rank++ !== picks[pick]) continue;
    pick++;
    if (isCode(judgedLabelAt(levels, level))) codes++;
  }
  return codes >= 0.9 * picks.length;
}

function firstRepeats({ counts, slotOf }: ValueCounts, { count, rowAt, pass }: Judged): number[] {
  const repeats: number[] = [];
  const seen = new Uint8Array(Math.ceil(counts.length / 8));
  for (let i = 0, cells = pass(); i < count && repeats.length < LINES_SHOWN; i++) {
    const slot = slotOf(cells.next());
    if (slot < 0) continue;
    if (seen[slot >>> 3] & (1 << (slot & 7))) repeats.push(rowAt(i));
    seen[slot >>> 3] |= 1 << (slot & 7);
  }
  // An array that was pushed to has room for many more.
  return repeats.slice();
}
