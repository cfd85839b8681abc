import { dirname, isAbsolute, posix, resolve } from 'node:path';
import * as vscode from 'vscode';
import { InputError } from '../../core/errors';
import { quoted } from '../../core/words';
import { fileName, onDisk, sameUri } from './editor-source';

/** A scheme has two letters or more, which tells it from a drive of Windows. `Uri.parse` throws at four slashes. */
const URI = /^[a-z][a-z\d+.-]+:\/(?!\/{3})/i;

/** The path from the folder of `place`, or undefined across file systems. Across drives of Windows it is absolute. */
export function pathFrom(place: vscode.Uri, file: vscode.Uri): string | undefined {
  if (onDisk(place).scheme !== onDisk(file).scheme || place.authority !== file.authority) return undefined;
  const [from, to] = [place, file].map(({ path }) => path.replace(/^\/[a-z]:/i, (drive) => drive.toLowerCase()));
  const isOtherDrive = /^\/[a-z]:/.test(to) && from.slice(0, 3) !== to.slice(0, 3);
  return isOtherDrive ? to.slice(1) : posix.relative(posix.dirname(from), to);
}

/** The reverse of `pathFrom`. On a disk, an absolute path may name another drive or a network share. */
export function followPath(place: vscode.Uri, written: string): vscode.Uri {
  const path = written.replaceAll('\\', '/');
  if (!/^([a-z]:)?\//i.test(path)) return vscode.Uri.joinPath(place, '..', path);
  return place.scheme === 'file' ? vscode.Uri.file(path) : place.with({ path: posix.join('/', path) });
}

/** How an experiment on `data` names its test file. */
export const testFileSetting = (data: vscode.Uri, file: vscode.Uri): string =>
  pathFrom(data, file) ?? (file.scheme === 'file' ? file.fsPath : file.toString());

/** A relative path starts beside the data, on its file system; an absolute one is on the disk; a URI is anywhere. */
export function testFileUri(data: vscode.Uri, setting: string): vscode.Uri {
  if (/^https?:/i.test(setting)) {
    throw new InputError(`Coppice downloads nothing; save ${quoted(setting)} as a file, and test on that.`);
  }
  if (URI.test(setting)) return vscode.Uri.parse(setting);
  if (data.scheme === 'file' || isAbsolute(setting)) return vscode.Uri.file(resolve(dirname(data.fsPath), setting));
  if (data.scheme !== 'untitled') return vscode.Uri.joinPath(data, '..', setting);
  throw new InputError(`${quoted(fileName(data))} is in no folder, so give the test file's full path.`);
}

/** Undefined for a setting that names no file, as a job on it will explain. */
export function testFileAt(data: vscode.Uri, setting: string | undefined): vscode.Uri | undefined {
  try {
    return setting === undefined ? undefined : testFileUri(data, setting);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** The settings with `file` as their test file. They are the same object where they lead to it already. */
export function withTestFile<Settings extends { testFile?: string }>(
  settings: Settings,
  data: vscode.Uri,
  file: vscode.Uri | undefined,
): Settings {
  if (!file || sameUri(file, testFileAt(data, settings.testFile))) return settings;
  return { ...settings, testFile: testFileSetting(data, file) };
}
