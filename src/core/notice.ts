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
  /** The columns concerned, if this notice summarises many similar ones. */
  columns?: string[];
  /** The first few lines concerned, numbered from 1. Absent if the notice is about the column's header. */
  lines?: number[];
  /** How many cells or rows are concerned. */
  count?: number;
  /** The ways in which an ambiguous cell could be read. */
  readings?: string[];
  fixes?: Fix[];
}

/** An error caused by what these notices report, so their fixes can resolve it. */
export class NoticedError extends InputError {
  constructor(
    wording: string | Wording,
    readonly notices: Notice[],
  ) {
    super(wording);
  }
}

/** The notice as a saved model stores it: plain text in the editor's wording, with no cell values quoted. */
export const withoutCells = (notice: Notice): Notice => ({
  code: notice.code,
  severity: notice.severity,
  column: notice.column,
  message: piecesOf(notice, 'editor', false).join(''),
});
