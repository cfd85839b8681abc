import * as vscode from 'vscode';
import { showFailure } from '../failures';
import type { HostMessage } from '../protocol';

const SIDE_BARS = [
  { close: 'closeSidebar', toggle: 'toggleSidebarVisibility' },
  { close: 'closeAuxiliaryBar', toggle: 'toggleAuxiliaryBar' },
];

const workbench = (action: string) => vscode.commands.executeCommand(`workbench.action.${action}`);
const editorSizes = async () => JSON.stringify(await vscode.commands.executeCommand('vscode.getEditorLayout'));
const hasOtherGroups = () => vscode.window.tabGroups.all.length > 1;

/** Gives a panel the whole window, until it is asked to give it back, is closed, or another editor takes the focus. */
export class WholeWindow implements vscode.Disposable {
  /** The side bars that were open before. Null while the panel has its usual place. */
  private closed: typeof SIDE_BARS | null = null;
  private steps = Promise.resolve();
  private readonly subscription: vscode.Disposable;

  constructor(
    private readonly view: vscode.WebviewPanel,
    private readonly send: (message: HostMessage) => void,
  ) {
    this.subscription = view.onDidChangeViewState(() => view.active || this.inTurn(() => this.restore()));
  }

  get isFilled(): boolean {
    return this.closed !== null;
  }

  toggle(): void {
    this.inTurn(() => (this.isFilled ? this.leave() : this.fill()));
  }

  dispose(): void {
    this.subscription.dispose();
    this.inTurn(() => this.restore());
  }

  /** A double click must not interleave two changes of layout. */
  private inTurn(step: () => Promise<void>) {
    this.steps = this.steps.then(step).catch(showFailure);
  }

  private async fill() {
    this.view.reveal();
    this.closed = [];
    // VS Code does not tell whether a side bar is open, but the editors grow when one closes.
    // A lone group has no size to compare, so then the main side bar is taken to have been open.
    for (const bar of SIDE_BARS) {
      const before = await editorSizes();
      await workbench(bar.close);
      const wasOpen = hasOtherGroups() ? (await editorSizes()) !== before : bar === SIDE_BARS[0];
      if (wasOpen) this.closed.push(bar);
    }
    await workbench('maximizeEditorHideSidebar');
    this.send({ type: 'fillsWindow', fills: true });
  }

  private async leave() {
    // Moving the focus ends a maximised group. Toggling would maximise one that the user has already restored.
    if (hasOtherGroups()) await workbench('focusNextGroup');
    await this.restore();
    this.view.reveal();
  }

  private async restore() {
    const { closed } = this;
    if (!closed) return;
    this.closed = null;
    // Closing before toggling ensures that the bar ends up open, even if the user has reopened it.
    for (const { close, toggle } of closed) for (const action of [close, toggle]) await workbench(action);
    this.send({ type: 'fillsWindow', fills: false });
  }
}
