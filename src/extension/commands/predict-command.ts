import { parse } from 'node:path';
import * as vscode from 'vscode';
import { WrongEncoding } from '../../core/errors';
import { NoticedError } from '../../core/notice';
import { formatCount, formatPercent } from '../../core/numbers';
import type { Progress } from '../../core/parallel';
import { sourceEncoding } from '../../core/read/encoding';
import { inEditorWords } from '../../core/wording';
import { plural, quoted } from '../../core/words';
import type { PredictFileInput } from '../../jobs/predict/predict-file';
import type { PredictionReport } from '../../jobs/predict/predict-report';
import { SessionClient } from '../../jobs/remote/client';
import type { Source } from '../../runtime/files/source';
import { log, showFailure } from '../failures';
import { decodeInEditor, editorEncoding, editorSource, exists, fileName } from '../files/editor-source';
import { hasUnreadableEdits } from '../files/file-tabs';
import { readingLocally, writingLocally } from '../files/local-copy';
import { askForEncoding } from '../files/mend-encoding';
import { askWhereToSave, hasOwnFolder } from '../files/save-file';
import { pickSheet, sheetsToChoose } from '../files/pick-sheet';
import { numberedName, predictionsName } from '../files/suggested-name';
import { plainText } from '../plain-text';
import { workerScriptOf } from '../worker-script';
import { chooseFile } from './train-command';

const TITLE = 'Predict with Model';
const MOST_MODELS = 500;
/** Time for a cancelled job to delete its unfinished file before its thread is ended. */
const CLEAN_UP_MS = 30_000;
const WARNINGS_SHOWN = 3;
const DETAILS = 'Show Details';

async function chooseModel(data: vscode.Uri): Promise<vscode.Uri | undefined> {
  const found = await vscode.workspace.findFiles('**/*.coppice', '**/node_modules/**', MOST_MODELS);
  const models = found
    .map((uri) => ({ uri, path: vscode.workspace.asRelativePath(uri) }))
    .sort((a, b) => a.path.localeCompare(b.path))
    .map(({ uri, path }) => ({ uri, label: plainText(fileName(uri)), description: plainText(parse(path).dir) }));
  const picked = await vscode.window.showQuickPick([...models, { label: 'Browse…', uri: undefined }], {
    title: plainText(`${TITLE}: ${fileName(data)}`),
    placeHolder: models.length > 0 ? 'Which model should predict?' : 'The workspace has no saved model (.coppice)',
    matchOnDescription: true,
  });
  if (!picked || picked.uri) return picked?.uri;
  return (await vscode.window.showOpenDialog({ title: TITLE, filters: { 'Coppice models': ['coppice'] } }))?.[0];
}

/** Picks an unused name beside the data. If the data has no folder, the save dialog asks instead. */
async function chooseOutput(data: vscode.Uri, sheet?: string): Promise<{ uri: vscode.Uri; force: boolean }> {
  if (!hasOwnFolder(data)) {
    return { uri: await askWhereToSave(data, 'predictions', 'csv'), force: true };
  }
  const name = predictionsName(fileName(data), sheet);
  for (let copy = 1; ; copy++) {
    const uri = vscode.Uri.joinPath(data, '..', numberedName(name, copy));
    if (!(await exists(uri))) return { uri, force: false };
  }
}

async function runJob(extensionUri: vscode.Uri, source: Source, input: PredictFileInput) {
  const client = new SessionClient(workerScriptOf(extensionUri), source);
  const stop = new AbortController();
  const title = plainText(`Predicting ${source.name}`);
  try {
    const location = vscode.ProgressLocation.Notification;
    return await vscode.window.withProgress({ title, location, cancellable: true }, (progress, token) => {
      token.onCancellationRequested(() => stop.abort());
      let shown = 0;
      return client.run('predictFile', input, {
        signal: stop.signal,
        onProgress: ({ label, share }: Progress) => progress.report({ message: `${label} ${formatPercent(share, 0)}` }),
        onPartial({ share }) {
          progress.report({ message: formatPercent(share, 0), increment: 100 * (share - shown) });
          shown = share;
        },
      });
    });
  } finally {
    setTimeout(() => client.dispose(), stop.signal.aborted ? CLEAN_UP_MS : 0);
  }
}

function summaryOf({ rows, unseenCategories, unreadableCells, notices, scores }: PredictionReport, name: string) {
  const warnings = notices.filter(({ severity }) => severity === 'warning');
  const more = warnings.length - WARNINGS_SHOWN;
  const unseen = plural(unseenCategories, 'unseen category', 'unseen categories');
  const counted = `, with ${unseen} and ${plural(unreadableCells, 'unreadable cell')}`;
  return [
    `Predicted ${plural(rows, 'row')} into ${quoted(name)}${unseenCategories + unreadableCells > 0 ? counted : ''}.`,
    ...scores.map(({ sentence }) => sentence),
    ...notices.filter(({ severity }) => severity === 'info').map(inEditorWords),
    ...warnings.slice(0, WARNINGS_SHOWN).map(inEditorWords),
    ...(more > 0 ? [`The details have ${formatCount(more)} more.`] : []),
  ].join(' ');
}

async function tell(report: PredictionReport, name: string): Promise<void> {
  const { notices } = report;
  for (const notice of notices) log.info(`${name}: ${inEditorWords(notice)}`);
  const actions = notices.length > 0 ? [DETAILS] : [];
  const message = plainText(summaryOf(report, name));
  const action = await (notices.some(({ severity }) => severity === 'warning')
    ? vscode.window.showWarningMessage(message, ...actions)
    : vscode.window.showInformationMessage(message, ...actions));
  if (action === DETAILS) log.show();
}

/** The ways to settle each kind of ambiguity, by the code of its notice. */
const FORMAT_CHOICES: Partial<Record<string, (vscode.QuickPickItem & { formats: PredictFileInput['formats'] })[]>> = {
  'ambiguous-date': [
    { label: 'Day first', description: '03/04/2024 is 3 April', formats: { dateOrder: 'dmy' } },
    { label: 'Month first', description: '03/04/2024 is March 4', formats: { dateOrder: 'mdy' } },
  ],
  'ambiguous-number': [
    { label: 'Decimal point', description: '1,234 and 1234.0 are the same', formats: { decimal: 'point' } },
    { label: 'Decimal comma', description: '1.234 and 1234,0 are the same', formats: { decimal: 'comma' } },
  ],
};

/** Asks how the cells that stopped the run are written. Any other error is thrown again. */
async function askForFormat(error: unknown): Promise<PredictFileInput['formats']> {
  const notice = error instanceof NoticedError ? error.notices.find(({ code }) => FORMAT_CHOICES[code]) : undefined;
  if (!notice) throw error;
  const placeHolder = plainText(`How is ${notice.column === null ? 'the file' : quoted(notice.column)} written?`);
  const options = { title: TITLE, placeHolder, ignoreFocusOut: true };
  return (await vscode.window.showQuickPick(FORMAT_CHOICES[notice.code] ?? [], options))?.formats;
}

async function predictInto(
  extensionUri: vscode.Uri,
  data: vscode.Uri,
  model: vscode.Uri,
  { uri: result, force }: { uri: vscode.Uri; force: boolean },
  input: Omit<PredictFileInput, 'modelPath'>,
): Promise<void> {
  const source = await editorSource(data);
  const done = await readingLocally(model, (modelPath) =>
    writingLocally(result, (path) => runJob(extensionUri, source, { ...input, modelPath, out: { path, force } })),
  ).catch(async (error: unknown) => {
    const chosen = await askForFormat(error);
    const formats = { ...input.formats, ...chosen };
    if (chosen) await predictInto(extensionUri, data, model, { uri: result, force }, { ...input, formats });
  });
  if (!done) return;
  // The predictions keep the data's encoding. Shown in another, they would be garbled, and saved so after an edit.
  const { encoding } = input.dialect;
  if (encoding ?? editorEncoding(result)) await decodeInEditor(result, sourceEncoding(source, encoding));
  // Unlike showTextDocument, this command opens files over 50 MB.
  await vscode.commands.executeCommand('vscode.open', result, { preview: false });
  tell(done.report, fileName(result)).catch(showFailure);
}

export async function predict(extensionUri: vscode.Uri, given?: vscode.Uri): Promise<void> {
  const data = given ?? (await chooseFile(TITLE));
  const model = data && (await chooseModel(data));
  if (!data || !model) return;
  if (hasUnreadableEdits(data)) {
    void vscode.window.showWarningMessage("Coppice cannot see this file's unsaved edits; save it to predict on them.");
  }
  const predictIn = async (dialect: { encoding?: string; sheet?: string }): Promise<void> => {
    try {
      await predictInto(extensionUri, data, model, await chooseOutput(data, dialect.sheet), { dialect });
    } catch (error) {
      const sheets = sheetsToChoose(error);
      if (sheets.length > 0) {
        const title = `${TITLE}: ${fileName(data)}`;
        return predictIn({ sheet: await pickSheet(title, 'Which sheet holds the rows to predict?', sheets) });
      }
      if (!(error instanceof WrongEncoding)) throw error;
      askForEncoding(error, data)
        .then((encoding) => predictIn({ encoding }))
        .catch(showFailure);
    }
  };
  await predictIn({ encoding: editorEncoding(data) });
}
