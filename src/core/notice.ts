import type { Experiment } from './experiment';

/** A one-click answer to a notice. It replaces settings of the experiment and never touches the user's file. */
export interface Fix {
  label: string;
  patch: Partial<Experiment>;
}

/** Something that the user should know about their data, or about what was done with it. */
export interface Notice {
  /** A stable kebab-case name for the kind of notice. */
  code: string;
  severity: 'info' | 'warning';
  /** The column concerned, or null for the file as a whole. */
  column: string | null;
  /** In a notice that stands for many of its kind, the columns concerned. */
  columns?: string[];
  message: string;
  /** Set where the message quotes cells: the same without them. */
  brief?: string;
  /** Lines of the file concerned, from 1, the first few only. Absent when it is the column's header. */
  lines?: number[];
  /** How many cells or rows are concerned. */
  count?: number;
  /** The ways in which an ambiguous cell could be read. */
  readings?: string[];
  fixes?: Fix[];
}

/** As much of a notice as may leave with a saved model. */
export const withoutCells = ({ code, severity, column, message, brief }: Notice): Notice => ({
  code,
  severity,
  column,
  message: brief ?? message,
});
