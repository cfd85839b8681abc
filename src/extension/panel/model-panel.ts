import * as vscode from 'vscode';
import { InputError } from '../../core/errors';
import { showFailure } from '../failures';
import { FileSession } from '../session/file-session';
import { JobRelay } from './job-relay';
import { showPage } from './page';
import { modelActions } from './panel-actions';
import type { HostMessage, PanelAction, PanelMessage } from '../protocol';
import { saveBeside } from '../files/save-file';
import { WholeWindow } from './whole-window';

const MODEL_EDITOR = 'coppice.model';

const isModelAction = (action: PanelAction): action is keyof typeof modelActions => action in modelActions;

/** A .coppice file, shown without its data. The session's worker decodes it, and follows it as it would a CSV. */
export class ModelPanel {
  private static readonly open = new Set<ModelPanel>();
  private readonly relay: JobRelay;
  private readonly wholeWindow: WholeWindow;

  static register(extensionUri: vscode.Uri): vscode.Disposable {
    const provider: vscode.CustomReadonlyEditorProvider = {
      openCustomDocument: (uri) => ({ uri, dispose: () => {} }),
      resolveCustomEditor: ({ uri }, view) =>
        void new ModelPanel(extensionUri, new FileSession(extensionUri, uri), view),
    };
    return vscode.window.registerCustomEditorProvider(MODEL_EDITOR, provider, {
      webviewOptions: { retainContextWhenHidden: true },
    });
  }

  /** The saved model that has the focus or, with `orInView`, the only visible one. */
  static meant(orInView: boolean): ModelPanel | undefined {
    const inView = [...this.open].filter(({ view }) => view.visible);
    return inView.find(({ view }) => view.active || (orInView && inView.length === 1));
  }

  private constructor(
    extensionUri: vscode.Uri,
    private readonly session: FileSession,
    private readonly view: vscode.WebviewPanel,
  ) {
    this.relay = new JobRelay(session, (reply) => this.send(reply));
    this.wholeWindow = new WholeWindow(view, (message) => this.send(message));
    showPage(view, extensionUri);
    const owned = vscode.Disposable.from(
      view.webview.onDidReceiveMessage((message: PanelMessage) => this.receive(message).catch(showFailure)),
      // Nothing is trained here, so a change never waits for the user to confirm.
      session.onDidCheck(() => (session.staleness === 'changed' ? session.reload() : this.sendFile())),
      this.wholeWindow,
      session,
    );
    ModelPanel.open.add(this);
    view.onDidDispose(() => {
      ModelPanel.open.delete(this);
      owned.dispose();
    });
  }

  async act(action: PanelAction): Promise<void> {
    if (isModelAction(action)) return modelActions[action](this.session, null);
    throw new InputError('This is a saved model, without its data; click the panel of a trained one, then try again.');
  }

  private async receive(message: PanelMessage) {
    this.relay.receive(message);
    switch (message.type) {
      case 'ready':
        return this.sendFile();
      case 'toggleWindow':
        return this.wholeWindow.toggle();
      case 'action':
        return this.act(message.action);
      case 'save':
        return saveBeside(this.session.file, message.file);
      case 'failure':
        throw new InputError(message.message);
    }
  }

  private async sendFile() {
    const { version } = await this.session.describe();
    this.send({ type: 'modelFile', file: { version } });
  }

  private send(message: HostMessage) {
    if (ModelPanel.open.has(this)) void this.view.webview.postMessage(message);
  }
}
