import type * as vscode from 'vscode';
import type { RecordedRun } from '../../core/compare/history';
import { modelInWords, type Scorecard } from '../../core/compare/scorecard';
import type { AskedExperiment } from '../../core/experiment';
import { fileName } from '../files/editor-source';

/** One line of the Models view. */
export type Entry = {
  /** The data file that it is listed under. */
  data: vscode.Uri;
  card: Scorecard | null;
  /** The data has changed since the card's scores were computed. */
  isStale?: boolean;
} & (
  | { kind: 'run'; run: RecordedRun }
  | { kind: 'experiment'; uri: vscode.Uri; experiment: AskedExperiment }
  | { kind: 'model'; uri: vscode.Uri }
);

/** A saved file that cannot be used, and so names no data. */
export interface Broken {
  kind: 'broken';
  uri: vscode.Uri;
  reason: string;
}

export interface DataGroup {
  kind: 'data';
  data: vscode.Uri;
  entries: Entry[];
}

export type Item = Entry | Broken;

/** The prefix of a run's name, needed because the runs of all sheets in a workbook are listed together. */
export const sheetMark = ({ experiment: { sheet } }: Scorecard): string => (sheet === undefined ? '' : `${sheet} › `);

export function nameOf(item: Item): string {
  if (item.kind !== 'run') return fileName(item.uri);
  return (
    item.run.name ?? `${sheetMark(item.run.card)}${item.run.card.target}: ${modelInWords(item.run.card).toLowerCase()}`
  );
}

export const idOf = (item: Item): string => (item.kind === 'run' ? item.run.id : item.uri.toString());
