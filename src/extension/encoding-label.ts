const LABELS = new Map([
  ['cp950', 'big5'],
  ['eucjp', 'euc-jp'],
  ['euckr', 'euc-kr'],
  ['koi8r', 'koi8-r'],
  ['koi8u', 'koi8-u'],
  ['macroman', 'macintosh'],
  ['shiftjis', 'shift_jis'],
]);

/** The standard label for one of VS Code's names of encodings; undefined for UTF-8, which is the default. */
export function encodingLabel(editorName: string): string | undefined {
  if (editorName.startsWith('utf8')) return undefined;
  return LABELS.get(editorName) ?? editorName.replace(/^(utf|windows)/, '$1-').replace(/^iso8859/, 'iso-8859-');
}
