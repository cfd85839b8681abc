import { dirname, isAbsolute, posix, resolve } from 'node:path';
import * as vscode from 'vscode';
import { InputError } from '../../core/errors';
import { quoted } from '../../core/words';
import { fileName, onDisk, sameUri } from './editor-source';

/** A scheme has two or more letters, unlike a Windows drive. Four slashes are excluded since `Uri.parse` throws. */
const URI = /^[a-z][a-z\d+.-]+:\/(?!\/{3})/i;

/** The path to `file` from the folder of `place`: absolute across Windows drives, undefined across file systems. */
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

/** The value of the `testFile` setting that refers to `file` in an experiment on `data`. */
export const testFileSetting = (data: vscode.Uri, file: vscode.Uri): string =>
  pathFrom(data, file) ?? (file.scheme === 'file' ? file.fsPath : file.toString());

/** A relative path is resolved from the data's folder, an absolute path on the local disk, and a URI as it is. */
export function testFileUri(data: vscode.Uri, setting: string): vscode.Uri {
  if (/^https?:/i.test(setting)) {
    throw new InputError(`Coppice downloads nothing; save ${quoted(setting)} as a file, and test on that.`);
  }
  if (URI.test(setting)) return vscode.Uri.parse(setting);
  if (data.scheme === 'file' || isAbsolute(setting)) return vscode.Uri.file(resolve(dirname(data.fsPath), setting));
  if (data.scheme !== 'untitled') return vscode.Uri.joinPath(data, '..', setting);
  throw new InputError(`${quoted(fileName(data))} is in no folder, so give the test file's full path.`);
}

/** Undefined if the setting is absent or invalid. The job that uses it reports the error. */
export function testFileAt(data: vscode.Uri, setting: string | undefined): vscode.Uri | undefined {
  try {
    return setting === undefined ? undefined : testFileUri(data, setting);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** The settings with `file` as their test file. Returns the same object if they already point to it. */
export function withTestFile<Settings extends { testFile?: string }>(
  settings: Settings,
  data: vscode.Uri,
  file: vscode.Uri | undefined,
): Settings {
  if (!file || sameUri(file, testFileAt(data, settings.testFile))) return settings;
  return { ...settings, testFile: testFileSetting(data, file) };
}
