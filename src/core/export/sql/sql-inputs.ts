import { formatDate, readDate } from '../../cells/dates';
import { hasDottedThousands } from '../../cells/format';
import { mergeKeyFor, withSingleSpaces } from '../../cells/spelling-key';
import { NEVER_LEVELS, NULL_SPELLINGS } from '../../cells/missing';
import { parseNumber } from '../../cells/numbers';
import { sharedNumbers, typedSpellings } from '../../cells/typed-levels';
import type { CategoryFeature, Feature, OrderedFeature } from '../../prepare/features/features';
import type { TrainedColumn } from '../../table/trained-column';
import { listOf } from '../../words';
import type { Test } from '../branches';
import { clockTime, dateTime, inEachCase } from './sql-dates';
import { sqlDouble, type SqlSyntax } from './sql-dialects';
import { dressedNumber, isPlainNumber } from './sql-numbers';
import { among, replaced, sqlShape, type SqlSteps } from './sql-text';

/** One column of the table, as the query's trees see it. */
export interface SqlInput {
  /** Reads the cell from the table. It is never NULL, since only a plain equality makes a fast join in every engine. */
  cell: string;
  cellAlias: string;
  steps: SqlSteps;
  /** What the trees ask about, made from the cell and the steps. */
  value: string;
  alias: string;
  condition(test: Test): string;
  /** The SQL literals that `value` may equal for a level. */
  literals(level: string): string[];
}

type Names = Pick<SqlInput, 'alias' | 'cellAlias'> & { source: string };

export const SOURCE = 'source';

const MISSING_SPELLINGS = [...NEVER_LEVELS, '#N/A', '#DIV/0!', '#VALUE!', '#REF!', '#NAME?', '#NUM!', '#NULL!'];
const NO_NUMBER = '-1.23456789e308';
const OTHER_SPACES = ['\t', '\n', '\r', '\u00a0', '\u202f'];

export function sqlInput(feature: Feature, column: TrainedColumn, index: number, syntax: SqlSyntax): SqlInput {
  const names = {
    alias: `x${index + 1}_${feature.name.replace(/\W+/g, '_').slice(0, 30).toLowerCase()}`,
    cellAlias: `cell${index + 1}`,
    source: `${SOURCE}.${syntax.name(feature.heading ?? feature.name)}`,
  };
  return feature.type === 'category'
    ? categoryInput(feature, column, names, syntax)
    : orderedInput(feature, column, names, syntax);
}

/** A cell as trimmed text with single spaces. */
function tidyText(source: string, syntax: SqlSyntax): string {
  const spaced = replaced(`CAST(${source} AS ${syntax.textType})`, OTHER_SPACES, ' ', syntax);
  return `TRIM(${replaced(spaced, ['    ', '  ', '  '], ' ', syntax)})`;
}

/**
 * The WHEN clauses for a cell that did not parse. It is NULL if training would treat it as missing, or else an error.
 */
function unread({ name, format }: TrainedColumn, text: string, syntax: SqlSyntax): string {
  const shape = sqlShape(text, syntax);
  const strays = (format?.strayShapes ?? []).map(withSingleSpaces);
  const isMissing = [
    `COALESCE(${shape}, '') NOT LIKE '%9%'`,
    `${text} LIKE '#%!' OR ${text} LIKE 'Err:___' OR ${text} LIKE '%1.#%'`,
    ...(strays.length > 0 ? [among(shape, strays, syntax)] : []),
  ];
  const message = `${syntax.text(`The column ${name} has a cell in a form that the model cannot read: `)} || ${text}`;
  return `WHEN ${isMissing.join(' OR ')} THEN NULL ELSE ${syntax.fail(message)}`;
}

/** A WHEN clause that stops the query if a cell passes `test` and is stored as a number, which loses its spelling. */
function refuseStored(name: string, source: string, test: string, syntax: SqlSyntax): string {
  const start = syntax.text(`The column ${name} must be loaded as text, since this number can be read in two ways: `);
  const failure = syntax.fail(`${start} || CAST(${source} AS ${syntax.textType})`);
  return `WHEN ${test} AND ${syntax.isStoredNumber(source)} THEN CAST(${failure} AS ${syntax.textType}) `;
}

export function orderedCondition(alias: string, isDate: boolean, test: Test): string {
  if (test.kind !== 'threshold') return `${alias} IS ${test.missing ? '' : 'NOT '}NULL`;
  const literal = sqlDouble(test.threshold) + (isDate ? ` /* ${formatDate(Math.floor(test.threshold))} */` : '');
  const comparison = `${alias} ${test.above ? '>' : '<='} ${literal}`;
  return test.missing ? `${comparison} OR ${alias} IS NULL` : comparison;
}

function orderedInput(feature: OrderedFeature, column: TrainedColumn, names: Names, syntax: SqlSyntax): SqlInput {
  const { alias, cellAlias, source } = names;
  const { decimal, dateOrder = 'mdy', unit, shapes = [], missingCodes = [] } = column.format ?? {};
  const isDate = feature.type === 'date';
  const codes = missingCodes
    .map((code) => (isDate ? readDate(code)?.[dateOrder] : parseNumber(code)?.[decimal ?? 'point']) ?? NaN)
    .filter(Number.isFinite);
  const uncoded = (value: string) => codes.reduce((inner, code) => `NULLIF(${inner}, ${sqlDouble(code)})`, value);
  const condition = (test: Test) => orderedCondition(alias, isDate, test);
  const literals = (level: string) => [`CAST(${sqlDouble(Number(level))} AS ${syntax.doubleType})`];
  const ending = (text: string) =>
    (isDate ? '' : `WHEN ${text} = 'true' THEN 1 WHEN ${text} = 'false' THEN 0 `) +
    (missingCodes.length > 0 ? `WHEN ${among(text, missingCodes, syntax)} THEN NULL ` : '') +
    unread(column, text, syntax);

  const printed = `CAST(${source} AS ${syntax.textType})`;
  if (!isDate && !feature.isClock && !unit && shapes.length === 0 && decimal !== 'comma') {
    // The number is taken from the cell itself, since SQLite prints only 15 of its digits.
    const text = `TRIM(${printed})`;
    const number = `CASE WHEN ${isPlainNumber(text, syntax)} THEN CAST(${source} AS ${syntax.doubleType}) ${ending(text)} END`;
    const value = uncoded(`NULLIF(${cellAlias}, ${NO_NUMBER})`);
    return { alias, cellAlias, cell: `COALESCE(${number}, ${NO_NUMBER})`, steps: [], value, condition, literals };
  }

  const { steps, value } = isDate
    ? dateTime(column, cellAlias, syntax)
    : feature.isClock
      ? clockTime(cellAlias, syntax)
      : dressedNumber(column, cellAlias, syntax);
  // With decimal commas, the text 1.234 means 1234, but a stored number that prints as 1.234 does not.
  const looksGrouped = among(
    sqlShape(syntax.trimStart(printed, "'-'"), syntax),
    ['9.999', '99.999', '999.999'],
    syntax,
  );
  const isFraction = `${printed} LIKE '%.%' AND ${printed} NOT LIKE '%.0'`;
  const misloaded = hasDottedThousands(column.format) ? refuseStored(column.name, source, isFraction, syntax) : '';
  const text =
    decimal === 'comma' && !isDate && !feature.isClock
      ? `CASE ${misloaded}WHEN NOT ${looksGrouped} THEN ${tidyText(source, syntax)}` +
        ` WHEN ${syntax.isStoredNumber(source)} THEN REPLACE(${printed}, '.', ',') ELSE ${printed} END`
      : tidyText(source, syntax);
  const cell = `COALESCE(${text}, '')`;
  return {
    alias,
    cellAlias,
    cell,
    steps,
    value: uncoded(`CASE ${value} ${ending(cellAlias)} END`),
    condition,
    literals,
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

/**
 * The label that a NULL is read as. Models from earlier releases distinguish NA or None from a missing cell. A NULL
 * could be either, so it is an error unless training saw only that one label.
 */
function nullAs({ name, levels, fill, hasMissing }: CategoryFeature, source: string, syntax: SqlSyntax): string {
  const apart = levels.filter((label, level) => NULL_SPELLINGS.includes(label) && level !== fill);
  if (apart.length === 0) return "''";
  if (apart.length === 1 && fill === null && !hasMissing) return syntax.text(apart[0]);
  const message =
    `The column ${name} has a NULL, which may stand for ${listOf([...apart, 'an empty cell'], 'or')}; ` +
    'load it as text or train the model again.';
  // The message refers to the row, since the engine would evaluate a constant, and fail, before reading any row.
  const onRow = `${syntax.text(message)} || COALESCE(CAST(${source} AS ${syntax.textType}), '')`;
  return `CAST(${syntax.fail(onRow)} AS ${syntax.textType})`;
}

/** A category becomes its label in lower case, or '' where it is missing. Labels such as A and a keep their case. */
function categoryInput(feature: CategoryFeature, column: TrainedColumn, names: Names, syntax: SqlSyntax): SqlInput {
  const { alias, cellAlias: text, source } = names;
  const levels = feature.levels.map(withSingleSpaces);
  const labels = column.labels ?? levels;
  const keyOf = mergeKeyFor(labels);
  const hasCase = (label: string) => keyOf(label.toLowerCase()) !== keyOf(label.toUpperCase());
  const lowered = levels.map((label) => label.toLowerCase());
  const lastAt = new Map(lowered.map((lower, level) => [lower, level]));
  const repeated = new Set(lowered.filter((lower, level) => lastAt.get(lower) !== level));
  // Codes that were read as text are matched as they are written.
  const isExact = column.type === 'text';
  const keepsCase = lowered.map((lower) => isExact || hasCase(lower) || repeated.has(lower));
  // Engines lower-case non-ASCII letters differently, so the engine lowers both sides of such a comparison.
  const inLowerCase = (label: string) =>
    /\P{ASCII}/u.test(label) ? `LOWER(${syntax.text(label)})` : syntax.text(label.toLowerCase());
  const literals = typedSpellings(feature).map((typed, level) => [
    keepsCase[level] ? syntax.text(levels[level]) : inLowerCase(levels[level]),
    ...typed.map(syntax.text),
  ]);
  const literalsOf = new Map(feature.levels.map((label, level) => [label, literals[level]]));
  const cased = [...new Set(levels.filter((_, level) => keepsCase[level]).map(inLowerCase))];
  const respellings = levels.flatMap((label, level) => {
    if (keepsCase[level] || !/\P{ASCII}/u.test(label)) return [];
    const forms = [...inEachCase(lowered[level]), ...['NFC', 'NFD', 'NFKC'].map((form) => label.normalize(form))];
    const others = [...new Set(forms)].filter((form) => form !== label && keyOf(form) === keyOf(label));
    if (others.length === 0) return [];
    return [` WHEN ${isAmong(`LOWER(${text})`, others.map(inLowerCase))} THEN ${inLowerCase(label)}`];
  });

  const nulls = NULL_SPELLINGS.filter((label) => !levels.includes(label));
  const unseenNulls = nulls.filter((label) => !labels.some((own) => own !== label && keyOf(own) === keyOf(label)));
  const anyCaseNulls = nulls.filter((label) => labels.includes(label) && !hasCase(label));
  const missing = [...MISSING_SPELLINGS, ...unseenNulls, ...(column.format?.missingCodes ?? [])];
  const shared = sharedNumbers(labels).flatMap((number) => [`${number}`, `${number}.0`]);
  const isShared = among(`CAST(${source} AS ${syntax.textType})`, shared, syntax);
  const misloaded = shared.length > 0 ? refuseStored(column.name, source, isShared, syntax) : '';
  return {
    alias,
    cellAlias: text,
    cell: `CASE WHEN ${source} IS NULL THEN ${nullAs(feature, source, syntax)} ${misloaded}ELSE ${tidyText(source, syntax)} END`,
    steps: [],
    value: isExact
      ? text
      : `CASE WHEN ${among(text, missing, syntax)} THEN ''` +
        anyCaseNulls.map((label) => ` WHEN LOWER(${text}) = ${inLowerCase(label)} THEN ''`).join('') +
        (cased.length > 0 ? ` WHEN LOWER(${text}) IN (${cased.join(', ')}) THEN ${text}` : '') +
        `${respellings.join('')} ELSE LOWER(${text}) END`,
    condition: (test) => levelCondition(alias, literals, test),
    literals: (level) => literalsOf.get(level) ?? [],
  };
}

/** `literals` lists the SQL literals of each level. */
export function levelCondition(alias: string, literals: string[][], test: Test): string {
  if (test.kind !== 'levels') throw new Error('A category is only asked for its levels.');
  const listed = test.levels.flatMap((level) => literals[level]);
  if (test.missing !== test.negated) listed.push("''");
  if (listed.length === 0) return test.negated ? 'TRUE' : 'FALSE';
  return test.negated ? `NOT (${isAmong(alias, listed)})` : isAmong(alias, listed);
}
