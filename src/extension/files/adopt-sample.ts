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

/** Reuses an identical earlier copy, and never overwrites a different file. */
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

/** Swaps the sample's tabs for the copy's, or the user would go on editing a file that no panel follows. */
async function replaceTabs(sample: vscode.Uri, copy: vscode.Uri) {
  const { tabGroups } = vscode.window;
  const sampleTabs = () => tabGroups.all.flatMap(({ tabs }) => tabs).filter((tab) => sameUri(sample, fileOfTab(tab)));
  for (const { group } of sampleTabs().filter(({ isActive }) => isActive)) {
    await vscode.window.showTextDocument(copy, { viewColumn: group.viewColumn, preview: false, preserveFocus: true });
  }
  await tabGroups.close(sampleTabs(), true);
}

/** Copies a bundled sample next to the file being saved from it. The sample's panels and runs move to the copy. */
export async function adoptSample(data: vscode.Uri, saved: vscode.Uri): Promise<void> {
  if (!isSample(data)) return;
  const document = openDocument(data);
  if (document?.isDirty) await document.save();
  const copy = await copyBeside(saved, data);
  if (sameUri(copy, data)) return;
  sampleMoves.fire({ files: [{ oldUri: data, newUri: copy }] });
  await replaceTabs(data, copy);
}
