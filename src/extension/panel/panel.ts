import * as vscode from 'vscode';
import { InputError, WrongEncoding } from '../../core/errors';
import { type AskedExperiment, type Experiment, firstTried } from '../../core/experiment';
import { experimentKey } from '../../core/experiment-file';
import { formatOf } from '../../core/read/file-format';
import { quoted } from '../../core/words';
import type { PlacedNotice } from '../../jobs/data/notices';
import { Diagnostics, type NoticeOwner, toRange } from './diagnostics';
import { editorEncoding, isText, sameUri, tableName } from '../files/editor-source';
import { explainFailure, showFailure } from '../failures';
import { FileSession } from '../session/file-session';
import { fileOfTab, hasUnreadableEdits, PANEL_TYPE, revealRange } from '../files/file-tabs';
import { JobRelay } from './job-relay';
import { EncodingMend } from '../files/mend-encoding';
import { testFileAt, withTestFile } from '../files/file-paths';
import { pickSheet, sheetsOffered } from '../files/pick-sheet';
import { onDidMoveFiles, placeAfter, type Rename, renameLog } from '../files/renames';
import { RunRecorder } from '../runs/run-recorder';
import { showPage } from './page';
import { panelActions } from './panel-actions';
import { PanelNotices } from './panel-notices';
import { pickTestFile } from './pick-test-file';
import { plainText } from '../plain-text';
import type { HostMessage, PanelAction, PanelDocument, PanelMessage, RowCommand } from '../protocol';
import { EditorSelection } from './editor-selection';
import { isLargeFile } from '../files/sample-offer';
import { saveBeside } from '../files/save-file';
import { TestFileWatch } from './test-file-watch';
import { WholeWindow } from './whole-window';
import { reachMilestonesOf } from '../walkthrough';

/** One experiment on one file, shown in a webview. Closing it ends the session. */
export class ExperimentPanel implements NoticeOwner {
  private static readonly open = new Set<ExperimentPanel>();
  static readonly diagnostics = new Diagnostics(this.open);
  private readonly relay: JobRelay;
  private readonly placed: PanelNotices;
  private readonly testFile = new TestFileWatch(() => {
    if (this.experiment) this.placed.follow(this.experiment, this.testFile.changes);
    void this.sendSource();
  });
  private readonly selection: EditorSelection;
  private readonly wholeWindow: WholeWindow;
  private experiment?: Experiment;
  private findsBest = false;
  private mend?: EncodingMend;
  private pageIsReady = false;

  /** The file of the panel that has the focus. */
  static get activeFile(): vscode.Uri | undefined {
    return [...this.open].find((panel) => panel.view.active)?.session.file;
  }

  static get isAnyInView(): boolean {
    return [...this.open].some(({ view }) => view.visible);
  }

  static showing(file: vscode.Uri, experiment: AskedExperiment): ExperimentPanel | undefined {
    const key = experimentKey(experiment);
    return [...this.open].find((it) => sameUri(file, it.file) && it.experiment && experimentKey(it.experiment) === key);
  }

  static async act(action: PanelAction): Promise<void> {
    await this.meant([...this.open]).act(action);
  }

  static commandRows(command: RowCommand): void {
    const lit = [...this.open].filter(({ selection }) => selection.hasMarks);
    if (lit.length === 0) {
      throw new InputError('No rows are selected; click a leaf, a cell of the confusion matrix or a point first.');
    }
    this.meant(lit).send({ type: 'rowCommand', command });
  }

  /** The panel that has the focus, or else the only one in view, or the only one. */
  private static meant(all: ExperimentPanel[]): ExperimentPanel {
    if (all.length === 0) throw new InputError('No model is open; train one first.');
    const candidates = [all.filter(({ view }) => view.active), all.filter(({ view }) => view.visible), all];
    const panel = candidates.find((panels) => panels.length === 1)?.[0];
    if (!panel) throw new InputError('Several models are open; click the panel of the one you mean, then try again.');
    return panel;
  }

  /** Opens empty and without the focus, so that the page can load while the user is still choosing the target. */
  static create(extensionUri: vscode.Uri, session: FileSession, viewColumn: vscode.ViewColumn): ExperimentPanel {
    const view = vscode.window.createWebviewPanel(
      PANEL_TYPE,
      'Coppice',
      { viewColumn, preserveFocus: true },
      // Behind another tab, training continues and the diagram keeps its position.
      { retainContextWhenHidden: true },
    );
    return new ExperimentPanel(extensionUri, session, view, Date.now());
  }

  /** A panel behind another tab is restored only once it is shown, and its files may have moved by then. */
  static async restore(extensionUri: vscode.Uri, view: vscode.WebviewPanel, saved?: PanelDocument): Promise<void> {
    if (!saved) return void view.dispose();
    const before = vscode.Uri.parse(saved.uri);
    const testFile = testFileAt(before, saved.experiment.testFile);
    const file = await renameLog.find(before);
    const experiment = withTestFile(saved.experiment, file, testFile && (await renameLog.find(testFile)));
    new ExperimentPanel(extensionUri, new FileSession(extensionUri, file), view, 0).setExperiment(
      saved.findsBest ? { ...experiment, model: 'best' } : experiment,
    );
  }

  private constructor(
    extensionUri: vscode.Uri,
    private readonly session: FileSession,
    readonly view: vscode.WebviewPanel,
    askedAt: number,
  ) {
    const { webview } = view;
    this.relay = new JobRelay(
      new RunRecorder(session, () => this.experiment, askedAt),
      (reply) => this.send(reply),
      (error) => this.explain(error),
    );
    this.placed = new PanelNotices(session, () => ExperimentPanel.diagnostics.refresh());
    this.selection = new EditorSelection(
      view,
      (inTestFile) => (inTestFile ? this.testFile.uri : this.file),
      (message) => this.send(message),
    );
    this.wholeWindow = new WholeWindow(view, (message) => this.send(message));
    showPage(view, extensionUri);

    const owned = vscode.Disposable.from(
      webview.onDidReceiveMessage((message: PanelMessage) => this.receive(message).catch(showFailure)),
      session.onDidCheck(() => void this.sendSource()),
      onDidMoveFiles(({ files }) => this.followTestFile(files)),
      vscode.window.tabGroups.onDidChangeTabs(({ changed, closed }) => {
        if ([...changed, ...closed].some((tab) => sameUri(this.file, fileOfTab(tab)))) void this.sendSource();
      }),
      this.testFile,
      this.selection,
      this.wholeWindow,
      this.followEncoding(),
      this.placed,
      session,
    );
    ExperimentPanel.open.add(this);
    view.onDidDispose(() => {
      ExperimentPanel.open.delete(this);
      owned.dispose();
      ExperimentPanel.diagnostics.refresh();
    });
  }

  get file(): vscode.Uri {
    return this.session.file;
  }

  get name(): string {
    return this.experiment ? `${this.experiment.model} for ${quoted(this.experiment.target)}` : '';
  }

  get notices(): readonly PlacedNotice[] {
    return this.placed.current;
  }

  change(patch: Partial<Experiment>): void {
    if (!this.experiment || !ExperimentPanel.open.has(this)) return;
    this.remember({ ...this.experiment, ...patch });
    void this.sendDocument();
  }

  setExperiment(asked: AskedExperiment): void {
    this.findsBest = asked.model === 'best';
    this.remember(firstTried(asked));
    void this.sendDocument();
  }

  private async act(action: PanelAction) {
    if (this.experiment) await panelActions[action](this.session, this.experiment);
  }

  private remember(experiment: Experiment) {
    this.experiment = experiment;
    this.placed.follow(experiment, this.testFile.changes);
    reachMilestonesOf(experiment);
    this.testFile.follow(this.file, experiment.testFile);
    this.showTitle();
  }

  /** A binary file is not open beside its panel, so the title names it. */
  private showTitle() {
    if (!this.experiment || !ExperimentPanel.open.has(this)) return;
    const { target, sheet } = this.experiment;
    this.view.title = plainText(`Coppice: ${target}${isText(this.file) ? '' : ` in ${tableName(this.file, sheet)}`}`);
  }

  private async receive(message: PanelMessage) {
    this.relay.receive(message);
    switch (message.type) {
      case 'ready':
        this.pageIsReady = true;
        this.selection.restart();
        return this.sendDocument();
      case 'reveal':
        return this.reveal(message.column, message.line);
      case 'markRows':
        return this.selection.mark(message.marks);
      case 'goToRow':
        return this.selection.goTo(message.place, message.open, this.wholeWindow.isFilled);
      case 'toggleWindow':
        return this.wholeWindow.toggle();
      case 'retrain':
        return this.session.reload();
      case 'action':
        return this.act(message.action);
      case 'save':
        return saveBeside(this.file, message.file);
      case 'failure':
        throw new InputError(message.message);
      case 'pickTestFile':
        return this.chooseTestFile();
      case 'mendEncoding':
        return this.mendEncoding(message.pick);
      case 'experiment':
        this.findsBest = false;
        return this.remember(message.experiment);
    }
  }

  private async explain(error: unknown): Promise<string> {
    const inTestFile = error instanceof WrongEncoding && error.inTestFile;
    const mend = await EncodingMend.of(error, inTestFile ? this.testFile.uri : this.file);
    if (!mend) return explainFailure(error);
    this.mend = mend;
    this.send({ type: 'encodingOffer', offer: mend.offer });
    return mend.offer.message;
  }

  private async mendEncoding(pick: boolean) {
    const { mend } = this;
    if (!mend) return;
    const encoding = await mend.choose(pick);
    this.change(mend.error.inTestFile ? { testEncoding: encoding ?? 'utf-8' } : { encoding });
  }

  private async chooseTestFile() {
    const testFile = await pickTestFile(this.file);
    if (!testFile) return;
    this.change({
      testFile,
      testEncoding: undefined,
      testSheet: undefined,
      splitBy: 'auto',
      splitColumn: undefined,
      testValue: undefined,
    });
    const { experiment } = this;
    if (!experiment || formatOf(testFile) !== 'workbook') return;
    // Errors are ignored because the panel reports them. It also offers the sheets if this picker is dismissed.
    const sheets = sheetsOffered(await this.session.run('notices', { experiment }).catch(() => []), 'testSheet');
    if (sheets.length === 0) return;
    this.change({ testSheet: await pickSheet(`Test on ${testFile}`, 'Which sheet holds the test rows?', sheets) });
  }

  /** The test file's path is relative to the data file, whose own rename the session has already followed. */
  private followTestFile(renames: readonly Rename[]) {
    const { experiment, testFile } = this;
    if (!experiment || !testFile.uri) return;
    const moved = withTestFile(experiment, this.file, placeAfter(testFile.uri, renames));
    if (moved === experiment) testFile.follow(this.file, experiment.testFile);
    else this.change(moved);
  }

  private async reveal(column: string | null, line: number) {
    const { viewColumn } = this.view;
    await revealRange(this.file, toRange(await this.placed.rangeOf(column, line)), viewColumn);
  }

  private async describe(): Promise<Omit<PanelDocument, 'experiment'>> {
    const isLarge = await isLargeFile(this.file);
    const source = await this.session.describe();
    const { changes, isEdited } = this.testFile;
    const ownStaleness = hasUnreadableEdits(this.file) ? 'editedUnseen' : source.staleness;
    const staleness = ownStaleness ?? (isEdited ? 'testFileEdited' : null);
    return { ...source, version: `${source.version} ${changes}`, staleness, isLarge };
  }

  private async sendSource() {
    this.showTitle();
    this.send({ type: 'source', source: await this.describe() });
  }

  private async sendDocument() {
    const source = await this.describe();
    const { experiment, findsBest } = this;
    if (experiment && this.pageIsReady) this.send({ type: 'document', document: { ...source, experiment, findsBest } });
  }

  private send(message: HostMessage) {
    if (ExperimentPanel.open.has(this)) void this.view.webview.postMessage(message);
  }

  /** "Reopen with Encoding", "Save with Encoding" and the files.encoding setting apply to the experiment too. */
  private followEncoding(): vscode.Disposable {
    let known = editorEncoding(this.session.file);
    const follow = () => {
      if (!this.experiment) return;
      const encoding = editorEncoding(this.file);
      if (encoding !== known) this.change({ encoding });
      known = encoding;
    };
    return vscode.Disposable.from(
      vscode.workspace.onDidChangeTextDocument(({ document }) => sameUri(document.uri, this.file) && follow()),
      vscode.workspace.onDidChangeConfiguration((event) => event.affectsConfiguration('files.encoding') && follow()),
    );
  }
}
