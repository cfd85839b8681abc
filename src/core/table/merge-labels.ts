import type { Counts } from './counts';
import { EMPTY_HASH, type HashIndex, hashWith } from './hash-index';
import { afterText, JUDGED_BYTES, judgedLabelAt, labelAt, labelCount } from './labels';
import { mergeKeyFor } from '../cells/label-key';
import { LINES_SHOWN } from './rows';
import type { LabelColumn, Labels } from './table';

function* textsOf(levels: Labels): Generator<string> {
  for (let level = 0; level < labelCount(levels); level++) yield judgedLabelAt(levels, level);
}

/** Gives each level's key. One that is too long to judge whole is merged with no other. */
function levelKeys(levels: Labels): (level: number) => string {
  const keyOf = mergeKeyFor(textsOf(levels));
  const { bytes, starts } = levels;
  return (level) =>
    afterText(bytes, starts[level]) - starts[level] > JUDGED_BYTES ? `\0\0${level}` : keyOf(labelAt(levels, level));
}

function hashOf(text: string): number {
  let hash = EMPTY_HASH;
  for (let at = 0; at < text.length; at++) hash = hashWith(hash, text.charCodeAt(at));
  return hash;
}

export const MERGES_SHOWN = 3;

export interface Merges {
  /** Those that are left. */
  levels: Labels;
  count: number;
  /** The first few spellings that were merged, each with the one that it became. */
  pairs: string[][];
  /** The first rows that changed. */
  rows: number[];
}

type Coded = Pick<LabelColumn, 'codes' | 'levels'>;

/** Whether any two levels share a key. Few columns have such levels, and this needs no look at the rows. */
export function hasVariants({ levels, codes }: Coded, index: HashIndex): boolean {
  const keyOf = levelKeys(levels);
  let isFound = false;
  index.inParts(labelCount(levels), codes.length, (part) => {
    for (let level = 0; level < labelCount(levels) && !isFound; level++) {
      const key = keyOf(level);
      const hash = hashOf(key);
      if (index.partOf(hash) !== part) continue;
      const slot = index.slotOf(hash, (other) => keyOf(other) === key);
      isFound = index.itemIn(slot) >= 0;
      index.put(slot, hash, level);
    }
  });
  return isFound;
}

/** A level's mark is the part of the index that it waits for, until it is one of these. */
const KEPT = 127;
const VARIANT = 128;

/**
 * Marks each level that is another spelling of a commoner one, or of an earlier one on a tie. There may be millions,
 * so a variant's start is overwritten with the level that it lost to.
 */
function markVariants({ levels, codes }: Coded, counts: Counts, index: HashIndex) {
  const keyOf = levelKeys(levels);
  const marks = new Uint8Array(labelCount(levels));
  const shown: { label: string; level: number }[] = [];
  let key = '';
  const hasKey = (level: number) => keyOf(level) === key;
  let waiting = marks.length;
  let count = 0;
  index.inParts(marks.length, codes.length, (part) => {
    for (let row = 0; row < codes.length && waiting > 0; row++) {
      const level = codes[row] - 1;
      if (level < 0 || marks[level] !== part) continue;
      const hash = hashOf((key = keyOf(level)));
      if ((marks[level] = index.partOf(hash)) !== part) continue;
      waiting--;
      const slot = index.slotOf(hash, hasKey);
      const rival = index.itemIn(slot);
      const [kept, lost] = rival < 0 || counts.at(level) > counts.at(rival) ? [level, rival] : [rival, level];
      index.put(slot, hash, kept);
      marks[kept] = KEPT;
      if (lost < 0) continue;
      if (count++ < MERGES_SHOWN) shown.push({ label: labelAt(levels, lost), level: lost });
      marks[lost] = VARIANT;
      levels.starts[lost] = kept;
    }
  });
  return { marks, count, shown };
}

const RUN_BITS = 7;

/** Gives the number that a kept level will have. The marks' low bits come to count the variants before each. */
function renumbering(marks: Uint8Array): (level: number) => number {
  const beforeRun = new Uint32Array((marks.length >>> RUN_BITS) + 1);
  for (let level = 0, variants = 0; level < marks.length; level++) {
    if (level % 2 ** RUN_BITS === 0) beforeRun[level >>> RUN_BITS] = variants;
    marks[level] = (marks[level] & VARIANT) | (variants - beforeRun[level >>> RUN_BITS]);
    if (marks[level] >= VARIANT) variants++;
  }
  return (level) => level - beforeRun[level >>> RUN_BITS] - marks[level];
}

/** Merges the spellings of each label into the commonest. The codes and the levels' starts change in place. */
export function mergeLabels(column: Coded, counts: Counts, index: HashIndex): Merges {
  const { levels, codes } = column;
  const { marks, count, shown } = markVariants(column, counts, index);
  const { bytes, starts, alphabet } = levels;
  const keptFor = (level: number): number => {
    let kept = level;
    while (marks[kept] >= VARIANT) kept = starts[kept];
    return kept;
  };
  const pairs = shown.map(({ label, level }) => [label, labelAt(levels, keptFor(level))]);

  const numberOf = renumbering(marks);
  const rows: number[] = [];
  for (let row = 0; row < codes.length; row++) {
    const level = codes[row] - 1;
    if (level < 0) continue;
    if (rows.length < LINES_SHOWN && marks[level] >= VARIANT) rows.push(row);
    codes[row] = 1 + numberOf(keptFor(level));
  }
  for (let level = 0; level < marks.length; level++)
    if (marks[level] < VARIANT) starts[numberOf(level)] = starts[level];
  return { levels: { bytes, starts: starts.subarray(0, marks.length - count), alphabet }, count, pairs, rows };
}
