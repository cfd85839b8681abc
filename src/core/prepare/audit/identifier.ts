import { rankColumn, rankCounts, type Ranks } from '../../learn/ranks';
import { labelAt, labelCount } from '../../table/labels';
import { LINES_SHOWN } from '../../table/rows';
import { type Column, isOrdered, type LabelColumn } from '../../table/table';
import type { Finding } from './finding';
import { nameHint } from './name-hint';
import { spread } from './spread';

const LEAST_VALUES = 20;
const LONG_NUMBER = 100_000;

/** Many values, none of them common, that look like codes or are named as such. Being all different is not enough. */
export function findIdentifier(column: Column, rows: Uint32Array): Finding | null {
  const hint = nameHint(column.name);
  if (isOrdered(column) ? hint === null : labelCount(column.levels) < LEAST_VALUES) return null;
  const ranks = rankColumn(column, rows);
  const counts = rankCounts(ranks);
  const distinct = counts.length - 1;
  const filled = rows.length - counts[0];
  const commonest = counts.subarray(1).reduce((a, b) => Math.max(a, b), 0);
  const usual = filled / distinct;
  if (distinct < LEAST_VALUES || commonest > Math.max(0.05 * filled, 2 * usual)) return null;

  const isIdentifier = isOrdered(column)
    ? ranks.values.subarray(1).every(Number.isInteger) &&
      (hint === 'strong' || usual < 1.1 || ranks.values[distinct] >= LONG_NUMBER)
    : hint === 'strong' || (usual < 10 && commonest <= 10 * usual && areCodes(column, ranks));
  if (!isIdentifier) return null;
  const count = filled - distinct;
  const namesGroups = count >= 0.05 * rows.length;
  return {
    reason: 'identifier',
    says: 'is an identifier',
    ...(namesGroups && { repeats: { count, rows: firstRepeats(ranks, rows) } }),
  };
}

function areCodes({ levels }: LabelColumn, { values }: Ranks): boolean {
  const labels = Array.from(spread(values.length - 1, 100), (index) => labelAt(levels, values[index + 1]));
  return labels.filter((label) => /^\S*\d\S*$/.test(label)).length >= 0.9 * labels.length;
}

function firstRepeats({ codes, values }: Ranks, rows: Uint32Array): number[] {
  const seen = new Uint8Array(values.length);
  const repeats: number[] = [];
  for (let i = 0; i < rows.length && repeats.length < LINES_SHOWN; i++) {
    if (codes[i] > 0 && seen[codes[i]]) repeats.push(rows[i]);
    seen[codes[i]] = 1;
  }
  return repeats;
}
