import { InputError } from '../../errors';
import type { ProblemSettings } from '../../experiment';
import { firstPositions, positionsWhere } from '../../table/cells';
import { findLevel } from '../../table/levels';
import { findColumn } from '../../table/names';
import { rankColumn } from '../../table/ranks';
import { type Column, isOrdered, type Table } from '../../table/table';
import { quoted } from '../../words';
import type { SplitRule } from '../problem';
import { mayBeTime } from './find-series';
import { dealGroups, groupsOf } from './group-split';
import { holdOut, type TrainTestSplit } from './holdout';
import { markedRows } from './marker-split';
import { dealPeriods } from './time-split';
import { say, setting } from '../../wording';

export interface SplitSummary {
  by: SplitRule['by'];
  column: string | null;
  isAutomatic: boolean;
  /** One sentence on why the rows are split this way. */
  reason: string;
}

export function summarizeSplit(
  rule: Pick<SplitRule, 'by' | 'isAutomatic'> & { column: { name: string } | null },
): SplitSummary {
  const { by, column, isAutomatic = false } = rule;
  const name = quoted(column?.name ?? '');
  const found = {
    random: 'No time order and no groups of similar rows were found.',
    time: `Rows that are close in ${name} resemble each other, so a random split would give scores that are too optimistic.`,
    group: `Rows with the same ${name} resemble each other, so a random split would give scores that are too optimistic.`,
    marker: `${name} marks the test rows.`,
  };
  const reason = isAutomatic ? found[by] : 'The settings ask for this split.';
  return { by, column: column?.name ?? null, isAutomatic, reason };
}

/** Whether rows depend on each other, which bootstrap samples and random folds would ignore. */
export const isStructured = ({ by }: SplitRule): boolean => by === 'group' || by === 'time';

/** The settings with the split made explicit, so that it can be repeated without analysing the data again. */
export const withResolvedSplit = <Settings extends ProblemSettings>(settings: Settings, rule: SplitRule): Settings => ({
  ...settings,
  splitBy: rule.by,
  ...(rule.column && { splitColumn: rule.column.name }),
});

/** Infers the kind of split from its column. Two values are too few for groups or times, so they mark test rows. */
function ruleImpliedBy(table: Table, column: Column, testValue: string | undefined) {
  const { values } = rankColumn(column, firstPositions(table.rowCount));
  const saysTest = !isOrdered(column) && ['test', 'Test', 'TEST'].some((mark) => findLevel(column.levels, mark) >= 0);
  if (testValue !== undefined || saysTest || values.length - 1 <= 2) return 'marker';
  return mayBeTime(column) ? 'time' : 'group';
}

/** The rule that the settings ask for, or null where they leave it to the data. */
export function splitRuleFor(
  table: Table,
  target: Column,
  { splitBy, splitColumn, testValue, testFile }: ProblemSettings,
): SplitRule | null {
  if (splitBy === 'auto' && splitColumn === undefined) return null;
  if (splitBy === 'random') {
    if (splitColumn === undefined) return { by: splitBy, column: null };
    throw new InputError(
      say`A random split uses no column; set ${setting('splitBy')} to group, time or marker, or unset ${setting('splitColumn')}.`,
    );
  }
  if (splitColumn === undefined)
    throw new InputError(say`A split by ${splitBy} needs a column; name one as ${setting('splitColumn')}.`);
  const column = findColumn(table, splitColumn);
  if (column === target) {
    throw new InputError(
      say`The target ${quoted(column.name)} cannot also split the rows; choose another ${setting('splitColumn')}.`,
    );
  }
  const by = splitBy === 'auto' ? ruleImpliedBy(table, column, testValue) : splitBy;
  if (by === 'marker' && testFile !== undefined) {
    throw new InputError('Test rows come from a marker column or from a test file, not both; unset one of them.');
  }
  if (by === 'time' && !isOrdered(column)) {
    throw new InputError(
      `A split by time needs dates or numbers, but ${quoted(column.name)} is a ${column.type} column; ` +
        'choose another or change its type.',
    );
  }
  return by === 'marker' ? { by, column, isTest: markedRows(column, testValue) } : { by, column };
}

/** Splits the positions of `rows`. */
export function splitRows(
  rule: SplitRule,
  rows: Uint32Array,
  strata: ArrayLike<number> | null,
  { testSize, seed }: ProblemSettings,
): TrainTestSplit {
  if (rule.by === 'random' || (testSize === 0 && rule.by !== 'marker'))
    return holdOut(rows.length, strata, testSize, seed);
  const shares = [1 - testSize, testSize];
  const partOf =
    rule.by === 'marker'
      ? rows.map((row) => rule.isTest[row])
      : rule.by === 'time'
        ? dealPeriods(rankColumn(rule.column, rows), shares)
        : dealGroups(groupsOf(rule.column, rows), strata, shares, seed);
  const [train, test] = [0, 1].map((part) => positionsWhere(rows.length, (position) => partOf[position] === part));
  if (train.length === 0 && rule.by === 'marker') {
    throw new InputError(`${quoted(rule.column.name)} marks every usable row as a test row; leave some to train on.`);
  }
  if (train.length === 0 || (test.length === 0 && rule.by !== 'marker')) {
    throw new InputError(
      say`${quoted(rule.column.name)} has only one value in the usable rows, so it cannot split them; choose another ${setting('splitColumn')}.`,
    );
  }
  return { train, test };
}
