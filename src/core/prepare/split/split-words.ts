import type { SplitSummary } from './split-rule';

/** Completes "split …", with the column's name as the caller spells it. */
export function splitInWords({ by, column }: SplitSummary, spell = (name: string) => name): string {
  const name = spell(column ?? '');
  return {
    random: 'at random',
    time: `by time (${name})`,
    group: `by group (${name})`,
    marker: `as marked in ${name}`,
  }[by];
}
