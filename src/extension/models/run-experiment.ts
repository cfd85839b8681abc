import * as vscode from 'vscode';
import type { AskedExperiment } from '../../core/experiment';
import { isExperimentFile } from '../../core/experiment-file';
import { FileSession } from '../session/file-session';
import { fileOfTab, revealFile } from '../files/file-tabs';
import { ExperimentPanel } from '../panel/panel';
import { readExperiment } from '../runs/experiment-files';
import { runHistory } from '../runs/run-history';

/** Brings forward the panel that shows the experiment, or opens one. The user's default settings play no part. */
export async function showExperiment(
  extensionUri: vscode.Uri,
  data: vscode.Uri,
  experiment: AskedExperiment,
  preserveFocus: boolean,
) {
  const open = ExperimentPanel.showing(data, experiment);
  if (open) return open.view.reveal(undefined, preserveFocus);
  const viewColumn = await revealFile(data);
  const panel = ExperimentPanel.create(extensionUri, new FileSession(extensionUri, data), viewColumn);
  panel.setExperiment(experiment);
  panel.view.reveal(undefined, preserveFocus);
}

async function chooseExperiment(): Promise<vscode.Uri | undefined> {
  const active = fileOfTab(vscode.window.tabGroups.activeTabGroup.activeTab);
  if (active && isExperimentFile(active.path)) return active;
  return (await vscode.window.showOpenDialog({ title: 'Run Experiment', filters: { Experiments: ['json'] } }))?.[0];
}

export async function runExperiment(
  extensionUri: vscode.Uri,
  given?: vscode.Uri,
  preserveFocus = false,
): Promise<void> {
  const uri = given ?? (await chooseExperiment());
  if (!uri) return;
  const { data, experiment } = await readExperiment(uri);
  runHistory.holdScores(data, experiment);
  await showExperiment(extensionUri, data, experiment, preserveFocus);
}
