import type { CategoryFeature, Feature } from '../prepare/features';
import { mergeKeyFor } from '../cells/label-key';
import { NEVER_LABELS } from '../cells/missing';
import type { Test } from './branches';
import { sqlDouble, type SqlSyntax } from './sql-dialects';
import { typedSpellings } from '../cells/typed-labels';

/** One column of the table, as the query's trees see it. */
export interface SqlInput {
  alias: string;
  /** Reads the cell from the table. */
  value: string;
  /** A value with a stand-in for NULL, since only a plain equality makes a fast join in every engine. */
  key: (value: string) => string;
  condition(test: Test): string;
}

export const SOURCE = 'source';

const MISSING_LABELS = [...NEVER_LABELS, '#N/A', '#DIV/0!', '#VALUE!', '#REF!', '#NAME?', '#NUM!', '#NULL!'];
const NO_NUMBER = '-1.23456789e308';
const EARLIEST = '0000-01-01 00:00:00.000';

export function sqlInput(feature: Feature, index: number, syntax: SqlSyntax): SqlInput {
  const alias = `x${index + 1}_${feature.name.replace(/\W+/g, '_').slice(0, 30).toLowerCase()}`;
  const cell = `${SOURCE}.${syntax.name(feature.heading ?? feature.name)}`;
  const text = `CAST(${cell} AS ${syntax.textType})`;
  if (feature.type === 'category') return categoryInput(feature, alias, `TRIM(${text})`, syntax);
  if (feature.type === 'date') return dateInput(alias, `TRIM(${text})`);
  if (feature.isClock) return orderedInput(alias, hoursOf(`LOWER(TRIM(${text}))`, syntax), NO_NUMBER, sqlDouble);
  // Asking for a digit first rules out NaN and infinities, and the '' and 'NA' that SQLite would cast to 0.
  const value =
    `CASE WHEN SUBSTR(${syntax.withoutSign(text)}, 1, 1) BETWEEN '0' AND '9'` +
    ` THEN CAST(${cell} AS ${syntax.doubleType})` +
    ` WHEN ${text} = 'true' THEN 1 WHEN ${text} = 'false' THEN 0 END`;
  return orderedInput(alias, value, NO_NUMBER, sqlDouble);
}

/** 14:30 and 2:30 pm as 14.5. The engines share no way to find the colon, so each of its places is tried. */
function hoursOf(text: string, { doubleType }: SqlSyntax): string {
  const withDigits = (count: number) => {
    const first = `CAST(SUBSTR(${text}, 1, ${count}) AS INTEGER)`;
    const hour =
      `CASE WHEN ${text} LIKE '%p%' THEN ${first} % 12 + 12` +
      ` WHEN ${text} LIKE '%a%' THEN ${first} % 12 ELSE ${first} END`;
    const minute = `CAST(SUBSTR(${text}, ${count + 2}, 2) AS INTEGER)`;
    const second =
      `CASE WHEN ${text} NOT LIKE '%:%:%' THEN '0' WHEN ${text} LIKE '%m%' THEN SUBSTR(${text}, ${count + 5}, 2)` +
      ` ELSE REPLACE(SUBSTR(${text}, ${count + 5}), ',', '.') END`;
    const seconds = `3600 * ${hour} + 60 * ${minute} + CAST(${second} AS ${doubleType})`;
    return ` WHEN ${text} LIKE '${'_'.repeat(count)}:__%' THEN (${seconds}) / 3600`;
  };
  return `CASE WHEN SUBSTR(${text}, 1, 1) NOT BETWEEN '0' AND '9' THEN NULL${[1, 2, 3].map(withDigits).join('')} END`;
}

/** The engines share no date function, but all print dates in ISO form, which sorts as text once it is padded. */
function dateInput(alias: string, text: string): SqlInput {
  const bare = ['Z', '+00:00', '+00'].reduce((inner, zone) => `REPLACE(${inner}, '${zone}', '')`, text);
  const padded = `REPLACE(${bare}, 'T', ' ') || SUBSTR('${EARLIEST}', LENGTH(${bare}) + 1)`;
  const value = `CASE WHEN ${text} LIKE '____-__%' THEN SUBSTR(${padded}, 1, ${EARLIEST.length}) END`;
  const literal = (ms: number) => `'${new Date(Math.floor(ms)).toISOString().replace('T', ' ').slice(0, -1)}'`;
  return orderedInput(alias, value, "''", literal);
}

function orderedInput(alias: string, value: string, standIn: string, literal: (value: number) => string): SqlInput {
  return {
    alias,
    value,
    key: (of) => `COALESCE(${of}, ${standIn})`,
    condition(test) {
      if (test.kind !== 'threshold') return `${alias} IS ${test.missing ? '' : 'NOT '}NULL`;
      const comparison = `${alias} ${test.above ? '>' : '<='} ${literal(test.threshold)}`;
      return test.missing ? `${comparison} OR ${alias} IS NULL` : comparison;
    },
  };
}

/** DuckDB turns every longer list into a join, and a forest's worth of joins takes it minutes to plan. */
const LONGEST_LIST = 4;

function isAmong(alias: string, literals: string[]): string {
  if (literals.length <= LONGEST_LIST) return `${alias} IN (${literals.join(', ')})`;
  // Halving keeps the expression shallow.
  const half = LONGEST_LIST * Math.ceil(literals.length / (2 * LONGEST_LIST));
  return `(${isAmong(alias, literals.slice(0, half))} OR ${isAmong(alias, literals.slice(half))})`;
}

/** A category becomes its label in lower case, or '' where it is missing. Labels such as A and a keep their case. */
function categoryInput(feature: CategoryFeature, alias: string, text: string, syntax: SqlSyntax): SqlInput {
  const { levels } = feature;
  const keyOf = mergeKeyFor(levels);
  const lowered = levels.map((label) => label.toLowerCase());
  const keepsCase = lowered.map(
    (lower) => keyOf(lower) !== keyOf(lower.toUpperCase()) || lowered.indexOf(lower) !== lowered.lastIndexOf(lower),
  );
  // Engines differ in how they lower letters beyond ASCII, so those are left to the engine on both sides.
  const inLowerCase = (label: string) =>
    /\P{ASCII}/u.test(label) ? `LOWER(${syntax.text(label)})` : syntax.text(label.toLowerCase());
  const literals = typedSpellings(feature).map((typed, level) => [
    keepsCase[level] ? syntax.text(levels[level]) : inLowerCase(levels[level]),
    ...typed.map(syntax.text),
  ]);
  const cased = [...new Set(levels.filter((_, level) => keepsCase[level]).map(inLowerCase))];
  return {
    alias,
    value:
      `CASE WHEN COALESCE(${text}, '') IN (${MISSING_LABELS.map(syntax.text).join(', ')}) THEN ''` +
      (cased.length > 0 ? ` WHEN LOWER(${text}) IN (${cased.join(', ')}) THEN ${text}` : '') +
      ` ELSE LOWER(${text}) END`,
    key: (of) => of,
    condition(test) {
      if (test.kind !== 'levels') throw new Error('A category is only asked for its levels.');
      const listed = test.levels.flatMap((level) => literals[level]);
      if (test.missing !== test.negated) listed.push("''");
      if (listed.length === 0) return test.negated ? 'TRUE' : 'FALSE';
      return test.negated ? `NOT (${isAmong(alias, listed)})` : isAmong(alias, listed);
    },
  };
}
