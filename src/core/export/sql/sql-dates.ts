import { MONTHS, ZONES } from '../../cells/dates';
import type { TrainedColumn } from '../../table/trained-column';
import type { SqlSyntax } from './sql-dialects';
import { among, before, type Conversion, DIGITS, from, replaced, requireShapes, sqlShape } from './sql-text';

/** Names the working columns of one cell. */
const partsOf = <Name extends string>(text: string, ...names: Name[]) =>
  Object.fromEntries(names.map((name) => [name, `${text}_${name}`])) as Record<Name, string>;

/** Casts digits to an integer. Only the first five are used, so that no cell overflows before it is validated. */
const whole = (digits: string) => `CAST('0' || SUBSTR(${digits}, 1, 5) AS INTEGER)`;

/** Splits a cell into the text before its time, the time in seconds (NULL if invalid), and the text after it. */
function timeSteps(text: string, syntax: SqlSyntax) {
  const { trimStart, trimEnd } = syntax;
  const parts = partsOf(text, 'tail', 'lead', 'suffix', 'hour', 'clock', 'zone', 'seconds');
  const { tail, lead, suffix, hour, clock, zone, seconds } = parts;
  const rest = trimStart(tail, "':.,0123456789'");
  const isHalf = `SUBSTR(${suffix}, 1, 2) IN ('am', 'pm')`;
  const shape = sqlShape(clock, syntax);
  const isTime =
    `${trimEnd(shape, "'9'")} IN (':', ':99:', ':99:99.') AND (LENGTH(${clock}) IN (3, 6) OR ${clock} LIKE '%._%')` +
    ` AND ${clock} NOT LIKE ':__:' AND ${shape} NOT LIKE ':999%'` +
    ` AND SUBSTR(${clock}, 2, 1) < '6' AND LENGTH(${hour}) BETWEEN 1 AND 3 AND NOT (${isHalf} AND ${whole(hour)} > 12)`;
  const hours =
    `CASE SUBSTR(${suffix}, 1, 2) WHEN 'am' THEN ${whole(hour)} % 12` +
    ` WHEN 'pm' THEN ${whole(hour)} % 12 + 12 ELSE ${whole(hour)} END`;
  const steps = [
    { [tail]: from(text, ':', syntax) },
    {
      [lead]: `CASE WHEN ${tail} = '' THEN ${text} ELSE ${trimEnd(before(text, tail), DIGITS)} END`,
      [clock]: `REPLACE(${before(tail, rest)}, ',', '.')`,
      [suffix]: replaced(`LOWER(${rest})`, [' ', '.'], '', syntax),
    },
    { [hour]: `SUBSTR(${before(text, tail)}, LENGTH(${lead}) + 1)` },
    {
      [zone]: `CASE WHEN ${isHalf} THEN SUBSTR(${suffix}, 3) ELSE ${suffix} END`,
      [seconds]:
        `CASE WHEN ${isTime} THEN 3600 * ${hours} + 60 * ${whole(`SUBSTR(${clock}, 2, 2)`)}` +
        ` + CAST('0' || SUBSTR(${clock}, 5) AS ${syntax.doubleType}) END`,
    },
  ];
  return { steps, ...parts };
}

/** Reads 14:30 and 2:30 pm as 14.5. */
export function clockTime(text: string, syntax: SqlSyntax): Conversion {
  const { steps, lead, zone, seconds } = timeSteps(text, syntax);
  return { steps, value: `WHEN ${lead} = '' AND ${zone} = '' AND ${seconds} IS NOT NULL THEN ${seconds} / 3600` };
}

const TIME_SHAPE = new RegExp(
  String.raw`(T|,?\s+)99?:99(:99([.,]9+)?)?\s?([ap]\.?\s?m\.?)?\s?(${Object.keys(ZONES).join('|')})?\s?` +
    String.raw`([-+]99?(:?99)?(\s[A-Z]{3,5}|\s\([^()]+\))?)?$`,
  'i',
);
const WEEKDAYS = ['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun'];

/** Whether the query can read a date of this shape: at most three numbers, and optionally a time that it knows. */
function isConverted(shape: string): boolean {
  const day = shape.replace(TIME_SHAPE, '');
  return !day.includes(':') && day.split(/9+/).length <= 4;
}

/** SQLite's LOWER changes only ASCII letters, so other names are listed in lower, upper and title case. */
export const inEachCase = (name: string): string[] =>
  /\P{ASCII}/u.test(name) ? [name, name.toUpperCase(), name.replace(/^./u, (first) => first.toUpperCase())] : [name];

function monthNumber(word: string, syntax: SqlSyntax): string {
  const cases = MONTHS.map((names, index) => {
    const listed = syntax.text(` ${names.flatMap(inEachCase).join(' ')}`);
    return ` WHEN LOWER(${listed}) LIKE '% ' || LOWER(${word}) || '%' THEN ${index + 1}`;
  });
  return `CASE WHEN LENGTH(${word}) < 3 THEN NULL${cases.join('')} END`;
}

/** Finds the year, month and day of a date without its time. One of them is NULL where it has no known form. */
function daySteps(text: string, written: string, { format }: TrainedColumn, syntax: SqlSyntax) {
  const { trimStart, trimEnd } = syntax;
  const parts = partsOf(text, 'date', 'full', 'shape', 'word', 'form', 'named', 'year', 'month', 'day');
  const { date, full, shape, word, form, named, year, month, day } = parts;
  const { at1, at2, at3, n1, n2, n3 } = partsOf(text, 'at1', 'at2', 'at3', 'n1', 'n2', 'n3');
  const nextNumber = (rest: string) => trimStart(rest, `REPLACE(${full}, '9', '')`);
  const numberAt = (rest: string) => whole(before(rest, trimStart(rest, DIGITS)));
  const comma = from(full, ',', syntax);
  const withoutWeekday =
    `CASE WHEN ${among(`SUBSTR(${full}, 1, 3)`, WEEKDAYS, syntax)} THEN SUBSTR(${from(full, ' ', syntax)}, 2)` +
    ` WHEN LENGTH(${comma}) > 6 AND LENGTH(${comma}) > LENGTH(${from(full, '9', syntax)})` +
    ` THEN SUBSTR(${comma}, 3) ELSE ${full} END`;
  const bare = replaced(replaced(withoutWeekday, [' de '], ' ', syntax), SUFFIXES, '9', syntax);
  const letters = replaced(`REPLACE(REPLACE(${shape}, ${word}, 'M'), '9999', 'Y')`, ['99', '9'], 'n', syntax);

  const century = (two: string) => `${two} + CASE WHEN ${two} < 69 THEN 2000 ELSE 1900 END`;
  const is = (pattern: string) => `${form} = '${pattern}'`;
  const [first, second] = format?.dateOrder === 'dmy' ? [n2, n1] : [n1, n2];
  const isSettled = format?.dateOrder ? '' : ` AND ${n1} = ${n2}`;
  const forms: [when: string, year: string, month: string, day: string][] = [
    [is('Ynn'), n1, n2, n3],
    [among(shape, ['9999-99', '9999/99'], syntax), n1, n2, '1'],
    [among(shape, ['9/9999', '99/9999', '9.9999', '99.9999'], syntax), n2, n1, '1'],
    [is('nnY') + isSettled, n3, first, second],
    // 1.2.10 is a version or a section number, not a date.
    [`${is('nnn')} AND ${shape} LIKE '%99' AND ${shape} NOT LIKE '%.9.%'${isSettled}`, century(n3), first, second],
    [among(form, ['nMY', 'MnY'], syntax), n2, named, n1],
    [`${among(form, ['nMn', 'Mnn'], syntax)} AND ${shape} LIKE '%99'`, century(n2), named, n1],
    [is('MY'), n1, named, '1'],
    [
      `${is('Mn')} AND ${among(`REPLACE(${shape}, ${word}, '')`, ['-99', '/99', '.99'], syntax)}`,
      century(n1),
      named,
      '1',
    ],
  ];
  const part = (index: 1 | 2 | 3) => `CASE${forms.map((one) => ` WHEN ${one[0]} THEN ${one[index]}`).join('')} END`;
  // 20180301, 201803 and 2018 are dates too.
  const padded = `${written} || SUBSTR('0101', LENGTH(${written}) - 3)`;
  const steps = [
    {
      [date]:
        `CASE WHEN ${trimStart(written, DIGITS)} = '' AND LENGTH(${written}) IN (4, 6, 8)` +
        ` AND SUBSTR(${written}, 1, 1) IN ('1', '2') THEN SUBSTR(${written}, 1, 4)` +
        ` || '-' || SUBSTR(${padded}, 5, 2) || '-' || SUBSTR(${padded}, 7, 2) ELSE ${written} END`,
    },
    { [full]: sqlShape(date, syntax) },
    { [shape]: bare, [at1]: nextNumber(date) },
    { [word]: trimEnd(trimStart(shape, "'9 ,./-'"), "'9 ,./-'"), [at2]: nextNumber(trimStart(at1, DIGITS)) },
    {
      [form]:
        `CASE WHEN ${shape} NOT LIKE '%99999%' AND REPLACE(${shape}, '9999', '') NOT LIKE '%999%'` +
        ` THEN ${replaced(letters, [...' ,./-'], '', syntax)} END`,
      [named]: monthNumber(word, syntax),
      [at3]: nextNumber(trimStart(at2, DIGITS)),
    },
    { [n1]: numberAt(at1), [n2]: numberAt(at2), [n3]: numberAt(at3) },
    { [year]: part(1), [month]: part(2), [day]: part(3) },
  ];
  return { steps, year, month, day };
}

/** What may follow the number of a day or a year. */
const SUFFIXES = ['9st', '9nd', '9rd', '9th', '9 г', '9г'];

/** Integer division. The engines round quotients differently, so the remainder is subtracted first. */
export const quotient = (value: string, by: number): string => `(${value} - ${value} % ${by}) / ${by}`;

/** Days since 1970, counted in years that begin in March so that a leap day comes last. */
function daysSince1970(year: string, month: string, day: string): string {
  const years = `(${year} - CASE WHEN ${month} < 3 THEN 1 ELSE 0 END)`;
  const leapDays = `${quotient(years, 4)} - ${quotient(years, 100)} + ${quotient(years, 400)}`;
  return `365 * ${years} + ${leapDays} + ${quotient(`(153 * ((${month} + 9) % 12) + 2)`, 5)} + ${day} - 719469`;
}

/** A date, with or without a time and a zone, as milliseconds since 1970. */
export function dateTime(column: TrainedColumn, text: string, syntax: SqlSyntax): Conversion {
  requireShapes(column, isConverted);
  const time = timeSteps(text, syntax);
  const { tail, lead, zone, seconds } = time;
  const written = `CASE WHEN ${tail} = '' THEN ${lead} ELSE ${syntax.trimEnd(lead, "' T,'")} END`;
  const own = partsOf(text, 'written', 'offset', 'ahead');
  const { steps, year, month, day } = daySteps(text, own.written, column, syntax);
  const named = Object.entries(ZONES).map(
    ([name, minutes]) => ` WHEN ${zone} = '${name.toLowerCase()}' THEN ${60 * minutes}`,
  );
  const digits = whole(`SUBSTR(${own.offset}, 2)`);
  const ahead =
    `CASE WHEN ${zone} = '' THEN 0${named.join('')}` +
    ` WHEN ${among(sqlShape(own.offset, syntax), ['+9', '-9', '+99', '-99', '+999', '-999', '+9999', '-9999'], syntax)}` +
    ` THEN CASE WHEN ${own.offset} LIKE '-%' THEN -60 ELSE 60 END` +
    ` * CASE WHEN LENGTH(${own.offset}) < 4 THEN 60 * ${digits}` +
    ` ELSE 60 * (${digits} - ${digits} % 100) / 100 + ${digits} % 100 END END`;
  const isLeap = `${year} % 4 = 0 AND (${year} % 100 > 0 OR ${year} % 400 = 0)`;
  const lastDay =
    `CASE WHEN ${month} IN (4, 6, 9, 11) THEN 30 WHEN ${month} <> 2 THEN 31` + ` WHEN ${isLeap} THEN 29 ELSE 28 END`;
  const isDate = `${year} >= 1000 AND ${month} BETWEEN 1 AND 12 AND ${day} BETWEEN 1 AND ${lastDay}`;
  // JavaScript and Go add the zone's name after its offset.
  const unnamed = syntax.trimEnd(before(zone, from(zone, '(', syntax)), "'abcdefghijklmnopqrstuvwxyz'");
  const offset = replaced(unnamed, ['utc', 'gmt', ':'], '', syntax);
  return {
    steps: [
      ...time.steps,
      { [own.written]: written, [own.offset]: offset },
      { ...steps[0], [own.ahead]: ahead },
      ...steps.slice(1),
    ],
    value:
      `WHEN ${isDate} AND (${tail} = '' OR ${seconds} < 90000) AND ${own.ahead} IS NOT NULL` +
      ` THEN 86400000 * CAST(${daysSince1970(year, month, day)} AS ${syntax.doubleType})` +
      ` + ROUND(1000 * (COALESCE(${seconds}, 0) - ${own.ahead}))`,
  };
}
