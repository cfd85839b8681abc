import type { Reading } from '../../experiment';
import type { Notice } from '../../notice';
import { extentOf } from '../../table/column-values';
import type { OrderedColumn } from '../../table/table';
import { listOf, plural, quoted } from '../../words';

const ALL_NINES = /^(-9|-?9{2,9}(\.9+)?|-999\.25)$/;
/** A code for missing lies at least this many times the range of the other values away from them. */
const LEAST_GAP = 5;

/** The minimum or maximum value, where it is a code for missing such as -999 rather than a measurement. */
export function findMissingCodes(values: OrderedColumn['values']): string[] {
  const ends = extentOf(values);
  const [isLowCode, isHighCode] = ends.map((end, side) => ALL_NINES.test(String(end)) && end > 0 === (side === 1));
  if (!isLowCode && !isHighCode) return [];
  const [low, high] = extentOf(values, isLowCode ? ends[0] : -Infinity, isHighCode ? ends[1] : Infinity);
  if (!(low < high)) return [];

  const isFar = (end: number, gap: number) =>
    gap > LEAST_GAP * (high - low) && (end <= -99 || values.indexOf(end) < values.lastIndexOf(end));
  const codes = [
    ...(isLowCode && (isFar(ends[0], low - ends[0]) || (ends[0] <= -999 && low >= 0)) ? [ends[0]] : []),
    ...(isHighCode && isFar(ends[1], ends[1] - high) ? [ends[1]] : []),
  ];
  return codes.map(String);
}

export function missingCodesNotice(name: string, codes: string[], count: number, { keepCodes = [] }: Reading): Notice {
  const listed = listOf(codes, 'or');
  return {
    code: 'missing-codes',
    severity: 'warning',
    column: name,
    message: `${quoted(name)} has ${listed} in ${plural(count, 'cell')}, far from its other values, so that was read as missing.`,
    fixes: [{ label: `Keep ${listed} as a value`, patch: { keepCodes: [...keepCodes, name] } }],
  };
}
