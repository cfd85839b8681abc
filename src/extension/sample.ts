import * as vscode from 'vscode';

const SAMPLE = 'penguins.csv';

/** Opens a copy that the user may edit; the copy, edits included, is kept between runs. */
export async function openSample({ extensionUri, globalStorageUri }: vscode.ExtensionContext): Promise<void> {
  const { fs } = vscode.workspace;
  const copy = vscode.Uri.joinPath(globalStorageUri, SAMPLE);
  // Written rather than copied, which would carry over the permissions of a read-only installation.
  const write = async () =>
    fs.writeFile(copy, await fs.readFile(vscode.Uri.joinPath(extensionUri, 'media/sample', SAMPLE)));
  await fs.stat(copy).then(undefined, write);
  await vscode.window.showTextDocument(copy, { preview: false });
}
