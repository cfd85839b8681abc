const ODDS = 1000;

/** Whether `count` hits in `rows` trials, each with probability `chance`, has p < 0.001 by Chernoff's bound. */
export function exceedsChance(count: number, rows: number, chance: number): boolean {
  const share = count / rows;
  if (!(share > chance)) return false;
  const rest = share < 1 ? (1 - share) * Math.log((1 - share) / (1 - chance)) : 0;
  return rows * (share * Math.log(share / chance) + rest) > Math.log(ODDS);
}
