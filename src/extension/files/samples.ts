import { posix } from 'node:path';
import * as vscode from 'vscode';
import { fileName, onDisk, sameUri } from './editor-source';

let storage: vscode.Uri | undefined;

/** Samples lie in the extension's hidden storage until something is saved from them. */
export const keepSamplesIn = (folder: vscode.Uri): void => void (storage = folder);

export const isSample = (uri: vscode.Uri): boolean =>
  storage !== undefined &&
  posix.extname(uri.path) === '.csv' &&
  sameUri(onDisk(uri), onDisk(vscode.Uri.joinPath(storage, fileName(uri))));
