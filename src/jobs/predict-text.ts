import { InputError } from '../core/errors';
import { strictDecoder } from '../core/table/encoding';
import { quoted } from '../core/words';
import { csvText } from './csv-text';
import { bytesOf, type Content } from './read-content';

// Output is put together as text with one character for each byte, so that the file's own bytes pass through untouched.

/** The file's bytes as it has them, backslashes included. */
export function rawText(content: Content, start: number, end: number): string {
  const bytes = bytesOf({ ...content, hasEscapes: false }).read(start, end);
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString('latin1');
}

const legacyCodes = new Map<string, Map<string, string>>();

/** The platform only decodes legacy encodings, so its decoder is asked what each code of one or two bytes means. */
function codesOf(encoding: string): Map<string, string> {
  const known = legacyCodes.get(encoding);
  if (known) return known;
  const codes = new Map<string, string>();
  const decode = strictDecoder(encoding);
  const add = (...bytes: number[]) => {
    const letter = decode(Uint8Array.from(bytes));
    if (decode() === null || !letter) return false;
    if (!codes.has(letter)) codes.set(letter, String.fromCharCode(...bytes));
    return true;
  };
  for (let first = 0x80; first <= 0xff; first++) {
    if (!add(first)) for (let second = 0x40; second <= 0xfe; second++) add(first, second);
  }
  legacyCodes.set(encoding, codes);
  return codes;
}

/** A cell of ours in the file's encoding, quoted where needed and never a formula. */
export function encodedCell(text: string, delimiter: string, { encoding }: Content): string {
  const cell = csvText([[text]], delimiter).slice(0, -1);
  if (encoding === 'utf-8') return Buffer.from(cell).toString('latin1');
  return cell.replace(/\P{ASCII}/gu, (letter) => {
    const code = codesOf(encoding).get(letter);
    if (code) return code;
    throw new InputError(
      `${quoted(text)} cannot be written in the file's encoding, ${encoding.toUpperCase()}; save the file as UTF-8.`,
    );
  });
}

/** The bytes of whole lines. UTF-16 was read as UTF-8, and is turned back here. */
export function outputBytes(text: string, encoding: string): Uint8Array {
  const bytes = Buffer.from(text, 'latin1');
  if (!encoding.startsWith('utf-16')) return bytes;
  const wide = Buffer.from(bytes.toString(), 'utf16le');
  return encoding === 'utf-16be' ? wide.swap16() : wide;
}
