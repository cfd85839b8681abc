import * as vscode from 'vscode';
import { WrongEncoding } from '../../core/errors';
import { type AskedExperiment, askedSchema, tableSchema } from '../../core/experiment';
import { parseSettings } from '../../core/parse-settings';
import { showFailure } from '../failures';
import { editorEncoding, tableName } from '../files/editor-source';
import { fileOfTab, hasUnreadableEdits, revealFile } from '../files/file-tabs';
import { askForEncoding } from '../files/mend-encoding';
import { pickSheet, sheetsToChoose } from '../files/pick-sheet';
import { mayBeTable, TABLE_FILTER } from '../files/table-files';
import { FileSession } from '../session/file-session';
import { ExperimentPanel } from '../panel/panel';
import { rehearse } from './rehearsal';
import { offerSampleAfter, offerSampleIfLarge } from '../files/sample-offer';
import { TargetPicker } from './target-picker';

const TITLES = {
  tree: 'Train Decision Tree',
  forest: 'Train Random Forest',
  boosted: 'Train Boosted Trees',
  best: 'Find the Best Model',
};

/** The command palette passes no file, so this takes the active file if it may be a table, or else asks for one. */
export async function chooseFile(title: string): Promise<vscode.Uri | undefined> {
  const active = fileOfTab(vscode.window.tabGroups.activeTabGroup.activeTab) ?? ExperimentPanel.activeFile;
  if (active && (mayBeTable(active.path) || active.scheme === 'untitled')) return active;
  return (await vscode.window.showOpenDialog({ title, filters: TABLE_FILTER }))?.[0];
}

/** The `coppice.defaults.*` settings, in which null stands for automatic. */
function configuredDefaults(uri: vscode.Uri): Record<string, unknown> {
  const defaults = vscode.workspace.getConfiguration('coppice', uri).get<Record<string, unknown>>('defaults', {});
  return Object.fromEntries(Object.entries(defaults).filter(([, value]) => value !== null));
}

/** The panel opens beside the file, unless it is given a `column`. */
export async function train(
  extensionUri: vscode.Uri,
  model: AskedExperiment['model'],
  given?: vscode.Uri,
  column?: vscode.ViewColumn,
): Promise<void> {
  const uri = given ?? (await chooseFile(TITLES[model]));
  if (!uri) return;
  if (hasUnreadableEdits(uri)) {
    void vscode.window.showWarningMessage("Coppice cannot see this file's unsaved edits; save it to train on them.");
  }
  await trainOn(extensionUri, model, uri, column, await offerSampleIfLarge(uri, TITLES[model]));
}

async function trainOn(
  extensionUri: vscode.Uri,
  model: AskedExperiment['model'],
  uri: vscode.Uri,
  column?: vscode.ViewColumn,
  chosen?: { sample?: number; encoding?: string; sheet?: string },
): Promise<void> {
  const title = `${TITLES[model]}: ${tableName(uri, chosen?.sheet)}`;
  const picker = new TargetPicker(title);
  const session = new FileSession(extensionUri, uri);
  let panel: ExperimentPanel | undefined;
  try {
    // Opening the file comes first, since that is when the editor settles on its encoding.
    const viewColumn = column ?? (await revealFile(uri));
    const reading = { encoding: editorEncoding(uri), ...chosen };
    const settings = { ...configuredDefaults(uri), ...reading };
    const inspection = await session.run(
      'inspect',
      { reading: parseSettings(tableSchema.strip(), settings) },
      { signal: picker.dismissed, onProgress: (progress) => picker.showProgress(progress) },
    );
    panel = ExperimentPanel.create(extensionUri, session, viewColumn);
    panel.view.onDidDispose(() => picker.dispose());
    void rehearse(session, inspection, settings, picker.dismissed);
    const choice = await picker.choose(inspection);
    panel.setExperiment(parseSettings(askedSchema, { ...settings, model, ...choice }));
    panel.view.reveal();
  } catch (error) {
    (panel?.view ?? session).dispose();
    const sheets = sheetsToChoose(error);
    if (sheets.length > 0) {
      const sheet = await pickSheet(title, 'Which sheet holds the data?', sheets);
      return await trainOn(extensionUri, model, uri, column, { sheet });
    }
    const sample = await offerSampleAfter(error, uri, TITLES[model]);
    if (sample) return await trainOn(extensionUri, model, uri, column, { ...chosen, ...sample });
    if (!(error instanceof WrongEncoding)) throw error;
    // Not awaited, so that the command ends even if the notification is never answered.
    askForEncoding(error, uri)
      .then((encoding) => trainOn(extensionUri, model, uri, column, { ...chosen, encoding }))
      .catch(showFailure);
  } finally {
    picker.dispose();
  }
}
