import iconv from 'iconv-lite';
import { encodingWayOut, InputError, WrongEncoding } from '../errors';
import { sharedConcat } from '../shared-arrays';
import { countLineEnds } from '../table/lines';
import { quoted } from '../words';
import { say } from '../wording';

const wrongEncoding = (encoding: string, line: number): InputError => new WrongEncoding({ line, encoding });

export const binaryFile = (line: number): InputError => new WrongEncoding({ line, encoding: null });

/** Maps the editor's names for encodings to those that Python and R also know. */
const NAMES: [RegExp, string][] = [
  [/^utf8(bom|sig)?$/, 'utf-8'],
  [/^utf16(le)?$/, 'utf-16le'],
  [/^utf16be$/, 'utf-16be'],
  [/^(?:windows|cp)(874|125\d)$/, 'windows-$1'],
  // As in browsers, Latin-1 means Windows-1252: such files often hold its euro sign and curly quotes.
  [/^(latin1|iso88591|(us)?ascii)$/, 'windows-1252'],
  [/^iso8859(\d+)$/, 'iso-8859-$1'],
  [/^(koi8|euc)(\w+)$/, '$1-$2'],
  [/^(shiftjis|sjis|cp932)$/, 'shift_jis'],
  [/^macroman$/, 'macintosh'],
];

/** The usual name of an encoding as the editor or a user spells it. */
export function encodingName(given = 'utf-8'): string {
  const id = given.toLowerCase().replace(/[-_ ]/g, '');
  const known = NAMES.find(([pattern]) => pattern.test(id));
  const name = known ? id.replace(...known) : id;
  if (iconv.encodingExists(name)) return name;
  throw new InputError(
    say`The encoding ${quoted(given)} is not supported; save the file as UTF-8, or name another encoding ${encodingWayOut()}.`,
  );
}

/** The encoding of a source's bytes. An editor's buffer is passed on as UTF-8, whatever its file is saved in. */
export const sourceEncoding = (source: { kind: string }, encoding: string | undefined): string =>
  source.kind === 'text' ? 'utf-8' : encodingName(encoding);

/** A string holds at most 512 MB, so a file is decoded a part at a time. */
const PART_BYTES = 2 ** 24;

/** The index of the first character that shows the encoding to be wrong, or -1. */
function findMisfit(text: string, encoding: string, isFirst: boolean): number {
  if (!encoding.startsWith('utf-16')) return text.indexOf('\ufffd');
  // Almost any two bytes are valid UTF-16, but text in another encoding has no line ends when it is decoded so.
  return isFirst && text.length > 1 && !/[\r\n]/.test(text) ? 0 : text.search(/\ufffe|(?<!^)\p{Surrogate}(?!$)/u);
}

/** Converts text to UTF-8 a part at a time, keeping any byte order mark. Throws on bytes invalid in the encoding. */
export function utf8Converter(encoding: string, line = 1): (part: Uint8Array, isLast: boolean) => Uint8Array {
  const decoder = iconv.getDecoder(encoding, { stripBOM: false });
  const encoder = iconv.getEncoder('utf-8');
  let isFirst = true;
  return (part, isLast) => {
    if (isFirst && encoding !== 'utf-8' && part.subarray(0, 3).join() === '239,187,191')
      throw wrongEncoding(encoding, 1);
    const text = decoder.write(Buffer.from(part)) + ((isLast && decoder.end()) || '');
    const misfit = findMisfit(text, encoding, isFirst);
    if (misfit >= 0 && encoding === 'utf-8' && text.includes('\0')) throw binaryFile(line);
    if (misfit >= 0) throw wrongEncoding(encoding, line + countLineEnds(text.slice(0, misfit)));
    line += countLineEnds(text);
    isFirst = false;
    return encoder.write(text);
  };
}

/** A file's text as shared UTF-8. */
export function toUtf8(bytes: Uint8Array, encoding: string): Uint8Array {
  const convert = utf8Converter(encoding);
  const parts: Uint8Array[] = [];
  for (let start = 0; start < bytes.length; start += PART_BYTES) {
    parts.push(convert(bytes.subarray(start, start + PART_BYTES), start + PART_BYTES >= bytes.length));
  }
  return sharedConcat(Uint8Array, parts);
}

export const encodeText = (text: string, encoding: string): Uint8Array =>
  iconv.encode(text, encoding, { addBOM: false });

export const canEncode = (text: string, encoding: string): boolean =>
  iconv.decode(iconv.encode(text, encoding), encoding) === text;
