import { isUtf8 } from 'node:buffer';
// The package's main file loads its parts in a way that a bundler cannot follow.
import { applyEdits, type Edit, modify, parse } from 'jsonc-parser/lib/esm/main.js';
import * as vscode from 'vscode';
import { InputError } from '../../core/errors';
import { EXPERIMENT_SUFFIX, isExperimentFile } from '../../core/experiment-file';
import { listOf, quoted } from '../../core/words';
import { log, showFailure } from '../failures';
import { exists, fileName, openDocument, readBytes, sameUri } from '../files/editor-source';
import { followPath, pathFrom, testFileAt, testFileSetting } from '../files/file-paths';
import { placeAfter, placeBefore, type Rename } from '../files/renames';
import { writeFile } from '../files/write-file';
import { plainText } from '../plain-text';

const NAMES_SHOWN = 3;

/** Edits only `data` and `testFile`. The text may be half typed, so nothing else in it is validated. */
async function pathEdits(uri: vscode.Uri, text: string, renames: readonly Rename[]): Promise<Edit[]> {
  const { data, testFile } = (parse(text) ?? {}) as Record<string, unknown>;
  if (typeof data !== 'string') return [];
  /** A path that was already broken is left alone, since the move may be what fixes it. */
  const follow = async (before: vscode.Uri, otherwise: vscode.Uri) => {
    const after = placeAfter(before, renames);
    return sameUri(after, before) && !(await exists(before)) ? otherwise : after;
  };
  const edits: Edit[] = [];
  const [dataBefore, dataNamed] = [followPath(placeBefore(uri, renames), data), followPath(uri, data)];
  const dataAfter = await follow(dataBefore, dataNamed);
  if (!sameUri(dataAfter, dataNamed)) edits.push(...modify(text, ['data'], pathFrom(uri, dataAfter) ?? data, {}));

  if (typeof testFile !== 'string') return edits;
  const [testBefore, testNamed] = [testFileAt(dataBefore, testFile), testFileAt(dataAfter, testFile)];
  const testAfter = testBefore && testNamed && (await follow(testBefore, testNamed));
  if (!testAfter || sameUri(testAfter, testNamed)) return edits;
  return [...edits, ...modify(text, ['testFile'], testFileSetting(dataAfter, testAfter), {})];
}

/** Edits the paths in the open document without saving it. */
async function updateEdited(document: vscode.TextDocument, renames: readonly Rename[]): Promise<boolean> {
  const { uri, version } = document;
  const edits = await pathEdits(uri, document.getText(), renames);
  if (document.version !== version) return update(uri, renames);
  if (edits.length === 0) return false;
  const edit = new vscode.WorkspaceEdit();
  for (const { offset, length, content } of edits) {
    edit.replace(uri, new vscode.Range(document.positionAt(offset), document.positionAt(offset + length)), content);
  }
  if (await vscode.workspace.applyEdit(edit)) return true;
  throw new Error(`The editor refused an edit of ${uri.toString()}.`);
}

/** Returns whether the file changed. It is written directly, since saving through the editor might reformat it. */
async function update(uri: vscode.Uri, renames: readonly Rename[]): Promise<boolean> {
  const document = openDocument(uri);
  if (document?.isDirty) return updateEdited(document, renames);
  const bytes = await readBytes(uri).then(undefined, () => null);
  // Decoding and rewriting a file that is not UTF-8 would corrupt it.
  if (!bytes || !isUtf8(bytes)) return false;
  const text = Buffer.from(bytes).toString();
  const edits = await pathEdits(uri, text, renames);
  if (edits.length > 0) await writeFile(uri, applyEdits(text, edits));
  return edits.length > 0;
}

async function updateAll(renames: readonly Rename[]) {
  const found = await vscode.workspace.findFiles(`**/*${EXPERIMENT_SUFFIX}`, '**/node_modules/**');
  // The search sees nothing outside the workspace.
  const known = [...renames.map(({ newUri }) => newUri), ...vscode.workspace.textDocuments.map(({ uri }) => uri)];
  const others = known.filter(({ scheme, path }) => scheme === renames[0].newUri.scheme && isExperimentFile(path));
  const updated: string[] = [];
  for (const uri of new Map([...found, ...others].map((uri) => [uri.toString(), uri])).values()) {
    const name = quoted(fileName(uri));
    try {
      if (await update(uri, renames)) updated.push(name);
    } catch (error) {
      log.warn(String(error));
      showFailure(new InputError(`${name} could not be changed to follow the move; correct its paths yourself.`));
    }
  }
  if (updated.length === 0) return;
  const names = listOf(updated.sort(), 'and', NAMES_SHOWN);
  void vscode.window.showInformationMessage(plainText(`Updated the paths in ${names}.`));
}

/** Keeps experiment files pointing at their data and test files. Undoing a rename is one more rename. */
export function followRenames(): vscode.Disposable {
  let last = Promise.resolve();
  return vscode.workspace.onDidRenameFiles(({ files }) => {
    last = last.then(() => updateAll(files)).catch(showFailure);
  });
}
