import { nullLevelOf } from '../../prepare/features/features';
import type { Recipe, RecipeColumn } from './recipe';
import { literal, partsOfKind, type Subject, when } from './script';

// What a script has to do to its columns and rows, whichever language it is in.

/** How a language spells the functions that turn a column's cells into values. */
export interface ColumnSyntax {
  cells: (column: string) => string;
  /** For each kind of column, its parsing function, and the argument that selects the less usual format. */
  readers: Record<RecipeColumn['kind'], { name: string; unusual: string; definition: string[] }>;
  /** The definition of `merged`. */
  merged: string;
  /** The definition of `hours`. */
  hours: string;
  /** The definition of `without`, which makes some values missing. */
  without: string;
  list: (items: string[]) => string;
  /** An expression that depends on the script's variable `in_test_file`. */
  byFile: (inTest: string, inData: string) => string;
}

const KINDS = ['number', 'date', 'label'] as const;

export function typedColumn(column: RecipeColumn, { cells, readers, list, byFile }: ColumnSyntax): string {
  const { kind, decimalComma, dayFirst, keepsNA, isMerged, isClock, missingCodes = [] } = column;
  const codes = missingCodes.map((code) => (typeof code === 'string' ? literal(code) : String(code)));
  const without = (values: string) => (codes.length > 0 ? `without(${values}, ${list(codes)})` : values);
  const areNumbers = kind === 'number' && !isClock;
  const text = areNumbers ? cells(column.name) : without(cells(column.name));
  if (isClock) return `hours(${text})`;
  const isUnusual = { number: decimalComma, date: dayFirst, label: keepsNA }[kind];
  const call = (unusual: boolean) =>
    `${readers[kind].name}(${[text, ...when(unusual, readers[kind].unusual)].join(', ')})`;
  const read = column.differsInTest ? byFile(call(!isUnusual), call(isUnusual)) : call(isUnusual);
  if (areNumbers) return without(read);
  return kind === 'label' && isMerged ? `merged(${read})` : read;
}

/** The features whose missing cells share a level with labels such as NA, and that level. For a text it is ''. */
export const sharedNulls = ({ model }: Subject) =>
  model.features.flatMap((feature) => {
    const isText = partsOfKind(model, 'length').some(({ column }) => column === feature.name);
    const level = isText ? '' : nullLevelOf(feature);
    return level === null ? [] : [{ name: feature.name, level }];
  });

export const NULLS_COMMENT = '# Missing cells and labels such as NA and None are one category.';

/** The definitions of just those functions that `typedColumn` calls. */
export function columnHelpers({ columns }: Recipe, { readers, merged, hours, without }: ColumnSyntax): string[][] {
  const used = KINDS.filter((kind) => columns.some((column) => column.kind === kind && !column.isClock));
  const hasClocks = columns.some(({ isClock }) => isClock);
  const hasCodes = columns.some(({ missingCodes = [] }) => missingCodes.length > 0);
  const merges = columns.some(({ isMerged }) => isMerged);
  return [
    ...used.map((kind) => readers[kind].definition),
    when(hasClocks, hours),
    when(merges, merged),
    when(hasCodes, without),
  ];
}

/** The columns in which a missing value drops the row, as the script writes them. Null means every column. */
export function requiredColumns(
  subject: Subject,
  words: { target: string; features: string; column: (name: string) => string },
): string[] | null {
  const { missing, splitBy } = subject.experiment;
  const { foldColumn } = subject.recipe;
  if (missing === 'drop-any') return null;
  const times = splitBy === 'time' && foldColumn !== null ? [words.column(foldColumn)] : [];
  return [words.target, ...times, ...when(missing === 'drop', words.features)];
}

export const isStratified = ({ model, experiment }: Subject): boolean =>
  model.target.task === 'classification' && experiment.stratify;

export const isGrouped = ({ experiment, recipe }: Subject): boolean =>
  recipe.foldColumn !== null && experiment.splitBy === 'group';

export const dropsRepeats = ({ experiment, recipe }: Subject): boolean =>
  (Boolean(experiment.dropRepeats) || recipe.droppedRepeats) && recipe.rows.test > 0;
