import * as vscode from 'vscode';
import type { Experiment } from '../core/experiment';
import { editorEncoding, sameUri } from './editor-source';
import { FileSession } from './file-session';
import { JobRelay } from './job-relay';
import page from './page.html';
import { plainText } from './plain-text';
import type { HostMessage, PanelDocument, PanelMessage } from './protocol';

export const PANEL_TYPE = 'coppice.panel';

/** One experiment on one file, shown in a webview. Closing it ends the session. */
export class ExperimentPanel {
  private static readonly open = new Set<ExperimentPanel>();
  private readonly relay: JobRelay;
  private experiment?: Experiment;
  private pageIsReady = false;

  /** The file of the panel that has the focus. */
  static get activeFile(): vscode.Uri | undefined {
    return [...this.open].find((panel) => panel.view.active)?.session.file;
  }

  /** Opens empty and without the focus, so that the page can load while the user is still choosing the target. */
  static create(extensionUri: vscode.Uri, session: FileSession, viewColumn: vscode.ViewColumn): ExperimentPanel {
    const view = vscode.window.createWebviewPanel(
      PANEL_TYPE,
      'Coppice',
      { viewColumn, preserveFocus: true },
      // Training goes on, and the diagram keeps its place, behind another tab.
      { retainContextWhenHidden: true },
    );
    return new ExperimentPanel(extensionUri, session, view);
  }

  static restore(extensionUri: vscode.Uri, view: vscode.WebviewPanel, saved: PanelDocument | undefined): void {
    if (!saved) return void view.dispose();
    const session = new FileSession(extensionUri, vscode.Uri.parse(saved.uri));
    new ExperimentPanel(extensionUri, session, view).setExperiment(saved.experiment);
  }

  private constructor(
    extensionUri: vscode.Uri,
    private readonly session: FileSession,
    readonly view: vscode.WebviewPanel,
  ) {
    const { webview } = view;
    const assets = vscode.Uri.joinPath(extensionUri, 'dist/webview');
    this.relay = new JobRelay(session, (reply) => this.send(reply));
    view.iconPath = vscode.Uri.joinPath(extensionUri, 'media/icon.svg');
    webview.options = { enableScripts: true, localResourceRoots: [assets] };
    webview.html = page
      .replaceAll('{{origin}}', webview.cspSource)
      .replaceAll('{{assets}}', webview.asWebviewUri(assets).toString());

    const owned = vscode.Disposable.from(
      webview.onDidReceiveMessage((message: PanelMessage) => this.receive(message)),
      session.onDidChange(async () => this.send({ type: 'source', source: await session.describe() })),
      this.followEncoding(),
      session,
    );
    ExperimentPanel.open.add(this);
    view.onDidDispose(() => {
      ExperimentPanel.open.delete(this);
      owned.dispose();
    });
  }

  setExperiment(experiment: Experiment): void {
    this.remember(experiment);
    void this.sendDocument();
  }

  private remember(experiment: Experiment) {
    this.experiment = experiment;
    this.view.title = plainText(`Coppice: ${experiment.target}`);
  }

  private async receive(message: PanelMessage) {
    switch (message.type) {
      case 'ready':
        this.relay.dropAll();
        this.pageIsReady = true;
        return this.sendDocument();
      case 'run':
        return this.relay.run(message);
      case 'cancel':
        return this.relay.cancel(message.id);
      case 'experiment':
        return this.remember(message.experiment);
    }
  }

  private async sendDocument() {
    const source = await this.session.describe();
    const { experiment } = this;
    if (experiment && this.pageIsReady) this.send({ type: 'document', document: { ...source, experiment } });
  }

  private send(message: HostMessage) {
    if (ExperimentPanel.open.has(this)) void this.view.webview.postMessage(message);
  }

  /** "Reopen with Encoding" and "Save with Encoding" apply to the experiment too. */
  private followEncoding(): vscode.Disposable {
    let known = editorEncoding(this.session.file);
    return vscode.workspace.onDidChangeTextDocument(({ document }) => {
      if (!this.experiment || !sameUri(document.uri, this.session.file)) return;
      const encoding = editorEncoding(document.uri);
      if (encoding !== known) this.setExperiment({ ...this.experiment, encoding });
      known = encoding;
    });
  }
}
