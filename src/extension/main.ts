import * as vscode from 'vscode';
import { log, showFailure } from './failures';
import { PANEL_TYPE } from './files/file-tabs';
import { keepSamplesIn } from './files/samples';
import { ModelPanel } from './panel/model-panel';
import { registerModels } from './models/register';
import { ExperimentPanel } from './panel/panel';
import { panelActions } from './panel/panel-actions';
import { openManual } from './commands/manual';
import { predict } from './commands/predict-command';
import type { PanelAction, RowCommand, SavedState } from './protocol';
import { openPenguins, openSample } from './commands/sample';
import { train } from './commands/train-command';

const ROW_COMMANDS: RowCommand[] = ['nextRow', 'previousRow', 'clearRows'];

export function activate(context: vscode.ExtensionContext): void {
  keepSamplesIn(context.globalStorageUri);
  const commands: Record<string, (uri?: vscode.Uri) => Promise<void>> = {
    'coppice.trainTree': (uri) => train(context.extensionUri, 'tree', uri),
    'coppice.trainForest': (uri) => train(context.extensionUri, 'forest', uri),
    'coppice.trainBoosted': (uri) => train(context.extensionUri, 'boosted', uri),
    'coppice.findBest': (uri) => train(context.extensionUri, 'best', uri),
    'coppice.predict': (uri) => predict(context.extensionUri, uri),
    'coppice.openSample': () => openSample(context),
    'coppice.openManual': () => openManual(context.extensionUri),
    // The walkthrough's buttons use these, since no file has the focus there.
    'coppice.sample.open': () => openPenguins(context),
    'coppice.sample.trainTree': () => openPenguins(context, 'tree'),
    'coppice.sample.trainForest': () => openPenguins(context, 'forest'),
  };
  for (const action of Object.keys(panelActions) as PanelAction[]) {
    commands[`coppice.${action}`] = () =>
      (ModelPanel.meant(!ExperimentPanel.isAnyInView) ?? ExperimentPanel).act(action);
  }
  for (const command of ROW_COMMANDS) commands[`coppice.${command}`] = async () => ExperimentPanel.commandRows(command);

  context.subscriptions.push(
    log,
    ExperimentPanel.diagnostics,
    registerModels(context),
    ModelPanel.register(context.extensionUri),
    ...Object.entries(commands).map(([id, run]) =>
      vscode.commands.registerCommand(id, (uri) => run(uri instanceof vscode.Uri ? uri : undefined).catch(showFailure)),
    ),
    vscode.window.registerWebviewPanelSerializer(PANEL_TYPE, {
      deserializeWebviewPanel: async (view, state: SavedState | undefined) =>
        ExperimentPanel.restore(context.extensionUri, view, state?.document),
    }),
  );
}
