import { type Codes, shared, sharedCopy } from '../shared-arrays';
import type { CodedEdits } from './edits';
import { type Ranks, recode } from './ranks';

/** A prepared feature as the learner sees it: codes from 1 to `largest`, and 0 where missing. */
export interface CodedColumn {
  codes: Codes;
  largest: number;
  /** A category's code is 1 + the index of its level, and it has no values. */
  isCategory: boolean;
  /** The least and the greatest value under each code. They are one array unless the column is coarsened. */
  least: Float64Array;
  greatest: Float64Array;
}

export interface TrainingSet {
  columns: CodedColumn[];
  /** Each row's target, or the index of its class. */
  y: Float64Array;
  /** 0 for regression. */
  classCount: number;
  /** Whether a node looks at a few hundred bins of a column instead of at every value. */
  binned: boolean;
  edits?: CodedEdits;
  /** Where the rows are part of a larger set, the balanced weights of the whole. */
  classWeights?: number[];
}

const MOST_BINNED_CODES = 0xffff;
const NO_VALUES = new Float64Array(0);

/** The search loops run faster, and are compiled once, when they meet one type of array. */
const widened = (codes: Codes): Codes => (codes instanceof Uint8Array ? sharedCopy(Uint16Array, codes) : codes);

export function categoryColumn(codes: Codes, largest: number): CodedColumn {
  return { codes: widened(codes), largest, isCategory: true, least: NO_VALUES, greatest: NO_VALUES };
}

/** For binned growth, neighbouring ranks share a code where that lets a column fit in two bytes a row. */
export function orderedColumn({ codes, values }: Ranks, binned: boolean): CodedColumn {
  const ranks = values.length - 1;
  if (!binned || ranks <= MOST_BINNED_CODES) {
    return { codes: widened(codes), largest: ranks, isCategory: false, least: values, greatest: values };
  }
  const largest = MOST_BINNED_CODES;
  const least = shared(Float64Array, largest + 1);
  const greatest = shared(Float64Array, largest + 1);
  const codeOf = new Int32Array(ranks + 1);
  for (let rank = 1; rank <= ranks; rank++) {
    const code = Math.ceil((rank * largest) / ranks);
    if (code !== codeOf[rank - 1]) least[code] = values[rank];
    greatest[code] = values[rank];
    codeOf[rank] = code;
  }
  return { codes: recode(codes, codeOf, largest), largest, isCategory: false, least, greatest };
}

export function countClasses(y: Float64Array, classCount: number): number[] {
  const counts = new Array<number>(classCount).fill(0);
  for (let row = 0; row < y.length; row++) counts[y[row]]++;
  return counts;
}

/** The weights under which every class present has the same total, as in scikit-learn. */
export function balancedWeights(y: Float64Array, classCount: number): number[] {
  const counts = countClasses(y, classCount);
  const present = counts.filter((count) => count > 0).length;
  return counts.map((count) => (count > 0 ? y.length / (present * count) : 0));
}
