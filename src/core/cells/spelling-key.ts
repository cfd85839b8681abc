import { NULL_SPELLINGS } from './missing';

export const withSingleSpaces = (text: string): string => text.replace(/\s{2,}|[^\S ]/g, ' ');

/** The form in which names and levels are compared: spaces, letter case and Unicode form make no difference. */
export const normalizeName = (name: string): string => withSingleSpaces(name.normalize('NFKC').trim()).toLowerCase();

/** Case is the whole difference between a and A or Aa and aa, but not between no and No. */
const isShortCode = (text: string) => text.length === 2 && !/^(no|s[ií]|ok|ja|да)$/i.test(text);

/** Codes such as aB3x and Ab3X: all of one length, some with digits, and many in a mix of cases that no word has. */
function areMixedCaseCodes(levels: readonly string[]): boolean {
  if (!levels.every((level) => level.length === levels[0].length && /^[\w-]{1,64}$/.test(level))) return false;
  const mixed = levels.filter((level) => /[a-z].*[A-Z]/.test(level) && !/[a-z]{4}/.test(level));
  return 3 * mixed.length > levels.length && levels.some((level) => /\d/.test(level));
}

/** Returns the key function for these levels. Two spellings with the same key are merged into one level. */
export function mergeKeyFor(all: readonly string[]): (text: string) => string {
  const levels = all.filter((level) => !NULL_SPELLINGS.includes(level));
  const areShort = all.every((level) => level.length <= 2);
  const areCased = areMixedCaseCodes(levels);
  return (text) => {
    const keepsCase = areCased || text.length === 1 || text.toUpperCase() === 'NA' || (areShort && isShortCode(text));
    return keepsCase ? `\0${withSingleSpaces(text.normalize('NFC'))}` : normalizeName(text);
  };
}
