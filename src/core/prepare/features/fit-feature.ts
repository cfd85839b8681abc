import { areCopies, inRows, medianOf } from '../weights';
import { NULL_SPELLINGS } from '../../cells/missing';
import type { Edit } from '../../experiment';
import { shared } from '../../shared-arrays';
import { findLevel, levelAt } from '../../table/levels';
import { notationOf } from '../../table/notation';
import { rankCounts, type Ranks, recode } from '../../table/ranks';
import { type Column, isOrdered, type LevelColumn, type OrderedColumn } from '../../table/table';
import type { Feature } from './features';
import { categoryColumn, type CodedColumn, orderedColumn } from './training-set';

export interface Preparation {
  impute: boolean;
  center: boolean;
  scale: boolean;
  binned: boolean;
  /** Whether integer weights count as copies of their rows, as they do in a single tree. */
  allowsCopies?: boolean;
  /** How many rows each ranked row counts for; see `forRows`. */
  weights?: Float64Array;
  edits: Edit[];
  /** The constrained columns by name, each with its entry of `TrainingSet.monotone`. */
  directions?: Map<string, number>;
}

/** Adds these rows' weights to a preparation. */
export const forRows = (preparation: Preparation, { weights }: { weights?: Float64Array }): Preparation =>
  weights ? { ...preparation, weights: inRows(weights, preparation.allowsCopies ?? false) } : preparation;

export interface FittedFeature {
  feature: Feature;
  coded: CodedColumn;
}

/** Above this many levels, the rare ones are pooled, or a split could memorise single rows by their level. */
const MANY_LEVELS = 32;
export const LEAST_LEVEL_ROWS = 10;
const MOST_LEVELS = 1022;

/** Fits the preparation of one column to the ranked rows, which must all be training rows. */
export function fitFeature(column: Column, ranks: Ranks, preparation: Preparation): FittedFeature {
  if (column.isIdle) return fitIdle(column, ranks);
  const fitted = isOrdered(column) ? fitOrdered(column, ranks, preparation) : fitCategory(column, ranks, preparation);
  if (column.heading) fitted.feature.heading = column.heading;
  if (column.part) fitted.feature.part = column.part;
  return fitted;
}

/** An idle column is coded as a constant, so that no tree splits on it. */
function fitIdle(column: Column, ranks: Ranks): FittedFeature {
  const base = {
    name: column.name,
    ...(column.heading && { heading: column.heading }),
    hasMissing: ranks.codes.includes(0),
    fill: null,
    isIdle: true,
  };
  const feature: Feature = isOrdered(column)
    ? { ...base, type: column.type, center: 0, scale: 1 }
    : { ...base, type: 'category', levels: [], pooled: ranks.values.length - 1 };
  return { feature, coded: categoryColumn(new Uint8Array(ranks.codes.length).fill(1), 1) };
}

function fitOrdered(column: OrderedColumn, ranks: Ranks, preparation: Preparation): FittedFeature {
  const { name, type, format } = column;
  const fill = preparation.impute && ranks.values.length > 1 ? median(ranks, preparation.weights) : null;
  const hasMissing = ranks.codes.includes(0);
  if (fill !== null && hasMissing) ranks = withMissingAs(ranks, fill);
  const standardised = type === 'number' && !column.part && (preparation.center || preparation.scale);
  const { mean, deviation } = standardised ? moments(ranks, preparation.weights) : { mean: 0, deviation: 1 };
  const center = preparation.center ? mean : 0;
  const scale = preparation.scale && deviation > 0 ? deviation : 1;
  return {
    feature: {
      name,
      type,
      hasMissing: hasMissing && fill === null,
      fill,
      center,
      scale,
      ...(format?.clock && { isClock: true }),
      ...(notationOf(column).notation === 'ungrouped' && { isUngrouped: true }),
    },
    coded: orderedColumn(ranks, preparation.binned),
  };
}

const median = (ranks: Ranks, weights?: Float64Array): number =>
  medianOf({ y: ranks.values.subarray(1), weights: rankCounts(ranks, weights).subarray(1) });

function withMissingAs({ codes, values }: Ranks, fill: number): Ranks {
  const place = values.findIndex((value, rank) => rank > 0 && value >= fill);
  const added = values[place] === fill ? 0 : 1;
  const filled = shared(Float64Array, values.length + added);
  const rankOf = Int32Array.from(values, (_, rank) => (rank < place ? rank : rank + added)).fill(place, 0, 1);
  values.forEach((value, rank) => (filled[rankOf[rank]] = value));
  filled[place] = fill;
  return { codes: recode(codes, rankOf, filled.length - 1), values: filled };
}

function moments({ codes, values }: Ranks, weights?: Float64Array): { mean: number; deviation: number } {
  const counts = rankCounts({ codes, values }, weights);
  const present = counts.subarray(1).reduce((sum, count) => sum + count, 0);
  // Dividing by a power of two is exact, and keeps the sums and squares of any numbers in range.
  const largest = values.length > 1 ? Math.max(-values[1], values[values.length - 1]) : 0;
  const unit = largest > 0 ? 2 ** Math.min(1023, Math.floor(Math.log2(largest))) : 1;
  const average = (term: (value: number) => number): number =>
    values.reduce((sum, value, rank) => (rank > 0 ? sum + counts[rank] * term(value / unit) : sum), 0) / (present || 1);
  const mean = average((value) => value);
  return { mean: unit * mean, deviation: unit * Math.sqrt(average((value) => (value - mean) ** 2)) };
}

function fitCategory(column: LevelColumn, ranks: Ranks, preparation: Preparation): FittedFeature {
  const { weights, allowsCopies = false } = preparation;
  const counts = rankCounts(ranks, weights);
  // Rare levels are judged by row counts, not by weights, unless the weights stand for copies.
  const evidence = weights && !areCopies(weights, allowsCopies) ? rankCounts(ranks) : counts;
  const present = counts.length - 1;
  const commonestFirst = (a: number, b: number) => counts[b] - counts[a] || a - b;
  // Other programs load these levels as null, so they share one level with the missing cells.
  const nulls = NULL_SPELLINGS.map((label) => ranks.values.indexOf(findLevel(column.levels, label), 1))
    .filter((rank) => rank > 0)
    .sort(commonestFirst);
  const kept: number[] = [];
  for (let rank = 1; rank <= present; rank++) {
    if ((present <= MANY_LEVELS || evidence[rank] >= LEAST_LEVEL_ROWS) && !nulls.includes(rank)) kept.push(rank);
  }
  kept.sort(commonestFirst).unshift(...nulls.slice(0, 1));
  kept.splice(MOST_LEVELS);
  const filler = preparation.impute || nulls.length > 0 ? kept.at(0) : undefined;
  kept.sort((a, b) => a - b);

  const other = kept.length + 1;
  const codeOf = new Int32Array(counts.length).fill(other);
  kept.forEach((rank, level) => (codeOf[rank] = level + 1));
  const fill = filler === undefined ? null : codeOf[filler] - 1;
  for (const rank of [0, ...nulls]) codeOf[rank] = fill === null ? 0 : fill + 1;
  return {
    feature: {
      name: column.name,
      type: 'category',
      hasMissing: fill === null && counts[0] > 0,
      fill,
      levels: kept.map((rank) => levelAt(column.levels, ranks.values[rank])),
      pooled: present - kept.length - nulls.slice(1).length,
    },
    coded: categoryColumn(recode(ranks.codes, codeOf, other), other),
  };
}
