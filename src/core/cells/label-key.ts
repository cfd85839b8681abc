import { normalizeName, withSingleSpaces } from '../table/names';

/** Among these labels, two spellings are one label where their keys are equal. */
export function mergeKeyFor(labels: Iterable<string>): (text: string) => string {
  const keepingCase = (text: string) => withSingleSpaces(text.normalize('NFC'));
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
