import * as vscode from 'vscode';
import type { RowMark, RowPlace } from '../../core/selection/places';
import { isText, openDocument, sameUri } from '../files/editor-source';
import { hasTextTab, revealRange } from '../files/file-tabs';
import type { SelectionMessage } from '../protocol';

const color = (id: string) => new vscode.ThemeColor(id);

const decoration = (options: vscode.DecorationRenderOptions) =>
  vscode.window.createTextEditorDecorationType({
    isWholeLine: true,
    overviewRulerLane: vscode.OverviewRulerLane.Left,
    ...options,
  });

const linesOf = ({ line, lastLine }: RowPlace) => new vscode.Range(line - 1, 0, lastLine - 1, 0);

/** The editor's side of one panel's selection of rows: it highlights rows, and reports the cursor. */
export class EditorSelection implements vscode.Disposable {
  private marks: RowMark[] = [];
  /** The row that the panel last moved the cursor to. */
  private visited: RowPlace | null = null;
  private isOpening = false;
  private isDisposed = false;
  private readonly plain = decoration({
    backgroundColor: color('coppice.rowBackground'),
    overviewRulerColor: color('coppice.rowMark'),
  });
  private readonly wrong = decoration({
    backgroundColor: color('coppice.wrongRowBackground'),
    overviewRulerColor: color('coppice.wrongRowMark'),
    overviewRulerLane: vscode.OverviewRulerLane.Center,
    // The border is for users who cannot tell the colours apart.
    borderColor: color('coppice.wrongRowMark'),
    borderStyle: 'solid',
    borderWidth: '0 0 0 2px',
  });
  private readonly current = decoration({
    borderColor: color('focusBorder'),
    borderStyle: 'solid',
    borderWidth: '1px 0',
  });
  private readonly subscriptions: vscode.Disposable;

  constructor(
    private readonly view: vscode.WebviewPanel,
    private readonly fileOf: (inTestFile: boolean) => vscode.Uri | undefined,
    private readonly send: (message: SelectionMessage) => void,
  ) {
    this.subscriptions = vscode.Disposable.from(
      this.plain,
      this.wrong,
      this.current,
      view.onDidChangeViewState(() => this.paint()),
      vscode.window.onDidChangeVisibleTextEditors(() => this.paint()),
      vscode.window.onDidChangeActiveTextEditor((editor) => editor && this.reportCursor(editor)),
      vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => this.reportCursor(textEditor)),
    );
  }

  get hasMarks(): boolean {
    return this.marks.length > 0;
  }

  /** A page that has just loaded has no selection, and does not know the cursor. */
  restart(): void {
    this.mark([]);
    for (const editor of vscode.window.visibleTextEditors) this.reportCursor(editor);
  }

  mark(marks: RowMark[]): void {
    this.marks = marks;
    if (marks.length === 0) this.visited = null;
    this.paint();
  }

  /** The focus stays where it is, so that the user can go on stepping. */
  async goTo(place: RowPlace, open: boolean, fillsWindow: boolean): Promise<void> {
    const file = this.textFile(place.inTestFile);
    this.visited = place;
    const editor = vscode.window.visibleTextEditors.find(({ document }) => sameUri(document.uri, file));
    // Bringing the file's tab to the front would take the window from a panel that fills it.
    if (!file || !(editor || open || (!fillsWindow && hasTextTab(file))))
      return this.send({ type: 'wentToRow', isLit: false });
    const lines = linesOf(place);
    const cursor = new vscode.Selection(lines.start, lines.start);
    if (editor) {
      editor.selection = cursor;
      editor.revealRange(lines, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
    } else {
      this.isOpening = true;
      // A preview tab would replace the data file's own preview tab.
      const options = { preserveFocus: true, preview: false };
      await revealRange(file, cursor, this.view.viewColumn, options).finally(() => (this.isOpening = false));
    }
    // Reading `visible` on a closed panel throws.
    if (this.isDisposed) return;
    this.paint();
    this.send({ type: 'wentToRow', isLit: openDocument(file) !== undefined });
  }

  dispose(): void {
    this.isDisposed = true;
    this.subscriptions.dispose();
  }

  /** A binary file has no lines to highlight, even if it has been forced open as text. */
  private textFile(inTestFile: boolean): vscode.Uri | undefined {
    const file = this.fileOf(inTestFile);
    return file && isText(file) ? file : undefined;
  }

  /** Undefined if the editor shows neither the data file nor the test file. */
  private showsTestFile({ document }: vscode.TextEditor): boolean | undefined {
    return [false, true].find((inTestFile) => sameUri(document.uri, this.textFile(inTestFile)));
  }

  private reportCursor(editor: vscode.TextEditor) {
    const inTestFile = this.showsTestFile(editor);
    // An editor that is opening has its cursor elsewhere for a moment.
    if (inTestFile === undefined || this.isOpening) return;
    this.send({ type: 'cursor', cursor: { line: editor.selection.active.line + 1, inTestFile } });
  }

  private paint() {
    for (const editor of vscode.window.visibleTextEditors) {
      const inTestFile = this.showsTestFile(editor);
      const light = (type: vscode.TextEditorDecorationType, places: RowPlace[]) => {
        const shown = places.filter((place) => this.view.visible && place.inTestFile === inTestFile);
        editor.setDecorations(type, shown.map(linesOf));
      };
      light(
        this.plain,
        this.marks.filter(({ isWrong }) => !isWrong),
      );
      light(
        this.wrong,
        this.marks.filter(({ isWrong }) => isWrong),
      );
      light(this.current, this.visited ? [this.visited] : []);
    }
  }
}
