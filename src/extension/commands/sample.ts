import * as vscode from 'vscode';
import type { Experiment } from '../../core/experiment';
import { exists, onDisk } from '../files/editor-source';
import { writeFile } from '../files/write-file';
import { reach } from '../walkthrough';
import { train } from './train-command';

const SAMPLES = [
  {
    label: 'Penguins',
    description: 'penguins.csv',
    detail: 'Measurements of 344 real birds. Predict the species.',
  },
  {
    label: 'Generated classes',
    description: 'moons.csv',
    detail: 'Two interlocking arcs, and two columns of noise. Predict the moon, and watch a deep tree overfit.',
  },
  {
    label: 'Generated regression',
    description: 'waves.csv',
    detail: 'A wave, a slope, and a column of noise. Predict the height, and compare a tree with a forest.',
  },
];

/** A copy that the user may edit; the copy, edits included, is kept between runs. */
async function copyOf({ extensionUri, globalStorageUri }: vscode.ExtensionContext, name: string): Promise<vscode.Uri> {
  const { fs } = vscode.workspace;
  const copy = vscode.Uri.joinPath(onDisk(globalStorageUri), name);
  const original = vscode.Uri.joinPath(extensionUri, 'media/sample', name);
  await fs.createDirectory(globalStorageUri);
  // Written rather than copied, which would carry over the permissions of a read-only installation.
  if (!(await exists(copy))) await writeFile(copy, await fs.readFile(original));
  reach('sample');
  return copy;
}

export async function openSample(context: vscode.ExtensionContext): Promise<void> {
  const sample = await vscode.window.showQuickPick(SAMPLES, { placeHolder: 'Which sample do you want to open?' });
  if (sample) await vscode.window.showTextDocument(await copyOf(context, sample.description), { preview: false });
}

/**
 * Serves the walkthrough's buttons. The sample and its panels open in the walkthrough's own editor column, because VS
 * Code hides a walkthrough's pages at 950 pixels or less, which is what splitting a laptop's window leaves.
 */
export async function openPenguins(context: vscode.ExtensionContext, model?: Experiment['model']): Promise<void> {
  const copy = await copyOf(context, 'penguins.csv');
  await vscode.window.showTextDocument(copy, { preview: false });
  if (model) await train(context.extensionUri, model, copy, vscode.ViewColumn.Active);
}
