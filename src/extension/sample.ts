import * as vscode from 'vscode';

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

/** Opens a copy that the user may edit; the copy, edits included, is kept between runs. */
export async function openSample({ extensionUri, globalStorageUri }: vscode.ExtensionContext): Promise<void> {
  const sample = await vscode.window.showQuickPick(SAMPLES, { placeHolder: 'Which sample do you want to open?' });
  if (!sample) return;
  const { fs } = vscode.workspace;
  const copy = vscode.Uri.joinPath(globalStorageUri, sample.description);
  // Written rather than copied, which would carry over the permissions of a read-only installation.
  const write = async () =>
    fs.writeFile(copy, await fs.readFile(vscode.Uri.joinPath(extensionUri, 'media/sample', sample.description)));
  await fs.stat(copy).then(undefined, write);
  await vscode.window.showTextDocument(copy, { preview: false });
}
