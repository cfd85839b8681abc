import { InputError } from '../../errors';
import type { Experiment } from '../../experiment';
import { rankColumn } from '../../table/ranks';
import { positionsWhere } from '../../table/cells';
import { quoted } from '../../words';
import { dealGroups, groupsOf } from './group-split';
import type { Problem } from '../problem';
import { groupPositions, seededShuffle } from '../../table/shuffle';
import { dealPeriods } from './time-split';
import { type Phrase, say, setting } from '../../wording';

/** The training rows, cut up for cross-validation. Read it with `foldPositions`. */
export interface Folds {
  count: number;
  partOf: Uint16Array;
  /** Whether the parts are periods (forward chaining): fold k trains on periods 0 to k, and holds out the next. */
  chained: boolean;
}

/** The positions in the training sample that a fold learns from, and those that it is scored on. */
export function foldPositions({ partOf, chained }: Folds, fold: number): { kept: Uint32Array; heldOut: Uint32Array } {
  const held = chained ? fold + 1 : fold;
  return {
    kept: positionsWhere(partOf.length, (position) => (chained ? partOf[position] < held : partOf[position] !== held)),
    heldOut: positionsWhere(partOf.length, (position) => partOf[position] === held),
  };
}

type FoldSettings = Pick<Experiment, 'folds' | 'stratify' | 'seed'>;

const latest = new WeakMap<Problem, { key: string; folds: Folds }>();

/**
 * Folds that follow the problem's split. There are fewer than requested if rows, groups or times run out. If there can
 * be none, the error suggests `spares`: a setting that makes folds unnecessary, or null if there is no such setting.
 */
export function foldsFor(settings: FoldSettings, problem: Problem, spares: Phrase | null = setting('maxDepth')): Folds {
  const key = String([settings.folds, settings.stratify, settings.seed]);
  const known = latest.get(problem);
  if (known?.key === key) return known.folds;
  const folds = cutFolds(settings, problem, spares);
  latest.set(problem, { key, folds });
  return folds;
}

function cutFolds(
  { folds, stratify, seed }: FoldSettings,
  { train, target, splitRule }: Problem,
  spares: Phrase | null,
): Folds {
  const strata = target.task === 'classification' && stratify ? train.y : null;
  if (splitRule.by === 'random' || splitRule.by === 'marker') {
    const count = Math.min(folds, train.rows.length);
    return { count, partOf: assignFolds(train.rows.length, strata, count, seed), chained: false };
  }
  const evenShares = (parts: number) => {
    if (parts > 1) return new Array<number>(parts).fill(1 / parts);
    const wayOut = spares === null ? 'add rows with other values' : say`set ${spares}`;
    throw new InputError(
      say`The training rows have only one value of ${quoted(splitRule.column.name)}, too few to cross-validate; ${wayOut} or split another way.`,
    );
  };
  if (splitRule.by === 'time') {
    const times = rankColumn(splitRule.column, train.rows);
    const periods = Math.min(folds + 1, times.values.length - 1);
    return { count: periods - 1, partOf: dealPeriods(times, evenShares(periods)), chained: true };
  }
  const groups = groupsOf(splitRule.column, train.rows);
  const count = Math.min(folds, groups.length);
  return { count, partOf: dealGroups(groups, strata, evenShares(count), seed), chained: false };
}

/** Each position's fold. The folds' sizes differ by one at most, and so do their counts of each stratum. */
export function assignFolds(count: number, strata: ArrayLike<number> | null, folds: number, seed: number): Uint16Array {
  const shuffle = seededShuffle(seed);
  const foldOf = new Uint16Array(count);
  // Rows are dealt to the folds in turn, continuing from one stratum to the next, so that their leftover rows do not
  // pile up in the first folds.
  let dealt = 0;
  for (const group of groupPositions(count, strata)) {
    shuffle(group);
    for (let index = 0; index < group.length; index++) foldOf[group[index]] = dealt++ % folds;
  }
  return foldOf;
}
