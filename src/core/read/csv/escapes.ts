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
 * R's write.table writes a quote inside a cell as `\"`. This tells whether the text around the first one makes more
 * sense that way, which `"C:\data\"` does not. Undefined where there is none.
 */
export function escapesQuotes(text: Uint8Array): boolean | undefined {
  const first = nextEscape(text, 0);
  if (first < 0) return undefined;
  const around = new TextDecoder().decode(text.subarray(Math.max(0, first - JUDGED_BYTES), first + JUDGED_BYTES));
  return countStrayQuotes(around.replaceAll('\\"', '""')) < countStrayQuotes(around);
}

/** Writes `""` over each `\"`, which moves no offset. */
export function doubleQuotes(text: Uint8Array): Uint8Array {
  for (let at = nextEscape(text, 0); at >= 0; at = nextEscape(text, at + 1)) text[at] = QUOTE;
  return text;
}

export const withDoubledQuotes = (text: Uint8Array): Uint8Array =>
  escapesQuotes(text) ? doubleQuotes(sharedCopy(Uint8Array, text)) : text;
