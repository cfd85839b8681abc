import * as vscode from 'vscode';
import { Cancelled, InputError } from '../../core/errors';
import { listOf, quoted } from '../../core/words';
import { exists, fileName } from '../files/editor-source';
import { log } from '../failures';
import { plainText } from '../plain-text';
import { type Item, nameOf } from './entries';
import { runHistory } from '../runs/run-history';

const NAMES_SHOWN = 5;

async function renameFile(uri: vscode.Uri) {
  const [, stem, suffix] = /^(.*)(\.coppice(?:\.json)?)$/is.exec(fileName(uri)) ?? ['', fileName(uri), ''];
  const placeOf = (name: string) =>
    vscode.Uri.joinPath(uri, '..', name.trim().endsWith(suffix) ? name.trim() : name.trim() + suffix);
  const name = await vscode.window.showInputBox({
    title: 'Rename',
    value: fileName(uri),
    valueSelection: [0, stem.length],
    async validateInput(name) {
      if (name.trim() === '' || /[\\/]/.test(name)) return 'Give a name without slashes.';
      const place = placeOf(name);
      const isOwn = place.path.toLowerCase() === uri.path.toLowerCase();
      return !isOwn && (await exists(place)) ? 'There is a file of that name already.' : undefined;
    },
  });
  if (name === undefined || placeOf(name).path === uri.path) return;
  // A WorkspaceEdit makes open editors follow the rename, and can be undone.
  const edit = new vscode.WorkspaceEdit();
  edit.renameFile(uri, placeOf(name));
  if (!(await vscode.workspace.applyEdit(edit))) {
    throw new InputError(`${quoted(fileName(uri))} could not be renamed; try another name, or check its permissions.`);
  }
}

export async function rename(item: Item): Promise<void> {
  if (item.kind !== 'run') return renameFile(item.uri);
  const prompt = 'A named run is kept until you delete it.';
  const name = await vscode.window.showInputBox({ title: 'Rename', prompt, value: nameOf(item) });
  if (name !== undefined) runHistory.update(item.run.id, { name: name.trim() || undefined, kept: true });
}

const confirms = async (message: string, detail: string, button: string) =>
  (await vscode.window.showWarningMessage(plainText(message), { modal: true, detail }, button)) === button;

const deletes = (uri: vscode.Uri, useTrash: boolean) =>
  vscode.workspace.fs.delete(uri, { useTrash }).then(
    () => true,
    (error) => {
      log.warn(String(error));
      return false;
    },
  );

const namesOf = (names: string[]) => listOf(names.map(quoted), 'and', NAMES_SHOWN);

/** Remote and virtual file systems have no trash, so deleting there needs a second confirmation. */
async function trash(uris: vscode.Uri[]) {
  const left: vscode.Uri[] = [];
  for (const uri of uris) if (!(await deletes(uri, true))) left.push(uri);
  if (left.length === 0) return;
  const question = `${namesOf(left.map(fileName))} cannot be moved to the trash. Delete permanently?`;
  if (!(await confirms(question, 'This cannot be undone.', 'Delete Permanently'))) throw new Cancelled();
  for (const uri of left) {
    if (await deletes(uri, false)) continue;
    throw new InputError(`${quoted(fileName(uri))} could not be deleted; check its permissions.`);
  }
}

/** Runs go last, so that they stay if the user backs out of deleting a file. */
export async function remove(items: Item[]): Promise<void> {
  const files = items.flatMap((item) => (item.kind === 'run' ? [] : item.uri));
  const runs = items.flatMap((item) => (item.kind === 'run' ? item.run : []));
  const details = [
    ...(files.length > 0 ? ['Files can be restored from the trash.'] : []),
    ...(runs.length > 0 ? ['A run cannot be restored, but its data file stays.'] : []),
  ];
  const button = runs.length > 0 ? 'Delete' : 'Move to Trash';
  if (!(await confirms(`Delete ${namesOf(items.map(nameOf))}?`, details.join(' '), button))) return;
  await trash(files);
  runHistory.remove(runs.map(({ id }) => id));
}
