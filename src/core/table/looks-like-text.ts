import type { Counts } from './counts';
import type { Labels } from './table';

const SPACE = 0x20;

function countSpaces({ bytes, starts }: Labels, counts: Counts): number {
  let spaces = 0;
  for (let level = 0; level < starts.length; level++) {
    for (let at = starts[level]; bytes[at] !== 0; at++) if (bytes[at] === SPACE) spaces += counts.at(level);
  }
  return spaces;
}

/** Text is labels that hardly repeat, or sentences that repeat little. A few rows cannot show the first. */
export function looksLikeText(levels: Labels, distinct: number, filled: number, counts: () => Counts): boolean {
  const distinctShare = distinct / filled;
  if (filled >= 20 && distinctShare > 2 / 3) return true;
  return distinct >= 10 && distinctShare > 1 / 4 && countSpaces(levels, counts()) >= 5 * filled;
}
