import * as vscode from 'vscode';
import { exists, fileName, isAtOrUnder } from './editor-source';

/** A rename or move of a file or folder. */
export type Rename = vscode.FileRenameEvent['files'][number];

export const sampleMoves = new vscode.EventEmitter<vscode.FileRenameEvent>();

/** Fires when files are renamed in the editor, and when a sample is copied to the user's folder. */
export const onDidMoveFiles = (listener: (event: vscode.FileRenameEvent) => unknown): vscode.Disposable =>
  vscode.Disposable.from(vscode.workspace.onDidRenameFiles(listener), sampleMoves.event(listener));

/** Where a file is once the renames are done. */
export const placeAfter = (file: vscode.Uri, renames: readonly Rename[]): vscode.Uri =>
  renames.reduce(
    (place, { oldUri, newUri }) =>
      isAtOrUnder(place, oldUri) ? newUri.with({ path: newUri.path + place.path.slice(oldUri.path.length) }) : place,
    file,
  );

export const placeBefore = (file: vscode.Uri, renames: readonly Rename[]): vscode.Uri =>
  placeAfter(file, renames.map(({ oldUri, newUri }) => ({ oldUri: newUri, newUri: oldUri })).reverse());

const STORAGE_KEY = 'renames.1';
const MOST_RENAMES = 500;

type Stored = { from: string; to: string; time: number }[];

/** Records the workspace's renames for what cannot follow them live: saved models, and panels not yet restored. */
class RenameLog {
  private state?: vscode.Memento;

  attach(state: vscode.Memento): vscode.Disposable {
    this.state = state;
    return vscode.workspace.onDidRenameFiles(({ files }) => {
      const time = Date.now();
      const added = files.map(({ oldUri, newUri }) => ({ from: oldUri.toString(), to: newUri.toString(), time }));
      void state.update(STORAGE_KEY, [...state.get<Stored>(STORAGE_KEY, []), ...added].slice(-MOST_RENAMES));
    });
  }

  /** The renames since `start`, oldest first. */
  since(start: number): Rename[] {
    return (this.state?.get<Stored>(STORAGE_KEY) ?? [])
      .filter(({ time }) => time >= start)
      .map(({ from, to }) => ({ oldUri: vscode.Uri.parse(from), newUri: vscode.Uri.parse(to) }));
  }

  /** The file itself if it is there, or else where it went. */
  async find(file: vscode.Uri): Promise<vscode.Uri> {
    return (await exists(file)) ? file : (this.afterLast(({ oldUri }) => isAtOrUnder(file, oldUri), file) ?? file);
  }

  /** The current location of the most recently renamed file that had this name, in any folder. */
  findNamed(name: string): vscode.Uri | undefined {
    return this.afterLast(({ oldUri }) => fileName(oldUri) === name);
  }

  private afterLast(matches: (rename: Rename) => boolean, file?: vscode.Uri) {
    const all = this.since(0);
    const last = all.findLastIndex(matches);
    return last < 0 ? undefined : placeAfter(file ?? all[last].oldUri, all.slice(last));
  }
}

export const renameLog = new RenameLog();
