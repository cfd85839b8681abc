import { rankColumn } from '../../table/ranks';
import { firstPositions } from '../../table/cells';
import type { Column } from '../../table/table';
import { groupPositions, seededShuffle } from '../../table/shuffle';

/** The positions of the rows that share each value. A row without one is a group of its own. */
export function groupsOf(column: Column, rows: Uint32Array): Uint32Array[] {
  const { codes, values } = rankColumn(column, rows);
  const groupOf = new Uint32Array(codes);
  for (let i = 0, next = values.length; i < groupOf.length; i++) groupOf[i] ||= next++;
  return groupPositions(rows.length, groupOf);
}

/**
 * Assigns whole groups to parts with these shares of the rows, and returns each position's part. Large groups go first,
 * each to the part that most lacks its classes. No part stays empty if there are at least as many groups as parts.
 */
export function dealGroups(
  groups: Uint32Array[],
  strata: ArrayLike<number> | null,
  shares: number[],
  seed: number,
): Uint16Array {
  const partOf = new Uint16Array(groups.reduce((count, group) => count + group.length, 0));
  const stratumAt = (position: number) => (strata ? strata[position] : 0);
  const totals: number[] = [];
  for (let i = 0; i < partOf.length; i++) totals[stratumAt(i)] = (totals[stratumAt(i)] ?? 0) + 1;
  const held = shares.map(() => new Uint32Array(totals.length));
  const inGroup = new Uint32Array(totals.length);
  const empty = new Set(shares.keys());
  // Sizes are compared only by power of two, so that the seed still matters when all of them differ.
  const shuffled = seededShuffle(seed)(firstPositions(groups.length));
  const bySize = groupPositions(
    groups.length,
    shuffled.map((index) => Math.clz32(groups[index].length)),
  );

  let left = groups.length;
  for (const alike of bySize) {
    for (const place of alike) {
      const group = groups[shuffled[place]];
      for (let i = 0; i < group.length; i++) inGroup[stratumAt(group[i])]++;
      let best = 0;
      for (let part = 0, least = Infinity; part < shares.length; part++) {
        if (left <= empty.size && !empty.has(part)) continue;
        let fullness = 0;
        for (let i = 0; i < group.length; i++) {
          const stratum = stratumAt(group[i]);
          fullness += (held[part][stratum] + inGroup[stratum] / 2) / (shares[part] * totals[stratum]);
        }
        if (fullness >= least) continue;
        least = fullness;
        best = part;
      }
      for (let i = 0; i < group.length; i++) {
        partOf[group[i]] = best;
        held[best][stratumAt(group[i])]++;
        inGroup[stratumAt(group[i])] = 0;
      }
      empty.delete(best);
      left--;
    }
  }
  return partOf;
}
