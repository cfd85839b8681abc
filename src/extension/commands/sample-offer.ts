import * as vscode from 'vscode';
import { Cancelled } from '../../core/errors';
import type { Experiment } from '../../core/experiment';
import { formatOf } from '../../core/read/file-format';
import { MOST_BYTES, OFFERED_SAMPLE, sampleFix } from '../../core/read/limits';
import { fileName } from '../files/editor-source';
import { plainText } from '../plain-text';

/** From these sizes on, reading every row and training on them takes minutes. A workbook is read whole in any case. */
const LARGE_BYTES = { text: 250 * 2 ** 20, gzip: 60 * 2 ** 20, parquet: 60 * 2 ** 20, workbook: Infinity };

const sizeInWords = (bytes: number) =>
  bytes < 2 ** 30 ? `${Math.round(bytes / 2 ** 20)} MB` : `${(bytes / 2 ** 30).toFixed(1)} GB`;

/** Asks whether to draw a sample of a large file, before any of it is read. Rejects with Cancelled. */
export async function offerSampleIfLarge(uri: vscode.Uri, title: string): Promise<Pick<Experiment, 'sample'>> {
  const name = fileName(uri);
  // Reading will explain a file that is not there.
  const { size } = await vscode.workspace.fs.stat(uri).then(undefined, () => ({ size: 0 }));
  if (size < LARGE_BYTES[formatOf(name)]) return {};
  const { label, patch } = sampleFix(OFFERED_SAMPLE);
  const fits = size < MOST_BYTES;
  const items = [
    { label, detail: 'Quick. You can change the number later, in the settings.', patch },
    ...(fits ? [{ label: 'Use every row', detail: 'This may take minutes and much memory.', patch: {} }] : []),
  ];
  const picked = await vscode.window.showQuickPick(items, {
    title: plainText(`${title}: ${name}`),
    placeHolder: `The file is ${sizeInWords(size)}${fits ? '. Which rows should be used?' : ', too large to read whole.'}`,
    ignoreFocusOut: true,
  });
  if (!picked) throw new Cancelled();
  return picked.patch;
}
