import { type Derived, partNotation } from './part';
import type { Notated } from '../numbers';

interface Numbers extends Derived {
  name: string;
  format?: { clock?: boolean };
  values?: ArrayLike<number>;
}

const YEAR_WORD = / (year|yr|a[ñn]o|anio|ann[eé]e|jahr|год|built|born|vintage|season|cohort) /;
const CODE_WORD = / (id|code|zip|zipcode|postcode|postal|fips|plz|cep|c[oó]digo|код|no|nr|yyyymm(dd)?) $/;

/** The words of a name in lower case, with a space on either side of each. */
const spaced = (name: string): string =>
  ` ${name.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')} `.toLowerCase().replace(/\P{L}+/gu, ' ');

function decide({ name, format, values, part }: Numbers): Notated {
  if (!values) return {};
  if (part && !format?.clock) return partNotation(part);
  const all = (test: (value: number) => boolean) =>
    Array.prototype.every.call(values, (value: number) => Number.isNaN(value) || test(value));
  if (format?.clock) return { notation: all((hours) => Math.round(3600 * hours) % 60 === 0) ? 'minute' : 'second' };
  const words = spaced(name);
  const [first, last] = YEAR_WORD.test(words) && !words.includes(' per ') ? [1000, 2999] : [1800, 2100];
  // A year of 0 stands for never.
  const isYear = (value: number) => value === 0 || (value >= first && value <= last);
  const isCode = CODE_WORD.test(words);
  const isUngrouped = all((value) => Number.isInteger(value) && (isCode || isYear(value)));
  return isUngrouped && !all((value) => value < 1000) ? { notation: 'ungrouped' } : {};
}

const decided = new WeakMap<Numbers, Notated>();

/** How a column's numbers are shown, for spreading into whatever describes the column. */
export function notationOf(column: Numbers): Notated {
  const notated = decided.get(column) ?? decide(column);
  decided.set(column, notated);
  return notated;
}
