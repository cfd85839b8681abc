import { readClock } from '../../cells/clock';
import { readDate } from '../../cells/dates';
import { mergeKeyFor } from '../../cells/spelling-key';
import { typedSpellings } from '../../cells/typed-levels';
import { oncePer } from '../../memo';
import type { TrainedColumn } from '../../table/trained-column';

/**
 * Gives each level as the training file spelled it. A spreadsheet or database may have made 01002 into 1002, or yes
 * into TRUE.
 */
export const levelSpeller = oncePer(({ type, labels = [] }: TrainedColumn): ((level: string) => string) => {
  if (type !== 'category') return (level) => level;
  const exact = new Set(labels);
  let respell: ((level: string) => string) | undefined;
  return (level) => (exact.has(level) ? level : (respell ??= respeller(labels))(level));
});

/** A key that is equal for 9:30 and 09:30:00, or for Mar-2018 and 2018-03-01. Null if the level is no time or date. */
function momentOf(level: string): string | null {
  const [hours, date] = [readClock(level), readDate(level)];
  return hours >= 0 ? `${hours} h` : date && date.dmy === date.mdy ? String(date.dmy) : null;
}

function respeller(labels: readonly string[]): (level: string) => string {
  const keyOf = mergeKeyFor(labels);
  const spellings = new Map(labels.map((level) => [keyOf(level), level]));
  const typed = new Map(
    typedSpellings({ levels: labels }).flatMap((texts, at) => texts.map((text) => [text, labels[at]])),
  );
  const moments = new Map(labels.map((level) => [momentOf(level), level]));
  moments.delete(null);
  return (level) =>
    spellings.get(keyOf(level)) ??
    typed.get(level.toLowerCase().replace(',', '.')) ??
    moments.get(momentOf(level)) ??
    level;
}
