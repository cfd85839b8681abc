import { NULL_SPELLINGS } from '../../../cells/missing';
import { oncePer } from '../../../memo';
import { findLevel, levelAt } from '../../../table/levels';
import type { Part } from '../../../table/part';
import { groupPositions } from '../../../table/shuffle';
import { rankColumn, type Ranks } from '../../../table/ranks';
import { type Column, isOrdered } from '../../../table/table';
import type { Sample } from '../../problem';
import { assignFolds } from '../../split/folds';
import { groupsOf } from '../../split/group-split';
import type { Target } from '../../target/target';
import { countClasses } from '../../count-classes';

/** Categories with more levels than this are target-encoded. With fewer, a tree has enough rows to order them. */
export const LARGE_CATEGORY = 100;
const FOLDS = 10;
const MOST_CLASSES = 4;
/** The levels' means must differ by this many standard errors for the encoding to be used. */
const BEYOND_CHANCE = 4;
/** A level of one row is left out of the model, which would otherwise hold that row's target. */
const LEAST_ROWS = 2;

type Outcome = Pick<Sample, 'y' | 'weights' | 'exposure'>;

/** Sums for each level, indexed by its rank. Rank 0 holds the rows whose level is missing. */
class LevelSums {
  readonly weights: Float64Array;
  readonly sums: Float64Array;
  /** The variance of each sum, as a multiple of one row's noise. A rate over a longer exposure has less. */
  readonly noise: Float64Array;
  readonly rows: Uint32Array;
  prior: number;

  /** Leaves out the rows at which `marks` holds `skipped`. */
  constructor(
    { codes, values: levels }: Ranks,
    { y, weights, exposure }: Outcome,
    marks: ArrayLike<number>,
    skipped: number,
  ) {
    this.weights = new Float64Array(levels.length);
    this.sums = new Float64Array(levels.length);
    this.noise = new Float64Array(levels.length);
    this.rows = new Uint32Array(levels.length);
    let sum = 0;
    let total = 0;
    for (let position = 0; position < y.length; position++) {
      if (marks[position] === skipped) continue;
      const rank = codes[position];
      const weight = weights?.[position] ?? 1;
      this.rows[rank]++;
      this.weights[rank] += weight;
      this.sums[rank] += weight * y[position];
      this.noise[rank] += (weight * weight) / (exposure?.[position] ?? 1);
      sum += weight * y[position];
      total += weight;
    }
    this.prior = sum / total;
  }

  /** The level's mean, shrunk as if `pull` more rows (or units of exposure) had the prior as their value. */
  mean(rank: number, pull: number): number {
    if (rank === 0 || this.rows[rank] < LEAST_ROWS) return this.prior;
    // This is Kish's effective sample size, which is the row count if the weights are equal.
    const size = this.weights[rank] ** 2 / this.noise[rank];
    return this.prior + ((this.sums[rank] / this.weights[rank] - this.prior) * size) / (size + pull);
  }
}

/**
 * A one-way analysis of variance. `pull` is the ratio of noise variance to between-level variance, which is the best
 * shrinkage towards the prior. `standardErrors` is how far the levels differ beyond chance. An exposure makes a row
 * more precise; a weight does not.
 */
function levelEffect(ranks: Ranks, { y, exposure }: Outcome): { pull: number; standardErrors: number } {
  const { codes } = ranks;
  const { sums, weights, rows, prior } = new LevelSums(ranks, { y, weights: exposure }, codes, 0);
  let [count, levels, size, squaredSizes, between, total] = [0, 0, 0, 0, 0, 0];
  weights.forEach((weight, rank) => {
    if (weight === 0) return;
    count += rows[rank];
    levels++;
    size += weight;
    squaredSizes += weight ** 2;
    between += weight * (sums[rank] / weight - prior) ** 2;
  });
  for (let at = 0; at < y.length; at++) if (codes[at] > 0) total += (exposure?.[at] ?? 1) * (y[at] - prior) ** 2;
  const [ofLevels, ofRows] = [between / (levels - 1), Math.max(total - between, 1e-9 * total) / (count - levels)];
  const usualSize = (size - squaredSizes / size) / (levels - 1);
  return {
    pull: ofLevels > ofRows ? (usualSize * ofRows) / (ofLevels - ofRows) : Infinity,
    standardErrors: Math.log(ofLevels / ofRows) / Math.sqrt(2 / (levels - 1) + 2 / (count - levels)),
  };
}

const outcomeOf = (sample: Sample, classIndex: number | null): Outcome =>
  classIndex === null ? sample : { ...sample, y: sample.y.map((value) => Number(value === classIndex)) };

const levelOfRank = (column: Column, { values }: Ranks, rank: number): string =>
  isOrdered(column) ? String(values[rank]) : levelAt(column.levels, values[rank]);

/** Levels that other programs load as null count as missing. */
function rankLevels(column: Column, rows: Uint32Array): Ranks {
  const ranks = rankColumn(column, rows);
  if (isOrdered(column)) return ranks;
  const nulls = NULL_SPELLINGS.map((spelling) => ranks.values.indexOf(findLevel(column.levels, spelling), 1));
  return { ...ranks, codes: ranks.codes.map((rank) => (nulls.includes(rank) ? 0 : rank)) };
}

/**
 * The target encodings to add, not yet fitted: one for the target, or one for each of its most common classes. Each is
 * kept only if the levels are associated with it.
 */
export function meanParts(column: Column, train: Sample, { name, classes, positive }: Target): Part[] {
  const { rows, y } = train;
  const ranks = rankLevels(column, rows);
  const counts = countClasses(classes.length > 0 ? y : new Float64Array(), classes.length);
  const commonest = [...classes.keys()].sort((a, b) => counts[b] - counts[a] || a - b).slice(0, MOST_CLASSES);
  return (classes.length === 0 ? [null] : positive === null ? commonest : [1])
    .filter((classIndex) => levelEffect(ranks, outcomeOf(train, classIndex)).standardErrors > BEYOND_CHANCE)
    .map((classIndex) => {
      const of = classIndex === null ? name : classes[classIndex];
      return { column: column.name, kind: 'mean', of, classIndex, levels: [], means: [], prior: 0 };
    });
}

/** Six digits tell levels apart well enough, and keep a file small. */
const rounded = (mean: number): number => Number(mean.toPrecision(6));

/** Folds keep groups whole. A new patient's encoding cannot use their other visits, so a training row's must not. */
const foldsOf = oncePer(({ rows, groups }: Sample): Uint16Array => {
  if (!groups) return assignFolds(rows.length, null, FOLDS, 0);
  const members = groupsOf(groups, rows);
  const foldOf = new Uint16Array(rows.length);
  assignFolds(members.length, null, FOLDS, 0).forEach((fold, group) => {
    for (const position of members[group]) foldOf[position] = fold;
  });
  return foldOf;
});

/**
 * Fits the means to the training rows. `own` holds each training row's out-of-fold encoding, since a mean that included
 * the row's own target would leak it to the trees.
 */
export function fitMeans(column: Column, classIndex: number | null, train: Sample) {
  const ranks = rankLevels(column, train.rows);
  const outcome = outcomeOf(train, classIndex);
  const { pull } = levelEffect(ranks, outcome);
  const foldOf = foldsOf(train);
  const all = new LevelSums(ranks, outcome, foldOf, -1);
  const kept = [...all.rows.keys()].filter((rank) => rank > 0 && all.rows[rank] >= LEAST_ROWS);

  const own = new Float64Array(train.rows.length);
  for (const positions of groupPositions(own.length, foldOf)) {
    const others = new LevelSums(ranks, outcome, foldOf, foldOf[positions[0]]);
    others.prior = all.prior;
    const means = new Array<number | undefined>(all.rows.length);
    for (const position of positions) {
      const rank = ranks.codes[position];
      own[position] = means[rank] ??= rounded(others.mean(rank, pull));
    }
  }
  const fitted = {
    levels: kept.map((rank) => levelOfRank(column, ranks, rank)),
    means: kept.map((rank) => rounded(all.mean(rank, pull))),
    prior: rounded(all.prior),
  };
  return { fitted, own };
}
