import { NULL_LABELS } from './missing';

export const withSingleSpaces = (text: string): string => text.replace(/\s{2,}|[^\S ]/g, ' ');

/** The form in which names and labels are compared: spaces, letter case and Unicode form make no difference. */
export const normalizeName = (name: string): string => withSingleSpaces(name.normalize('NFKC').trim()).toLowerCase();

/** Case is the whole difference between a and A or Aa and aa, but not between no and No. */
const isShortCode = (text: string) => text.length === 2 && !/^(no|s[ií]|ok|ja|да)$/i.test(text);

/** Codes such as aB3x and Ab3X: all of one length, some with digits, and many in a mix of cases that no word has. */
function areMixedCaseCodes(labels: readonly string[]): boolean {
  if (!labels.every((label) => label.length === labels[0].length && /^[\w-]{1,64}$/.test(label))) return false;
  const mixed = labels.filter((label) => /[a-z].*[A-Z]/.test(label) && !/[a-z]{4}/.test(label));
  return 3 * mixed.length > labels.length && labels.some((label) => /\d/.test(label));
}

/** Among these labels, two spellings are one label where their keys are equal. */
export function mergeKeyFor(all: readonly string[]): (text: string) => string {
  const labels = all.filter((label) => !NULL_LABELS.includes(label));
  const areShort = all.every((label) => label.length <= 2);
  const areCased = areMixedCaseCodes(labels);
  return (text) => {
    const keepsCase = areCased || text.length === 1 || text.toUpperCase() === 'NA' || (areShort && isShortCode(text));
    return keepsCase ? `\0${withSingleSpaces(text.normalize('NFC'))}` : normalizeName(text);
  };
}
