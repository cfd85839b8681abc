import * as vscode from 'vscode';
import { Cancelled } from '../../core/errors';
import type { Experiment } from '../../core/experiment';
import type { Fix } from '../../core/notice';
import { formatOf } from '../../core/read/file-format';
import { MOST_BYTES, tooLargeNotice } from '../../core/read/limits';
import { sampleFix } from '../../core/read/sample-fix';
import { plainText } from '../plain-text';
import { fileName } from './editor-source';

type Rows = Pick<Experiment, 'sample'>;

/** From these sizes on, reading every row and training on them takes minutes. A workbook is read whole in any case. */
const LARGE_BYTES = { text: 250 * 2 ** 20, gzip: 60 * 2 ** 20, parquet: 60 * 2 ** 20, workbook: Infinity };

/** 0 for a missing file. The error is reported when the file is read. */
const sizeOf = (uri: vscode.Uri) =>
  vscode.workspace.fs.stat(uri).then(
    ({ size }) => size,
    () => 0,
  );

export const isLargeFile = async (uri: vscode.Uri): Promise<boolean> =>
  (await sizeOf(uri)) >= LARGE_BYTES[formatOf(fileName(uri))];

async function pickRows(uri: vscode.Uri, title: string, { label, patch }: Fix, isRefused: boolean): Promise<Rows> {
  const size = await sizeOf(uri);
  const inWords = size < 2 ** 30 ? `${Math.round(size / 2 ** 20)} MB` : `${(size / 2 ** 30).toFixed(1)} GB`;
  const fits = !isRefused && size < MOST_BYTES;
  const items = [
    { label, detail: 'You can change the number later, in the settings.', patch },
    ...(fits ? [{ label: 'Use every row', detail: 'This may take minutes and much memory.', patch: {} }] : []),
  ];
  const picked = await vscode.window.showQuickPick(items, {
    title: plainText(`${title}: ${fileName(uri)}`),
    placeHolder: fits
      ? `The file is ${inWords}. Which rows should be used?`
      : `The file (${inWords}) is too large to read whole.`,
    ignoreFocusOut: true,
  });
  if (!picked) throw new Cancelled();
  return picked.patch;
}

/** Asks whether to draw a sample of a large file, before any of it is read. Rejects with Cancelled. */
export const offerSampleIfLarge = async (uri: vscode.Uri, title: string): Promise<Rows> =>
  (await isLargeFile(uri)) ? pickRows(uri, title, sampleFix(), false) : {};

/** Offers a sample after reading has found the file too large. Undefined after any other error. */
export async function offerSampleAfter(error: unknown, uri: vscode.Uri, title: string): Promise<Rows | undefined> {
  const fix = tooLargeNotice(error)?.fixes?.[0];
  return fix && pickRows(uri, title, fix, true);
}
