import * as z from 'zod';
import type { CellFormat } from '../../cells/format';
import type { Run } from '../../train/run';
import { countClasses } from '../../prepare/count-classes';
import { withoutCells } from '../../notice';
import type { Problem } from '../../prepare/problem';
import { weightColumn } from '../../prepare/weight-column';
import { columnsWithNotice } from '../../read/infer/column-notices';
import { cellsOf } from '../../table/cells';
import { findLevel, levelAt, levelList } from '../../table/levels';
import { findColumn } from '../../table/names';
import type { Origin } from '../../table/origin';
import { type Column, isOrdered, sampleSize, type Table } from '../../table/table';
import { missingValues } from '../missing-codes';

const count = z.int().min(0);
/** A parsed cell: a label, a number, or a date's milliseconds since 1970. */
const cell = z.union([z.string(), z.number()]);

const columnSchema = z.object({
  name: z.string(),
  field: count,
  kind: z.enum(['number', 'date', 'label']),
  hasMissing: z.boolean(),
  decimalComma: z.boolean(),
  dayFirst: z.boolean(),
  /** The test file has the other decimal mark, or the other order of day and month. */
  differsInTest: z.boolean().optional(),
  /** Its numbers are written like 14:30. */
  isClock: z.boolean().optional(),
  /** The codes for a missing value: numbers in a numeric column, and text in any other. */
  missingCodes: z.array(cell).optional(),
  /** NA is one of its labels, not a missing value. */
  keepsNA: z.boolean(),
  /** Labels that differed only in case or spacing were merged. */
  isMerged: z.boolean(),
});

/** Where the table of a workbook lies. The column counts from 0, and the rows from 1. */
const sheetSchema = z.object({ name: z.string(), firstColumn: count });
const testSheetSchema = sheetSchema.extend({ headerRow: count, firstRow: count, lastRow: count });

/** What a script needs to know of the data, beyond the experiment and the model, to repeat the experiment. */
export const recipeSchema = z.object({
  delimiter: z.string(),
  linesBeforeRows: count,
  /** The line numbers, from 1, of lines among the rows that are not data. */
  skippedLines: z.array(count).optional(),
  /** The number of rows to read, if totals or notes may follow them. */
  rowLimit: count.nullable(),
  testDelimiter: z.string().nullable(),
  /** The lines above the header of a test file of text. */
  testTitleLines: count.optional(),
  /** The number of its rows to read, if totals or notes follow them. */
  testRowLimit: count.optional(),
  sheet: sheetSchema.optional(),
  testSheet: testSheetSchema.optional(),
  /** In file order: the target, the features, the split column, and any column whose missing values drop rows. */
  columns: z.array(columnSchema),
  /** Each target value that is kept, with the index of its class. */
  classOf: z.array(z.tuple([cell, count])),
  split: z.discriminatedUnion('by', [
    z.object({ by: z.enum(['none', 'random', 'file']) }),
    z.object({ by: z.literal('group'), column: z.string() }),
    z.object({ by: z.literal('time'), column: z.string(), lastTraining: z.number() }),
    z.object({ by: z.literal('marker'), column: z.string(), marks: z.array(cell) }),
  ]),
  /** The column of groups or times that folds respect. */
  foldColumn: z.string().nullable(),
  /** The column that weights the rows. */
  weight: z.string().optional(),
  /** False where a class, or a side of the split, has too few rows for scikit-learn to stratify. */
  canStratify: z.boolean().default(true),
  /** Whether test rows that repeat a training row were left out. With a test file, that happens without a setting. */
  droppedRepeats: z.boolean().default(false),
  rows: z.object({ train: count, test: count, sampledFrom: count.optional() }),
  /** What the reader skipped or could not read, which a script may treat otherwise. */
  readingNotes: z.array(z.string()),
});

export type Recipe = z.output<typeof recipeSchema>;
export type RecipeColumn = z.output<typeof columnSchema>;
export type RecipeCell = z.output<typeof cell>;

/** Notices of reading steps that the scripts repeat, and so need not mention as differences. */
const REPEATED = new Set([
  'title-rows',
  'units-row',
  'footer-rows',
  'no-header',
  'renamed-columns',
  'merged-labels',
  'missing-labels',
  'clock-times',
  'sampled-rows',
  'other-sheets',
]);

/** The reader's notices about lines among the rows that it skipped. */
const SET_ASIDE = new Set(['comment-rows', 'subtotal-rows', 'long-rows', 'repeated-header']);
const MOST_SKIPPED_LINES = 10_000;

/** The lines that were skipped between rows. Undefined if they are unknown, as when a row spans several lines. */
function skippedLinesOf({ table, testFile }: Problem): number[] | undefined {
  const codes = table.notices.map(({ code }) => code);
  if (table.sampled) return undefined;
  if (!codes.some((code) => SET_ASIDE.has(code)) || codes.includes('joined-rows')) return undefined;
  const hasBreaks = (column: Column) =>
    !isOrdered(column) && levelList(column.levels).some((text) => /[\r\n]/.test(text));
  if (!table.origin && table.columns.some(hasBreaks)) return undefined;
  const { lines } = table;
  const skipped: number[] = [];
  for (let row = 1; row < (testFile?.firstRow ?? table.rowCount); row++) {
    for (let line = lines[row - 1] + 1; line < lines[row]; line++) skipped.push(line);
  }
  return skipped.length <= MOST_SKIPPED_LINES ? skipped : undefined;
}

const hasFooter = ({ notices }: Pick<Table, 'notices'>) => notices.some(({ code }) => code === 'footer-rows');

const missingCodesOf = ({ type, format }: Column): RecipeCell[] | undefined =>
  type === 'number' && !format?.clock ? missingValues(format).filter(Number.isFinite) : format?.missingCodes;

const notationOf = (format: CellFormat | undefined) => ({
  decimalComma: format?.decimal === 'comma',
  dayFirst: format?.dateOrder === 'dmy',
});

function differsInTest({ name, format }: Column, { testFile }: Problem): boolean {
  const [own, other] = [format, testFile?.formats.get(name) ?? format].map(notationOf);
  return own.decimalComma !== other.decimalComma || own.dayFirst !== other.dayFirst;
}

const cellFor = (column: Column, stored: number): RecipeCell =>
  isOrdered(column) ? stored : levelAt(column.levels, stored - 1);

function classesOf({ table, target, train, test }: Problem): Recipe['classOf'] {
  if (target.task === 'regression') return [];
  const column = findColumn(table, target.name);
  const cells = cellsOf(column);
  const classOf = new Map<number, number>();
  for (const { rows, y } of [train, test]) rows.forEach((row, position) => classOf.set(cells[row], y[position]));
  return [...classOf].sort(([a], [b]) => a - b).map(([stored, index]) => [cellFor(column, stored), index]);
}

function splitOf({ splitRule: rule, testFile, train, test }: Problem): Recipe['split'] {
  if (testFile) return { by: 'file' };
  if (rule.by === 'marker') {
    const marks = new Set(cellsOf(rule.column).filter((_, row) => rule.isTest[row] === 1));
    return { by: 'marker', column: rule.column.name, marks: [...marks].map((mark) => cellFor(rule.column, mark)) };
  }
  if (test.rows.length === 0) return { by: 'none' };
  if (rule.by === 'random') return { by: 'random' };
  if (rule.by === 'group') return { by: 'group', column: rule.column.name };
  const times = cellsOf(rule.column);
  const lastTraining = train.rows.reduce((latest, row) => Math.max(latest, times[row]), -Infinity);
  return { by: 'time', column: rule.column.name, lastTraining };
}

function canStratify({ target, train, test }: Problem): boolean {
  if (target.task === 'regression') return false;
  const [inTrain, inTest] = [train, test].map(({ y }) => countClasses(y, target.classes.length));
  const sizes = inTrain.map((size, index) => size + inTest[index]).filter((size) => size > 0);
  return !sizes.includes(1) && Math.min(train.rows.length, test.rows.length) >= sizes.length;
}

const sheetOf = (origin: Origin | undefined): Recipe['sheet'] =>
  origin?.format === 'workbook' ? { name: origin.sheet, firstColumn: origin.firstColumn } : undefined;

function testSheetOf({ table: { lines }, testFile }: Problem): Recipe['testSheet'] {
  const sheet = sheetOf(testFile?.origin);
  if (!sheet || !testFile) return undefined;
  const { headerLine, firstRow } = testFile;
  return { ...sheet, headerRow: headerLine ?? 1, firstRow: lines[firstRow], lastRow: lines[lines.length - 1] };
}

export function recipeOf({ problem, experiment }: Pick<Run, 'problem' | 'experiment'>): Recipe {
  const { table, target, train, test, testFile, splitRule } = problem;
  // A test file need not have the split column.
  const splitColumn = testFile ? undefined : splitRule.column?.name;
  const weight = weightColumn(table, experiment)?.name;
  const needed = new Set([
    target.name,
    splitColumn,
    weight,
    target.exposure?.name,
    ...train.columns.map(({ name }) => name),
  ]);
  const merged = new Set(columnsWithNotice(table.notices, 'merged-labels'));
  const skippedLines = skippedLinesOf(problem);
  const [sheet, testSheet] = [sheetOf(table.origin), testSheetOf(problem)];
  const testTitleLines = testFile?.origin ? 0 : (testFile?.headerLine ?? 1) - 1;
  return {
    delimiter: table.delimiter,
    linesBeforeRows: (table.sampled?.firstLine ?? table.lines[0]) - 1,
    ...(skippedLines && { skippedLines }),
    rowLimit: hasFooter(table) || skippedLines ? (table.sampledFrom ?? testFile?.firstRow ?? table.rowCount) : null,
    testDelimiter: testFile?.delimiter ?? null,
    ...(testTitleLines > 0 && { testTitleLines }),
    ...(testFile && hasFooter(testFile) && { testRowLimit: table.rowCount - testFile.firstRow }),
    ...(sheet && { sheet }),
    ...(testSheet && { testSheet }),
    columns: table.columns
      .filter(({ name, missing }) => needed.has(name) || (experiment.missing === 'drop-any' && missing > 0))
      .map((column) => ({
        name: column.name,
        field: column.field,
        kind: isOrdered(column) ? column.type : 'label',
        hasMissing: column.missing > 0,
        ...notationOf(isOrdered(column) ? column.format : undefined),
        ...(differsInTest(column, problem) && { differsInTest: true }),
        ...(isOrdered(column) && column.format?.clock && { isClock: true }),
        ...(column.format?.missingCodes && { missingCodes: missingCodesOf(column) }),
        keepsNA: !isOrdered(column) && findLevel(column.levels, 'NA') >= 0,
        isMerged: merged.has(column.name),
      })),
    classOf: classesOf(problem),
    split: splitOf(problem),
    foldColumn: splitRule.by === 'marker' ? null : (splitColumn ?? null),
    ...(weight !== undefined && { weight }),
    canStratify: canStratify(problem),
    droppedRepeats: problem.notices.some(({ code }) => code === 'dropped-repeats'),
    rows: { train: train.rows.length, test: test.rows.length, ...sampleSize(table) },
    readingNotes: [
      ...table.notices.filter(({ code }) => !(skippedLines && SET_ASIDE.has(code))),
      ...(testFile?.notices ?? []),
    ]
      .filter(({ code }) => !REPEATED.has(code))
      .map((notice) => withoutCells(notice).message),
  };
}
