import * as z from 'zod';
import { InputError } from '../../core/errors';
import { wholeNumber } from '../../core/experiment';
import { parseSettings } from '../../core/parse-settings';
import { quoted } from '../../core/words';

const DEEPEST = 1000;

/** Text that is not a number is passed on, so that the schema can accept it or report what it expects. */
export function numberOrText(text: string): number | string {
  return text.trim() !== '' && Number.isFinite(Number(text)) ? Number(text) : text;
}

/** "a,b\,c" is the two names "a" and "b,c". */
export const splitNames = (text: string): string[] =>
  text
    .split(/(?<!\\),/)
    .map((name) => name.replaceAll('\\,', ','))
    .filter((name) => name.trim() !== '');

export const joinNames = (names: string[]): string => names.map((name) => name.replaceAll(',', '\\,')).join(',');

/** Splits at the last "=", so that "<=50K=low" needs no escape. An "=" in the value is written "\=". */
export function splitPair(text: string, usage: string): [string, string] {
  const match = /^(.*)(?<!\\)=(.*)$/s.exec(text);
  if (!match) throw new InputError(`There is no "=" in ${quoted(text)}; write it as ${usage}.`);
  return [match[1], match[2].replaceAll('\\=', '=')];
}

export const joinPair = (name: string, value: string): string => `${name}=${value.replaceAll('=', '\\=')}`;

/** "1-3,8" is 1, 2, 3 and 8. */
export function parseDepths(text: string): number[] {
  const depths = text.split(',').flatMap((part) => {
    const [, first, last = first] = /^\s*(\d+)\s*(?:-\s*(\d+)\s*)?$/.exec(part) ?? [];
    if (first === undefined || Number(first) > Number(last)) {
      throw new InputError(
        `The setting depths cannot be ${quoted(text)}; write a rising range or a list, as in 1-20 or 2,4,8.`,
      );
    }
    const schema = z.object({ depths: z.array(wholeNumber(1, DEEPEST)) });
    const [from, to] = parseSettings(schema, { depths: [Number(first), Number(last)] }).depths;
    return Array.from({ length: to - from + 1 }, (_, step) => from + step);
  });
  return [...new Set(depths)].sort((a, b) => a - b);
}

/** Quoted where a POSIX shell would otherwise change it. */
export const shellWord = (text: string): string =>
  /^[\p{L}\p{N}_.,:=/+@%-]+$/u.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
