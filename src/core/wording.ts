import { formatCount } from './numbers';
import { type LabelledSetting, settingKey, settingLabels, settingName } from './setting-names';

/** A piece of a message: plain text, or a value that each front end words in its own terms. */
export type Part =
  | string
  | { kind: 'line'; line: number }
  | { kind: 'setting'; key: LabelledSetting }
  | { kind: 'either'; terminal: Part[]; editor: Part[] }
  | { kind: 'cells'; quoting: Part[]; otherwise: Part[] };

/** What a notice or an error says. Write it with `say`, unless it is plain text. */
export interface Wording {
  /**
   * The whole text, in the terminal's wording. To reword a copy, spread a `say` over it, which replaces `parts` too.
   */
  message: string;
  parts?: Part[];
}

/** `editor` includes the panel. The library uses the terminal's wording, with setting keys in place of flags. */
export type FrontEnd = 'terminal' | 'editor' | 'library';

export type Phrase = string | number | Wording;

const partsOf = (phrase: Phrase): Part[] =>
  typeof phrase === 'object' ? (phrase.parts ?? [phrase.message]) : [String(phrase)];

const withKeys = (part: Part): Part =>
  typeof part === 'string' ? part.replace(/--([a-z-]+)/g, (_, flag: string) => `"${settingKey(flag)}"`) : part;

/** Renders a phrase for a front end, as text and line numbers. The front end may turn the numbers into links. */
export function piecesOf(phrase: Phrase, frontEnd: FrontEnd, quotesCells = true): (string | number)[] {
  const pieces = (part: Part): (string | number)[] => {
    if (typeof part === 'string') return [part];
    switch (part.kind) {
      case 'line':
        return [part.line];
      case 'setting':
        if (frontEnd === 'library') return [`"${part.key}"`];
        return [frontEnd === 'terminal' ? `--${settingName(part.key)}` : `“${settingLabels[part.key]}”`];
      case 'either':
        return (frontEnd === 'library' ? part.terminal.map(withKeys) : part[frontEnd]).flatMap(pieces);
      case 'cells':
        return (quotesCells ? part.quoting : part.otherwise).flatMap(pieces);
    }
  };
  return partsOf(phrase).flatMap(pieces);
}

export const inEditorWords = (wording: Wording): string => piecesOf(wording, 'editor').join('');

const fromParts = (...parts: Part[]): Wording => ({
  message: piecesOf({ message: '', parts }, 'terminal').join(''),
  parts,
});

export const joined = (...phrases: Phrase[]): Wording => fromParts(...phrases.flatMap(partsOf));

/** A message with values in it: say`Choose a larger ${setting('minLeaf')}.` */
export const say = (texts: TemplateStringsArray, ...values: Phrase[]): Wording =>
  joined(...texts.flatMap((text, at) => (at === 0 ? [text] : [values[at - 1], text])));

/** Names a setting: by its flag in the terminal, and by its field's label in the editor. */
export const setting = (key: LabelledSetting): Wording => fromParts({ kind: 'setting', key });

/** Gives the terminal and the editor different text, for advice that differs in more than a setting's name. */
export const either = ({ terminal, editor }: Record<'terminal' | 'editor', Phrase>): Wording =>
  fromParts({ kind: 'either', terminal: partsOf(terminal), editor: partsOf(editor) });

/** Marks text that quotes the user's cells. A saved model stores `otherwise` in its place. */
export const quotingCells = (quoting: Phrase, otherwise: Phrase = ''): Wording =>
  fromParts({ kind: 'cells', quoting: partsOf(quoting), otherwise: partsOf(otherwise) });

export const lineNumber = (line: number): Wording => fromParts({ kind: 'line', line });

/** "a, b or c". */
export function phraseList(phrases: readonly Phrase[], conjunction: 'and' | 'or'): Wording {
  const before = (at: number) => (at === 0 ? '' : at < phrases.length - 1 ? ', ' : ` ${conjunction} `);
  return joined(...phrases.flatMap((phrase, at) => [before(at), phrase]));
}

/** "line 4" or "lines 4, 9, 12 and 30 more", given the first few of `count` lines. */
export function linesPhrase(lines: readonly number[], count = lines.length, noun = 'line', name = lineNumber): Wording {
  const shown: Phrase[] = lines.slice(0, 5).map((line) => name(line));
  if (count > shown.length) shown.push(`${formatCount(count - shown.length)} more`);
  return say`${count === 1 ? noun : `${noun}s`} ${phraseList(shown, 'and')}`;
}
