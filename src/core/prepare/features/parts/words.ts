import { NULL_SPELLINGS } from '../../../cells/missing';
import { valuesAt } from '../../../table/cells';
import { levelList } from '../../../table/levels';
import type { Part } from '../../../table/part';
import type { LevelColumn } from '../../../table/table';

// Texts are tokenised by a rule that exports can repeat. Dictionary-based tokenisers vary between programs and
// releases.

/** Thai and Lao, Myanmar, Khmer, kana and Chinese characters, which are written without spaces. */
export const UNSPACED = String.raw`\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff`;
const RUN = new RegExp(String.raw`([${UNSPACED}]+)|(?:(?![${UNSPACED}])[\p{L}\p{M}\p{N}])+|\p{Sc}`, 'gu');

/**
 * A text's words in lower case: runs of letters and digits, and currency signs. In a script without spaces, each
 * character and each pair of neighbours stands for a word.
 */
export function wordsOf(text: string): Set<string> {
  const words = new Set<string>();
  for (const [run, unspaced] of text.normalize('NFC').toLowerCase().matchAll(RUN)) {
    if (!unspaced) words.add(run);
    else for (let at = 0; at < run.length; at++) words.add(run[at]).add(run.slice(at, at + 2));
  }
  return words;
}

/** The text for each code. Missing cells give an empty text. */
export const textsOf = ({ levels }: LevelColumn): string[] =>
  ['', ...levelList(levels)].map((text) => (NULL_SPELLINGS.includes(text) ? '' : text));

const MOST_WORDS = 500;
/** Each word costs a cell in every row of the table. */
const MOST_CELLS = 5e7;
/** A saved model stores its words, so each must occur in this many distinct texts, to keep private ones out. */
const LEAST_TEXTS = 5;

/** The text's length and the most common words in these rows. Returns nothing if no word is common enough. */
export function textParts(column: LevelColumn, rows: Uint32Array): Part[] {
  const texts = textsOf(column);
  const counts = new Map<string, number>();
  for (const code of new Set(valuesAt(column.codes, rows))) {
    for (const word of wordsOf(texts[code])) counts.set(word, (counts.get(word) ?? 0) + 1);
  }
  const words = [...counts]
    .filter(([, count]) => count >= LEAST_TEXTS)
    .sort(([a, countOfA], [b, countOfB]) => countOfB - countOfA || (a < b ? -1 : 1))
    .slice(0, Math.min(MOST_WORDS, Math.ceil(MOST_CELLS / rows.length)));
  if (words.length === 0) return [];
  const { name } = column;
  return [{ column: name, kind: 'length' }, ...words.map(([word]): Part => ({ column: name, kind: 'word', word }))];
}
