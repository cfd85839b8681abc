import { posix } from 'node:path';
import * as vscode from 'vscode';
import { fileName, onDisk, sameUri } from './editor-source';

let storage: vscode.Uri | undefined;

/** Samples stay in the extension's hidden storage until the user saves something from them. */
export const keepSamplesIn = (folder: vscode.Uri): void => void (storage = folder);

export const isSample = (uri: vscode.Uri): boolean =>
  storage !== undefined &&
  posix.extname(uri.path) === '.csv' &&
  sameUri(onDisk(uri), onDisk(vscode.Uri.joinPath(storage, fileName(uri))));
