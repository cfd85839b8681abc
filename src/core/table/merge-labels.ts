import { sharedCopy } from '../shared-arrays';
import { labelAt, labelCount } from './labels';
import { normalizeName } from './names';
import { LINES_SHOWN } from './rows';
import type { LabelColumn, Labels } from './table';

/** Among these labels, two spellings are one label where their keys are equal. */
export function mergeKeyFor(labels: Iterable<string>): (text: string) => string {
  const keepingCase = (text: string) => text.normalize('NFC').replace(/\s+/g, ' ');
  // Case is the whole difference between a and A or Aa and aa, but not between no and No.
  const isShortCode = (text: string) =>
    text.length === 1 || (text.length === 2 && !/^(no|s[ií]|ok|ja|да)$/i.test(text));
  let areCodes = true;
  for (const text of labels) if (!(areCodes = text.length <= 2)) break;
  return (text) => {
    const keepsCase = text.length === 1 || text.toUpperCase() === 'NA' || (areCodes && isShortCode(text));
    return keepsCase ? `\0${keepingCase(text)}` : normalizeName(text);
  };
}

function* textsOf(levels: Labels): Generator<string> {
  for (let level = 0; level < labelCount(levels); level++) yield labelAt(levels, level);
}

function hashOf(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash;
}

/** Sets of levels that share a key. Hashes rule out the rest first, since there may be millions. */
function findAlike(levels: Labels): number[][] {
  const keyOf = mergeKeyFor(textsOf(levels));
  const hashes = new Int32Array(labelCount(levels)).map((_, level) => hashOf(keyOf(labelAt(levels, level))));
  const repeated = new Set(hashes.toSorted().filter((hash, at, sorted) => hash === sorted[at + 1]));
  const groups = new Map<string, number[]>();
  hashes.forEach((hash, level) => {
    if (!repeated.has(hash)) return;
    const key = keyOf(labelAt(levels, level));
    groups.set(key, [...(groups.get(key) ?? []), level]);
  });
  return [...groups.values()].filter((group) => group.length > 1);
}

/** Each level that is another spelling of a commoner one, or of an earlier one on a tie, with that level. */
function findVariants({ levels, codes }: Coded): Map<number, number> {
  const groups = findAlike(levels);
  if (groups.length === 0) return new Map();
  const counts = new Uint32Array(labelCount(levels));
  const firstRows = new Uint32Array(labelCount(levels));
  codes.forEach((code, row) => {
    if (code > 0 && counts[code - 1]++ === 0) firstRows[code - 1] = row;
  });
  const firstRowOf = (group: number[]) => Math.min(...group.map((level) => firstRows[level]));
  return new Map(
    groups
      .sort((a, b) => firstRowOf(a) - firstRowOf(b))
      .flatMap((group) => {
        const [kept, ...others] = group.sort((a, b) => counts[b] - counts[a] || firstRows[a] - firstRows[b]);
        return others.map((level): [number, number] => [level, kept]);
      }),
  );
}

type Coded = Pick<LabelColumn, 'codes' | 'levels'>;

/** Recodes the rows in place. Gives the labels that are left, each merge, and the first rows that changed. */
export function mergeLabels({ levels, codes }: Coded): { levels: Labels; merges: string[][]; rows: number[] } {
  const variants = findVariants({ levels, codes });
  if (variants.size === 0) return { levels, merges: [], rows: [] };
  const merges = [...variants].map((pair) => pair.map((level) => labelAt(levels, level)));

  const newCodes = new Uint32Array(labelCount(levels) + 1);
  const bytes = sharedCopy(Uint8Array, levels.bytes);
  const offsets = sharedCopy(Uint32Array, levels.offsets.subarray(0, levels.offsets.length - variants.size));
  let count = 0;
  for (let level = 0; level < labelCount(levels); level++) {
    if (variants.has(level)) continue;
    const [start, end] = [levels.offsets[level], levels.offsets[level + 1]];
    bytes.copyWithin(offsets[count], start, end);
    offsets[count + 1] = offsets[count] + end - start;
    newCodes[level + 1] = ++count;
  }
  for (const [level, into] of variants) newCodes[level + 1] = newCodes[into + 1];

  const rows: number[] = [];
  for (let row = 0; row < codes.length; row++) {
    if (rows.length < LINES_SHOWN && variants.has(codes[row] - 1)) rows.push(row);
    codes[row] = newCodes[codes[row]];
  }
  return { levels: { bytes: bytes.subarray(0, offsets[count]), offsets }, merges, rows };
}
