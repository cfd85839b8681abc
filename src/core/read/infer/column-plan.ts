import { type CellFormat, MOST_SHAPES, digitPattern } from '../../cells/format';
import { normalizeName } from '../../cells/spelling-key';
import { InputError } from '../../errors';
import type { Reading } from '../../experiment';
import type { Notice } from '../../notice';
import { codeLevels } from '../../table/code-levels';
import type { Column, ColumnType, OrderedColumn } from '../../table/table';
import type { RowLines } from '../../table/lines';
import { quoted } from '../../words';
import { chooseDateFormat, chooseNumberFormat, type Habits } from './choose-format';
import { explainLevels, judgeType } from './judge-type';
import { looksLikeText, spellingPieces } from './level-column';
import { mergeSpellings } from './merge-spellings';
import { findMissingCodes, missingCodesNotice } from './missing-codes';
import { blankCodes, joinValues, cellReadingOf, strayNotice } from './ordered-column';
import { columnFix, type Override, type AddNotice } from './overrides';
import type { NumberPiece, Piece } from './pieces';
import { CellTally, tallyColumn } from './tally';

/** A column of a file before it is typed. */
export interface RawColumn {
  name: string;
  field: number;
  pieces: Piece[];
}

export interface BuiltColumn {
  column: Column;
  notices: Notice[];
}

/** How one column is to be read. Number pieces that `takes` rejects are read again as text before `build` is called. */
export interface ColumnPlan {
  takes: (piece: NumberPiece) => boolean;
  build: (column: RawColumn, table: RowLines) => BuiltColumn;
}

/** A column's type, with the tally that its format is chosen from. */
export interface JudgedType {
  type: ColumnType | 'levels';
  tally: CellTally;
}

export function judgeColumn({ pieces }: RawColumn, given: ColumnType | undefined, rowCount: number): JudgedType {
  if (given === 'category' || given === 'text') return { type: given, tally: new CellTally() };
  const tally = tallyColumn(pieces, given ? Infinity : rowCount / 2);
  return { type: given ?? judgeType(tally, pieces), tally };
}

const LEAST_GAPS = 5;

const isPlain = (cell: string, { decimal }: CellFormat): boolean =>
  (decimal === 'comma' ? /^-?\d+(,\d+)?$/ : /^-?\d+(\.\d+)?$/).test(cell);

function buildOrdered(
  { name, field, pieces }: RawColumn,
  table: RowLines,
  { type, tally }: JudgedType & { type: OrderedColumn['type'] },
  chosen: CellFormat,
  reading: Reading,
  isTypeGiven: boolean,
): BuiltColumn {
  const shapes = new Set<string>();
  const { values, strays } = joinValues(pieces, cellReadingOf(type, chosen, isTypeGiven), (cell) => {
    if (shapes.size < MOST_SHAPES && (type === 'date' || !isPlain(cell, chosen))) shapes.add(digitPattern(cell));
  });
  const lacking = blankCodes(values, type === 'number' ? reading.missingCode : []);
  if (isTypeGiven && lacking === values.length && strays.count > 0) {
    const example = type === 'number' ? '12.5' : '2024-03-31';
    throw new InputError(
      `The column ${quoted(name)} has no ${type} such as ${example}, so it cannot be read as ${type}s; choose another type.`,
    );
  }
  const keepsCodes = reading.keepCodes?.some((kept) => normalizeName(kept) === normalizeName(name));
  const found = type === 'number' && !chosen.clock && !keepsCodes ? findMissingCodes(values) : [];
  const missing = found.length > 0 ? blankCodes(values, found) : lacking;

  const lists = {
    missingCodes: [...(reading.missingCode ?? []), ...found],
    // These are saved in the model file, so a rare word, which may be a name or a note, is left out.
    gapWords: tally.words >= LEAST_GAPS ? (tally.gapWords ?? []) : [],
    shapes: [...shapes].sort(),
    strayShapes: [
      ...new Set(
        [...strays.counts.keys()].filter((cell) => /\d/.test(cell) && !/\p{L}{4}/u.test(cell)).map(digitPattern),
      ),
    ].sort(),
  };
  const format = { ...chosen, ...Object.fromEntries(Object.entries(lists).filter(([, list]) => list.length > 0)) };
  const column = { name, field, type, missing, values, format: Object.keys(format).length > 0 ? format : undefined };
  const fixes = [columnFix(reading, name, 'Read it as a category', { type: 'category' })];
  const notices = [
    ...(strays.count > 0
      ? [{ ...strayNotice(column, strays, table, tally.units.size > 1 ? chosen.unit : ''), fixes }]
      : []),
    ...(found.length > 0 ? [missingCodesNotice(name, found, missing - lacking, reading)] : []),
  ];
  return { column, notices };
}

function buildLevels(
  { name, field, pieces }: RawColumn,
  table: RowLines,
  type: JudgedType['type'],
  { missingCode }: Reading,
): BuiltColumn {
  const spelled = spellingPieces(pieces);
  const coded = codeLevels(spelled);
  const base = { name, field, ...coded, ...(missingCode?.length && { format: { missingCodes: missingCode } }) };
  if (type === 'text' || (type === 'levels' && looksLikeText(coded)))
    return { column: { ...base, type: 'text' }, notices: [] };
  return mergeSpellings({ ...base, type: 'category' }, spelled, table);
}

/** Plans a column from its own cells, the habits of its file and the user's settings. */
export function inferredPlan(
  name: string,
  { type, tally }: JudgedType,
  override: Override,
  habits: Habits,
  reading: Reading,
): ColumnPlan {
  const remarks: Notice[] = [];
  const remark: AddNotice = (code, severity, predicate, choices) => {
    const fixes = choices.map(([label, change]) => columnFix(reading, name, label, change));
    remarks.push({ code, severity, column: name, message: `${quoted(name)} ${predicate}.`, fixes });
  };
  const withRemarks = ({ column, notices }: BuiltColumn) => ({ column, notices: [...remarks, ...notices] });

  if (type !== 'number' && type !== 'date') {
    if (type === 'levels') explainLevels(tally, remark);
    return { takes: () => false, build: (raw, table) => withRemarks(buildLevels(raw, table, type, reading)) };
  }
  const format = (type === 'date' ? chooseDateFormat : chooseNumberFormat)(tally, override, habits, remark);
  return {
    takes: cellReadingOf(type, format, !!override.type).takes,
    build: (raw, table) => withRemarks(buildOrdered(raw, table, { type, tally }, format, reading, !!override.type)),
  };
}
