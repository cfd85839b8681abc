import { InputError } from './errors';
import type { Experiment } from './experiment';
import { piecesOf, type Wording } from './wording';

/** A one-click answer to a notice. It replaces settings of the experiment and never touches the user's file. */
export interface Fix {
  label: string;
  patch: Partial<Experiment>;
}

/** Something that the user should know about their data, or about what was done with it. */
export interface Notice extends Wording {
  /** A stable kebab-case name for the kind of notice. */
  code: string;
  severity: 'info' | 'warning';
  /** The column concerned, or null for the file as a whole. */
  column: string | null;
  /** In a notice that stands for many of its kind, the columns concerned. */
  columns?: string[];
  /** Lines of the file concerned, from 1, the first few only. Absent when it is the column's header. */
  lines?: number[];
  /** How many cells or rows are concerned. */
  count?: number;
  /** The ways in which an ambiguous cell could be read. */
  readings?: string[];
  fixes?: Fix[];
}

/** A refusal that comes of what these notices report, so that their fixes are a way out. */
export class NoticedError extends InputError {
  constructor(
    wording: string | Wording,
    readonly notices: Notice[],
  ) {
    super(wording);
  }
}

/** As much of a notice as may leave with a saved model: plain text, worded for the editor, which shows it. */
export const withoutCells = (notice: Notice): Notice => ({
  code: notice.code,
  severity: notice.severity,
  column: notice.column,
  message: piecesOf(notice, 'editor', false).join(''),
});
