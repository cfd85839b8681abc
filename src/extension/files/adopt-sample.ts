import * as vscode from 'vscode';
import { quoted } from '../../core/words';
import { plainText } from '../plain-text';
import { exists, fileName, onDisk, openDocument, readBytes, sameUri } from './editor-source';
import { fileOfTab } from './file-tabs';
import { sampleMoves } from './renames';
import { isSample } from './samples';
import { numberedName } from './suggested-name';
import { writeFile } from './write-file';

const holds = (uri: vscode.Uri, bytes: Uint8Array) =>
  !openDocument(uri)?.isDirty &&
  readBytes(uri).then(
    (found) => Buffer.compare(found, bytes) === 0,
    () => false,
  );

/** An earlier copy is used again. A different file keeps its name and its content. */
async function copyBeside(saved: vscode.Uri, sample: vscode.Uri): Promise<vscode.Uri> {
  const bytes = await readBytes(onDisk(sample));
  for (let number = 1; ; number++) {
    const copy = vscode.Uri.joinPath(saved, '..', numberedName(fileName(sample), number));
    if (fileName(copy).toLowerCase() === fileName(saved).toLowerCase()) continue;
    if (!(await exists(copy))) {
      await writeFile(copy, bytes);
      const news = `The sample is now your file ${quoted(fileName(copy))}.`;
      void vscode.window.showInformationMessage(plainText(news));
      return copy;
    }
    if (await holds(copy, bytes)) return copy;
  }
}

/** Otherwise the user would go on editing a file that no panel follows. */
async function replaceTabs(sample: vscode.Uri, copy: vscode.Uri) {
  const { tabGroups } = vscode.window;
  const sampleTabs = () => tabGroups.all.flatMap(({ tabs }) => tabs).filter((tab) => sameUri(sample, fileOfTab(tab)));
  for (const { group } of sampleTabs().filter(({ isActive }) => isActive)) {
    await vscode.window.showTextDocument(copy, { viewColumn: group.viewColumn, preview: false, preserveFocus: true });
  }
  await tabGroups.close(sampleTabs(), true);
}

/** Makes a sample a file of the user's, beside what is being saved from it. Its panels and runs follow it there. */
export async function adoptSample(data: vscode.Uri, saved: vscode.Uri): Promise<void> {
  if (!isSample(data)) return;
  const document = openDocument(data);
  if (document?.isDirty) await document.save();
  const copy = await copyBeside(saved, data);
  if (sameUri(copy, data)) return;
  sampleMoves.fire({ files: [{ oldUri: data, newUri: copy }] });
  await replaceTabs(data, copy);
}
