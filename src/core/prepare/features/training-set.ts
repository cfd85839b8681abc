import { countClasses } from '../count-classes';
import { totalWeight } from '../weights';
import { type Codes, shared, sharedCodes, sharedCopy } from '../../shared-arrays';
import type { CodedEdits } from './edits';
import type { Ranks } from '../../table/ranks';

/** A prepared feature as the learner sees it: codes from 1 to `largest`, and 0 where missing. */
export interface CodedColumn {
  codes: Codes;
  largest: number;
  /** A category's code is 1 + the index of its level, and it has no values. */
  isCategory: boolean;
  /** The minimum and maximum value of each code. They are the same array unless the column is coarsened. */
  least: Float64Array;
  greatest: Float64Array;
}

export interface TrainingSet {
  columns: CodedColumn[];
  /** Each row's target, or the index of its class. */
  y: Float64Array;
  /** How many rows each row counts for; see `inRows`. */
  weights?: Float64Array;
  /** 0 for regression. */
  classCount: number;
  /** Whether a node looks at a few hundred bins of a column instead of at every value. */
  binned: boolean;
  edits?: CodedEdits;
  /** Each feature's monotonic constraint on the value or class 1's share: 1 increasing, -1 decreasing, 0 none. */
  monotone?: Int8Array;
  /** If the rows are part of a larger set, the balanced class weights of that whole set. */
  classWeights?: number[];
}

/** `TrainingSet.monotone` for these features, given the constrained ones by name. */
export const monotoneOf = (features: { name: string }[], directions?: Map<string, number>): Int8Array | undefined =>
  directions?.size ? Int8Array.from(features, ({ name }) => directions.get(name) ?? 0) : undefined;

const MOST_BINNED_CODES = 0xffff;
const NO_VALUES = new Float64Array(0);

/** Codes take at least two bytes, since the search loops run faster, and compile once, with a single array type. */
const searchCodes = (length: number, largest: number): Codes => sharedCodes(length, Math.max(largest, 0x100));

function copyCodes(codes: Codes, largest: number): Codes {
  const copy = searchCodes(codes.length, largest);
  copy.set(codes);
  return copy;
}

export function categoryColumn(codes: Codes, largest: number): CodedColumn {
  return { codes: copyCodes(codes, largest), largest, isCategory: true, least: NO_VALUES, greatest: NO_VALUES };
}

/** For binned growth, neighbouring ranks share a code where that lets a column fit in two bytes a row. */
export function orderedColumn({ codes, values }: Ranks, binned: boolean): CodedColumn {
  const ranks = values.length - 1;
  if (!binned || ranks <= MOST_BINNED_CODES) {
    const least = sharedCopy(Float64Array, values);
    return { codes: copyCodes(codes, ranks), largest: ranks, isCategory: false, least, greatest: least };
  }
  const largest = MOST_BINNED_CODES;
  const least = shared(Float64Array, largest + 1);
  const greatest = shared(Float64Array, largest + 1);
  for (let code = 1, before = 0; code <= largest; code++) {
    least[code] = values[before + 1];
    before = Math.floor((code * ranks) / largest);
    greatest[code] = values[before];
  }
  return { codes: coarsened(codes, ranks), largest, isCategory: false, least, greatest };
}

function coarsened(codes: Codes, ranks: number): Codes {
  const coarse = searchCodes(codes.length, MOST_BINNED_CODES);
  for (let i = 0; i < codes.length; i++) coarse[i] = Math.ceil((codes[i] * MOST_BINNED_CODES) / ranks);
  return coarse;
}

/** The weights under which every class present has the same total, as in scikit-learn. */
export function balancedWeights(y: Float64Array, classCount: number, weights?: Float64Array): number[] {
  const counts = countClasses(y, classCount, weights);
  const total = totalWeight({ y, weights });
  const present = counts.filter((count) => count > 0).length;
  return counts.map((count) => (count > 0 ? total / (present * count) : 0));
}
