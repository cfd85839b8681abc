import { InputError, WrongEncoding } from '../errors';
import { quoted } from '../words';

const WAY_OUT = 'with --encoding, or in the editor with Reopen with Encoding or the files.encoding setting';

/** VS Code's ids, and common spellings, that the Encoding Standard writes otherwise. */
const LABELS: [RegExp, string][] = [
  [/^utf8(bom|sig)?$/, 'utf-8'],
  [/^utf16(le|be)?$/, 'utf-16$1'],
  [/^(?:windows|cp)(874|125\d)$/, 'windows-$1'],
  [/^iso8859(\d+)$/, 'iso-8859-$1'],
  [/^latin1$/, 'latin1'],
  [/^koi8(r|u|ru)$/, 'koi8-$1'],
  [/^euc(jp|kr)$/, 'euc-$1'],
  [/^(shiftjis|cp932)$/, 'shift_jis'],
  [/^(cp950|big5hkscs)$/, 'big5'],
  [/^cp936$/, 'gbk'],
  [/^cp949$/, 'euc-kr'],
  [/^macroman$/, 'macintosh'],
];

/** The standard name of an encoding as the editor or a user spells it. */
export function encodingName(given = 'utf-8'): string {
  const id = given.toLowerCase().replace(/[-_ ]/g, '');
  const known = LABELS.find(([pattern]) => pattern.test(id));
  try {
    return new TextDecoder(known ? id.replace(...known) : given).encoding;
  } catch {
    throw new InputError(
      `The encoding ${quoted(given)} is not supported; save the file as UTF-8, or name another encoding ${WAY_OUT}.`,
    );
  }
}

export const wrongEncoding = (encoding: string, line: number): InputError =>
  new WrongEncoding(
    `Line ${line} is not ${encoding.toUpperCase()} text; name the file's encoding (such as windows-1252) ${WAY_OUT}.`,
    line,
  );

export const fileChanged = (): InputError => new InputError('The file changed while it was being read; try again.');

export const binaryFile = (line: number): InputError =>
  new WrongEncoding(
    `Line ${line} holds binary data, not text; ` +
      `save the table as CSV or, if it is UTF-16, name that encoding ${WAY_OUT}.`,
    line,
  );

/** Decodes the pieces of one text in turn; a call without bytes ends it. Null where the bytes do not fit. */
export function strictDecoder(encoding: string): (bytes?: Uint8Array) => string | null {
  const decoder = new TextDecoder(encoding, { fatal: true, ignoreBOM: true });
  return (bytes) => {
    try {
      // Node 20 gets the euro sign of windows-1252 right only when streaming.
      return decoder.decode(bytes, { stream: bytes !== undefined });
    } catch {
      return null;
    }
  };
}

export const countLineEnds = (text: string): number => text.match(/\r\n?|\n/g)?.length ?? 0;

/** How many lines of `bytes` come before the first one that does not fit the encoding. */
export function linesThatFit(bytes: Uint8Array, encoding: string): number {
  const text = new TextDecoder(encoding).decode(bytes);
  return countLineEnds(text.slice(0, text.indexOf('\ufffd')));
}

/** Decoding a long text at once takes several times its size. */
const STEP_BYTES = 2 ** 15;

/** Decodes whole lines, of which the first is line `firstLine` of the file, and gives their text in parts. */
export function decodeLines(
  bytes: Uint8Array,
  encoding: string,
  firstLine: number,
  take?: (text: string) => void,
): void {
  const decode = strictDecoder(encoding);
  for (let start = 0; start < bytes.length + STEP_BYTES; start += STEP_BYTES) {
    const text = decode(start < bytes.length ? bytes.subarray(start, start + STEP_BYTES) : undefined);
    if (text === null) throw wrongEncoding(encoding, firstLine + linesThatFit(bytes, encoding));
    take?.(text);
  }
}
