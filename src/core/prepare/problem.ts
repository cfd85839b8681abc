import type { CellFormat } from '../cells/format';
import type { Notice } from '../notice';
import type { Column, Table } from '../table/table';
import type { Target } from './target/target';

/** How rows are divided into training and test rows, and into folds. */
export type SplitRule = { isAutomatic?: boolean } & (
  | { by: 'random'; column: null }
  | { by: 'group' | 'time'; column: Column }
  | { by: 'marker'; column: Column; isTest: Uint8Array }
);

/** Some rows of a table, with their targets. */
export interface Sample {
  /** One column for each feature, in the model's order. */
  columns: Column[];
  /** Indexes of table rows, ascending. */
  rows: Uint32Array;
  /** For each of those rows, its target or the index of its class. */
  y: Float64Array;
  /** For each of those rows, its weight, above 0. If this is absent, every row has weight 1. */
  weights?: Float64Array;
  /** For each of those rows, its exposure. `y` is then a rate, and the weights include the exposure; see `asRates`. */
  exposure?: Float64Array;
  /** In a split by group, the column that identifies the groups. */
  groups?: Column;
}

/** Why a column is not a feature, although the user did not exclude it. */
export type LeftOutReason =
  | 'row-number'
  | 'identifier'
  | 'free-text'
  | 'constant'
  | 'restates-target'
  | 'splits-rows'
  | 'exposure'
  | 'weights-rows';

export interface LeftOut {
  column: string;
  reason: LeftOutReason;
}

/** How a test file was read. */
interface TestFileFacts extends Pick<Table, 'delimiter' | 'origin' | 'headerLine' | 'notices'> {
  name: string;
  /** The table's rows from here on come from this file, and their line numbers refer to it. */
  firstRow: number;
  /** How each column is written in this file. */
  formats: Map<string, CellFormat | undefined>;
}

/** An experiment applied to a table: what is predicted, from which columns, on which rows. */
export interface Problem {
  /** The data file's rows, then those of the test file if there is one. */
  table: Table;
  testFile: TestFileFacts | null;
  target: Target;
  /** The target's classes as the file has them, before any are renamed or merged. */
  sourceClasses: string[];
  train: Sample;
  test: Sample;
  splitRule: SplitRule;
  leftOut: LeftOut[];
  /** The table's notices, then those of this experiment. */
  notices: Notice[];
}
