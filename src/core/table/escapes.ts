const [QUOTE, BACKSLASH] = [34, 92];
const QUOTED_CELL = /(?<=^|[,;|\t ])"[^"]*(?:""[^"]*)*"(?=$|[,;|\t ])/g;

const isWellQuoted = (line: string): boolean => !line.replace(QUOTED_CELL, '').includes('"');

/**
 * Whether these lines write a quote inside a cell as `\"`, like R's write.table: all of them make sense that way, and
 * some in no other. `"C:\data\"` alone shows nothing of the kind.
 */
export function escapesWithBackslash(lines: readonly string[]): boolean {
  const telling = lines.filter((line) => line.includes('\\"'));
  return !telling.every(isWellQuoted) && telling.every((line) => isWellQuoted(line.replaceAll('\\"', '""')));
}

/** Turns each `\"` into `""` in place, which moves no offset. */
export function doubleEscapedQuotes(bytes: Uint8Array): Uint8Array {
  for (let at = bytes.indexOf(BACKSLASH); at >= 0; at = bytes.indexOf(BACKSLASH, at + 1)) {
    if (bytes[at + 1] === QUOTE) bytes[at] = QUOTE;
  }
  return bytes;
}
