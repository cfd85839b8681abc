import * as vscode from 'vscode';
import { openDocument, sameUri } from '../files/editor-source';
import { testFileAt } from '../files/file-paths';
import { SETTLE_MS, watchFile } from '../files/watch-file';

/** Follows an experiment's separate test file, which jobs always see as it was saved. */
export class TestFileWatch implements vscode.Disposable {
  uri: vscode.Uri | undefined;
  /** How many times the file has been written or deleted. */
  changes = 0;
  private watcher?: vscode.Disposable;
  private timer?: NodeJS.Timeout;

  constructor(private readonly onChange: () => void) {}

  get isEdited(): boolean {
    return this.uri !== undefined && openDocument(this.uri)?.isDirty === true;
  }

  follow(dataFile: vscode.Uri, testFile: string | undefined): void {
    const uri = testFileAt(dataFile, testFile);
    if (uri?.toString() === this.uri?.toString()) return;
    this.dispose();
    this.uri = uri;
    this.watcher = uri && this.watch(uri);
    this.onChange();
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.watcher?.dispose();
  }

  private watch(uri: vscode.Uri): vscode.Disposable {
    const countSoon = () => {
      clearTimeout(this.timer);
      this.timer = setTimeout(() => {
        this.changes++;
        this.onChange();
      }, SETTLE_MS);
    };
    const look = (document: vscode.TextDocument) => sameUri(uri, document.uri) && this.onChange();
    return vscode.Disposable.from(
      watchFile(uri, countSoon),
      vscode.workspace.onDidChangeTextDocument(({ document }) => look(document)),
      vscode.workspace.onDidCloseTextDocument(look),
    );
  }
}
