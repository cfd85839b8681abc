import iconv from 'iconv-lite';

/** The keys are VS Code's encoding ids. When two decode a text equally well, the earlier one wins. */
const NAMES = {
  utf8: 'UTF-8',
  utf16le: 'UTF-16 LE',
  utf16be: 'UTF-16 BE',
  windows1252: 'Western (Windows 1252)',
  windows1250: 'Central European (Windows 1250)',
  windows1251: 'Cyrillic (Windows 1251)',
  windows1253: 'Greek (Windows 1253)',
  windows1254: 'Turkish (Windows 1254)',
  windows1255: 'Hebrew (Windows 1255)',
  windows1256: 'Arabic (Windows 1256)',
  windows1257: 'Baltic (Windows 1257)',
  shiftjis: 'Japanese (Shift JIS)',
  cp949: 'Korean (Windows 949)',
  gb18030: 'Simplified Chinese (GB18030)',
  cp950: 'Traditional Chinese (Big5)',
  big5hkscs: 'Traditional Chinese (Big5-HKSCS)',
  eucjp: 'Japanese (EUC-JP)',
  windows874: 'Thai (Windows 874)',
  windows1258: 'Vietnamese (Windows 1258)',
  macroman: 'Western (Mac Roman)',
  iso885915: 'Western (ISO 8859-15)',
  iso88592: 'Central European (ISO 8859-2)',
  koi8r: 'Cyrillic (KOI8-R)',
  koi8u: 'Cyrillic (KOI8-U)',
  cp866: 'Cyrillic (CP 866)',
};

export interface EncodingChoice {
  id: string;
  name: string;
  /** The first line in this encoding, from a little before its first character outside ASCII. */
  preview: string;
}

/** Patterns that are rare in real text and common in wrongly decoded text. */
const ODDITIES = [
  /(?![\0-\x7f€£¥°–—‘’“”«»、。，（）\xa0])[^\p{L}\p{M}]/gu,
  /\p{Ll}(?![A-Z])\p{Lu}|(?![a-z])\p{Ll}[A-Z]/gu,
  /[a-z](?!\p{sc=Latin})\p{L}|(?!\p{sc=Latin})\p{L}[a-z]/gu,
  /(?<![a-zA-Z])(?:(?![a-zA-Z])\p{sc=Latin}){2}|(?:(?![a-zA-Z])\p{sc=Latin}){3}/gu,
  /\p{sc=Hangul}\p{sc=Han}|\p{sc=Han}\p{sc=Hangul}|[\uff61-\uff9f]/gu,
];

const oddness = (text: string): number => ODDITIES.reduce((sum, oddity) => sum + (text.match(oddity)?.length ?? 0), 0);

const PREVIEW_LENGTH = 60;

function previewOf(text: string): string {
  const [line] = text.split('\n');
  const start = line.length > PREVIEW_LENGTH ? Math.max(0, line.search(/[^\t -~]/) - PREVIEW_LENGTH / 3) : 0;
  const end = start + PREVIEW_LENGTH;
  return `${start > 0 ? '…' : ''}${line.slice(start, end)}${end < line.length ? '…' : ''}`;
}

/** The encodings that decode these lines without errors, likeliest first. The user makes the choice. */
export function likelyEncodings(lines: Uint8Array[]): EncodingChoice[] {
  if (lines.length === 0) return [];
  // UTF-16 has a zero byte in every ASCII character. Only its first line is used, because splitting at newline bytes
  // misaligns the rest.
  const isWide = lines[0].includes(0);
  return Object.entries(NAMES)
    .filter(([id]) => id.startsWith('utf16') === isWide)
    .map(([id, name]) => {
      const texts = lines.slice(0, isWide ? 1 : undefined).map((line) => iconv.decode(Buffer.from(line), id));
      return { id, name, text: texts.join('\n') };
    })
    .filter(({ text }) => !/\ufffd|(?![\t\n])\p{Cc}/u.test(text) && (!isWide || /[\t -~]/.test(text)))
    .map(({ text, ...choice }) => ({ ...choice, preview: previewOf(text), oddness: oddness(text) }))
    .sort((a, b) => a.oddness - b.oddness);
}
