import { rankCounts, type Ranks } from '../../table/ranks';

/**
 * Cuts the rows, in time order, into periods of about these shares. Equal times stay together and no period is empty,
 * so there are fewer periods where there are too few times.
 */
export function dealPeriods(ranks: Ranks, shares: number[]): Uint16Array {
  const rows = ranks.codes;
  const counts = rankCounts(ranks);
  const periodOf = new Uint16Array(counts.length);
  let period = 0;
  for (let rank = 2, before = counts[1], end = shares[0]; rank < counts.length; before += counts[rank++]) {
    const periodsLeft = shares.length - 1 - period;
    const isDue = before + counts[rank] / 2 > end * rows.length || counts.length - rank <= periodsLeft;
    if (periodsLeft > 0 && isDue) end += shares[++period];
    periodOf[rank] = period;
  }
  const partOf = new Uint16Array(rows.length);
  for (let i = 0; i < rows.length; i++) partOf[i] = periodOf[rows[i]];
  return partOf;
}
