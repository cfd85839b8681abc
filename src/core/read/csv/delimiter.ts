import { readNumber } from '../../cells/number-shapes';
import { InputError } from '../../errors';
import { quoted } from '../../words';
import { commonest } from '../layout/rows';
import type { Boundaries } from './boundaries';
import { arePartedBySpaces } from '../layout/spaces';

/** In order of preference on a tie: commas are the likeliest to be part of the cells, as in 1,5;2,5. */
export const DELIMITERS = ['\t', ';', '|', ','];

const HASH = 35;

export function checkedDelimiter(given: string): string {
  const delimiter = /^(\\t|tab)$/i.test(given) ? '\t' : given.replace(/^space$/i, ' ');
  if (/^[\t !#-~]$/.test(delimiter)) return delimiter;
  throw new InputError(
    `The delimiter cannot be ${quoted(given)}; it must be tab or one ASCII character other than a quote, such as ";".`,
  );
}

/** Excel's first line `sep=;`, with its length in bytes. */
export function declaredDelimiter(head: Uint8Array): { delimiter: string; length: number } | null {
  const match = /^"?sep=([\t !#-~])"?[,;\t ]*(\r\n?|\n|$)/i.exec(String.fromCharCode(...head.subarray(0, 1024)));
  return match && { delimiter: match[1], length: match[0].length };
}

/** The records that are not # comments, or all records if nearly every one starts with #, as hex colours do. */
export function uncommented(bytes: Uint8Array, found: Boundaries): number[] {
  const all = found.starts.map((_, record) => record);
  const rest = all.filter((record) => bytes[found.starts[record]] !== HASH);
  return rest.length > 1 ? rest : all;
}

/** The first lines, enough to tell their shape. The last may be cut short, so it is left out of a long text. */
function firstLines(head: Uint8Array): string[] {
  const lines = new TextDecoder()
    .decode(head)
    .split(/[\r\n]+/, 50)
    .filter(Boolean);
  return lines.length > 12 ? lines.slice(0, -1) : lines;
}

/** Whether the file is a header over one column of numbers with decimal commas, such as 1,5. */
export function isOneNumberColumn(head: Uint8Array): boolean {
  const [name = '', ...cells] = firstLines(head).map((line) => line.trim());
  const numbers = cells.filter((cell) => readNumber(cell));
  return (
    !/[,;|\t]/.test(name) && numbers.length > 0 && cells.every((cell) => !/[,;|\t]/.test(cell) || readNumber(cell))
  );
}

const NAME_HEADING = /^([\p{L} ]{1,12}[ _])?(name|author|nombre|nome|nom|имя|фио)$/iu;

/** Whether the file is one column of names such as "Smith, John", under a header such as "name". */
export function isOneNameColumn(head: Uint8Array): boolean {
  const [heading = '', ...cells] = firstLines(head).map((line) => line.trim());
  const isName = (cell: string) => /^[\p{L}\p{M} .'’-]+(, \p{Lu}[\p{L}\p{M} .'’-]*){0,2}$/u.test(cell);
  return NAME_HEADING.test(heading) && cells.every(isName);
}

/** Whether single spaces separate the cells, as R's write.table leaves them. */
export const isSpaceSeparated = (head: Uint8Array): boolean => arePartedBySpaces(firstLines(head));

/** How well a delimiter cuts the first records into a table: 0 for not at all. */
export function delimiterScore(bytes: Uint8Array, found: Boundaries): number {
  const { widths, lines, nextLine } = found;
  const records = uncommented(bytes, found);
  const split = records.filter((record) => widths[record] > 1);
  if (split.length === 0) return 0;
  const usual = commonest(split.map((record) => widths[record]));
  const fromTable = records.length - records.findIndex((record) => widths[record] === usual);
  if (2 * split.length < fromTable && widths[records[0]] === 1) return 0;
  // Lines are counted, because the wrong delimiter makes several records of one with quoted line breaks.
  const score = (record: number) =>
    ((lines[record + 1] ?? nextLine) - lines[record]) * (widths[record] === usual ? 2 : 1);
  return split.reduce((sum, record) => sum + score(record), 0);
}
