import { isUtf8 } from 'node:buffer';
import { createHash } from 'node:crypto';
import { posix } from 'node:path';
import * as vscode from 'vscode';
import { InputError } from '../../core/errors';
import { encodingName, toUtf8 } from '../../core/read/encoding';
import { formatOf, isDelimited } from '../../core/read/file-format';
import { quoted, tableInWords } from '../../core/words';
import type { Source } from '../../runtime/files/source';

export const fileName = (uri: vscode.Uri): string => posix.basename(uri.path);

export const tableName = (uri: vscode.Uri, sheet: string | undefined): string => tableInWords(fileName(uri), sheet);

/** False for a workbook, a Parquet file and compressed text, which no text editor can show. */
export const isText = (uri: vscode.Uri): boolean => formatOf(uri.path) === 'text';

export const sameUri = (a: vscode.Uri, b: vscode.Uri | undefined): boolean => a.toString() === b?.toString();

/** Desktop VS Code gives an extension's storage a scheme of its own, while its dialogs call the same files `file:`. */
export const onDisk = (uri: vscode.Uri): vscode.Uri =>
  uri.scheme === 'vscode-userdata' ? uri.with({ scheme: 'file' }) : uri;

export const isAtOrUnder = (uri: vscode.Uri, place: vscode.Uri): boolean =>
  `${uri.toString()}/`.startsWith(`${place.toString()}/`);

/** False for an untitled file, and for text that an extension provides. */
export const hasFileSystem = ({ scheme }: vscode.Uri): boolean =>
  vscode.workspace.fs.isWritableFileSystem(scheme) !== undefined;

export const exists = (uri: vscode.Uri): Thenable<boolean> =>
  vscode.workspace.fs.stat(uri).then(
    () => true,
    () => false,
  );

export const readBytes = (uri: vscode.Uri): Thenable<Uint8Array> =>
  vscode.workspace.fs.readFile(uri).then(undefined, () => {
    throw new InputError(`${quoted(fileName(uri))} cannot be read; check that it is there and that you may open it.`);
  });

/** Undefined for a file over 50 MB, which VS Code hides from extensions, and for a binary file opened as text. */
export const openDocument = (uri: vscode.Uri): vscode.TextDocument | undefined =>
  isText(uri) ? vscode.workspace.textDocuments.find((document) => sameUri(uri, document.uri)) : undefined;

const hasMisfits = (text: string) => text.includes('\ufffd');

interface Manifest {
  contributes?: { languages?: { id: string; extensions?: string[] }[] };
}

/** The language that the editor assigns to a file extension, such as ".csv". */
function languageOf(uri: vscode.Uri, ending: string): string {
  const associations = vscode.workspace.getConfiguration('files', uri).get<Record<string, string>>('associations', {});
  const languages = vscode.extensions.all.flatMap(
    ({ packageJSON }) => (packageJSON as Manifest).contributes?.languages ?? [],
  );
  return (
    associations[`*${ending}`] ?? languages.find(({ extensions }) => extensions?.includes(ending))?.id ?? 'plaintext'
  );
}

/** The files.encoding setting. A "[csv]" section counts for a .csv file even if no extension defines that language. */
function configuredEncoding(uri: vscode.Uri): string {
  const ending = posix.extname(uri.path).toLowerCase();
  const overridden = vscode.workspace.getConfiguration('files', uri).inspect('encoding')?.languageIds ?? [];
  const languages = [openDocument(uri)?.languageId ?? languageOf(uri, ending), ending.slice(1)];
  const languageId = languages.find((id) => overridden.includes(id)) ?? languages[0];
  return vscode.workspace.getConfiguration('files', { uri, languageId }).get('encoding', 'utf8');
}

/** Converts a VS Code encoding id to the experiment's setting. UTF-8 is the default, so it becomes undefined. */
export const encodingLabel = (id: string): string | undefined => (id.startsWith('utf8') ? undefined : encodingName(id));

/** The encoding that the editor uses for the file, or would use if it were open. */
export function editorEncoding(uri: vscode.Uri): string | undefined {
  if (!isDelimited(uri.path)) return undefined;
  const configured = configuredEncoding(uri);
  const document = openDocument(uri);
  if (!document) return encodingLabel(configured);
  // An open file stays in UTF-8 when the setting changes, even if the user changed it to fix this file.
  const predatesSetting = document.encoding === 'utf8' && configured !== 'utf8' && hasMisfits(document.getText());
  return encodingLabel(predatesSetting ? configured : document.encoding);
}

/** VS Code's ids are the usual names without punctuation, except for these. */
const EDITOR_IDS: Partial<Record<string, string>> = { cp949: 'euckr', macintosh: 'macroman' };

/** Has the editor decode the file in this encoding. VS Code refuses for a file over 50 MB, which is left as it is. */
export async function decodeInEditor(uri: vscode.Uri, name: string): Promise<void> {
  const encoding = EDITOR_IDS[name] ?? name.replace(/[-_]/g, '');
  await Promise.allSettled([vscode.workspace.openTextDocument(uri, { encoding })]);
}

/** Throws if the encoding is wrong. Only the saved bytes tell a decoding error from a real U+FFFD in the text. */
async function refuseGarbled({ uri, encoding }: vscode.TextDocument): Promise<void> {
  const saved = await vscode.workspace.fs.readFile(uri).then(undefined, () => new Uint8Array());
  const name = encodingName(encoding);
  if (name !== 'utf-8' || !isUtf8(saved)) toUtf8(saved, name);
}

/** The file as the user sees it now, unsaved edits included. */
export async function editorSource(uri: vscode.Uri): Promise<Source> {
  const document = openDocument(uri);
  if (!document || (!document.isDirty && !document.isUntitled && hasFileSystem(uri))) return savedSource(uri);
  const text = document.getText();
  // `document.version` restarts each time the file is opened, so a hash identifies the text instead.
  const version = `${uri.path} edit ${createHash('sha256').update(text).digest('hex')}`;
  if (hasMisfits(text)) await refuseGarbled(document);
  return { kind: 'text', name: fileName(uri), version, text };
}

/** The saved file, or `known` if it is unchanged. A local file is passed by path, and the worker reads it. */
export async function savedSource(uri: vscode.Uri, known?: Source): Promise<Source> {
  const name = fileName(uri);
  try {
    const { mtime, size } = await vscode.workspace.fs.stat(uri);
    const version = `${uri.toString()} ${mtime} ${size}`;
    if (version === known?.version) return known;
    if (uri.scheme === 'file') return { kind: 'file', name, version, path: uri.fsPath };
    return { kind: 'bytes', name, version, bytes: await vscode.workspace.fs.readFile(uri) };
  } catch (error) {
    if (!(error instanceof vscode.FileSystemError)) throw error;
    throw new InputError(
      error.code === 'FileNotFound'
        ? `The file ${quoted(name)} is no longer there; restore it, or choose another file.`
        : `The file ${quoted(name)} cannot be read; check that it opens in the editor, then try again.`,
    );
  }
}
