const escaped = (character: string): string => {
  const code = character.codePointAt(0) ?? 0;
  return code > 0xffff ? `\\U${code.toString(16).padStart(8, '0')}` : `\\u${code.toString(16).padStart(4, '0')}`;
};

/** A Python string literal on one line. JSON's escapes are Python's too; invisible characters are spelled out. */
export const pythonString = (text: string): string => JSON.stringify(text).replace(/[\p{C}\p{Zl}\p{Zp}]/gu, escaped);

export const pythonList = (texts: Iterable<string>): string => `[${Array.from(texts, pythonString).join(', ')}]`;

const currencySigns = (): string =>
  Array.from({ length: 0x10000 }, (_, code) => String.fromCharCode(code))
    .filter((character) => /\p{Sc}/u.test(character))
    .join('');

/** Defines each pattern in Python. Its `re` has no Unicode properties, so those are replaced by character classes. */
export function pythonPatterns(patterns: Record<string, RegExp>): string {
  const definitions = Object.entries(patterns).map(([name, { source, ignoreCase }]) => {
    const spelled = source
      .replace(/\[\\p\{L\}([^\]]+)\]/g, String.raw`(?:\p{L}|[$1])`)
      .replaceAll(String.raw`\p{L}`, String.raw`[^\W\d_]`)
      .replaceAll(String.raw`\p{Sc}`, () => `[${currencySigns()}]`);
    return `_${name} = re.compile(r"${spelled}"${ignoreCase ? ', re.IGNORECASE' : ''})`;
  });
  return definitions.join('\n');
}
