import * as vscode from 'vscode';
import { Cancelled, InputError } from '../../core/errors';
import type { AskedExperiment, Experiment } from '../../core/experiment';
import {
  EXPERIMENT_SUFFIX,
  experimentFileText,
  isExperimentFile,
  missingData,
  parseExperimentFile,
} from '../../core/experiment-file';
import { quoted } from '../../core/words';
import { adoptSample } from '../files/adopt-sample';
import { offerToOpen } from '../files/announce-saved';
import { exists, fileName, openDocument, readBytes } from '../files/editor-source';
import { followPath, pathFrom } from '../files/file-paths';
import type { FileSession } from '../session/file-session';
import { folderFor } from '../files/save-file';
import { writeFile } from '../files/write-file';
import { savedName, suggestedName } from '../files/suggested-name';
import { runHistory } from './run-history';

/** Reads the experiment, including unsaved edits. Throws if its data file is missing. */
export async function readExperiment(uri: vscode.Uri): Promise<{ data: vscode.Uri; experiment: AskedExperiment }> {
  const document = openDocument(uri);
  const text = document?.isDirty ? document.getText() : new TextDecoder().decode(await readBytes(uri));
  const { data: path, experiment } = parseExperimentFile(text, fileName(uri));
  const data = followPath(uri, path);
  if (!(await exists(data))) throw missingData(fileName(uri), path);
  return { data, experiment };
}

async function choosePlace(data: vscode.Uri, experiment: Experiment): Promise<vscode.Uri> {
  const name = suggestedName(fileName(data), savedName(experiment), EXPERIMENT_SUFFIX.slice(1));
  const chosen = await vscode.window.showSaveDialog({
    title: 'Save Experiment',
    defaultUri: vscode.Uri.joinPath(folderFor(data), name),
    filters: { Experiment: ['json'] },
  });
  if (!chosen) throw new Cancelled();
  if (isExperimentFile(chosen.path)) return chosen;
  const uri = chosen.with({ path: chosen.path.replace(/(\.coppice|\.json)?$/i, EXPERIMENT_SUFFIX) });
  // The dialog's overwrite check did not cover this changed name.
  if (await exists(uri)) {
    throw new InputError(`${quoted(fileName(uri))} exists already; choose another name, or that one to replace it.`);
  }
  return uri;
}

export async function saveExperiment(session: FileSession, experiment: Experiment): Promise<void> {
  if (!(await exists(session.file))) {
    throw new InputError('An experiment refers to its data file, and this data has none; save the data first.');
  }
  const uri = await choosePlace(session.file, experiment);
  await adoptSample(session.file, uri);
  const { file } = session;
  const data = pathFrom(uri, file);
  if (data === undefined) {
    throw new InputError(
      `There is no relative path from there to ${quoted(fileName(file))}; save the experiment beside it.`,
    );
  }
  await writeFile(uri, experimentFileText({ data, experiment }));
  runHistory.holdScores(file, experiment);
  const edits = openDocument(file)?.isDirty ? ' Save the data too, or it will run without your edits.' : '';
  void offerToOpen('experiment', uri, edits);
}
