import { sharedCopy } from '../../shared-arrays';

const [QUOTE, BACKSLASH] = [34, 92];
const JUDGED_BYTES = 2 ** 14;
const QUOTED_CELL = /(?<=^|[,;|\t ])"[^"]*(?:""[^"]*)*"(?=$|[,;|\t ])/gm;

const countStrayQuotes = (text: string): number => text.replace(QUOTED_CELL, '').split('"').length - 1;

function nextEscape(text: Uint8Array, from: number): number {
  let at = text.indexOf(BACKSLASH, from);
  while (at >= 0 && text[at + 1] !== QUOTE) at = text.indexOf(BACKSLASH, at + 1);
  return at;
}

/**
 * R's write.table writes a quote inside a cell as `\"`. Where the text around the first one makes more sense that way,
 * this gives a copy with `""` for each, which moves no offset. `"C:\data\"` is left as it is.
 */
export function withDoubledQuotes(text: Uint8Array): Uint8Array {
  const first = nextEscape(text, 0);
  if (first < 0) return text;
  const around = new TextDecoder().decode(text.subarray(Math.max(0, first - JUDGED_BYTES), first + JUDGED_BYTES));
  if (countStrayQuotes(around.replaceAll('\\"', '""')) >= countStrayQuotes(around)) return text;
  const copy = sharedCopy(Uint8Array, text);
  for (let at = first; at >= 0; at = nextEscape(copy, at + 1)) copy[at] = QUOTE;
  return copy;
}
