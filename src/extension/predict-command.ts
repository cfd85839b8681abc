import { parse, posix } from 'node:path';
import * as vscode from 'vscode';
import { type Format, formatWords } from '../core/predict/cell-counts';
import { formatCount, formatPercent, plural, quoted } from '../core/words';
import { SessionClient } from '../jobs/client';
import type { Progress } from '../jobs/job';
import type { PredictFileInput } from '../jobs/predict-file';
import type { PredictionReport } from '../jobs/predict-tally';
import { editorEncoding, editorSource, exists, fileName } from './editor-source';
import { log, showFailure } from './failures';
import { hasUnreadableEdits } from './file-tabs';
import { readingLocally, writingLocally } from './local-copy';
import { plainText } from './plain-text';
import { askWhereToSave } from './save-file';
import { chooseFile } from './train-command';
import { workerScriptOf } from './worker-script';

const TITLE = 'Predict with Model';
const MOST_MODELS = 500;
/** A cancelled job still has its unfinished file to remove, which ending its thread would prevent. */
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

/** A free name beside the data. Data without a folder needs the dialog, which asks before it replaces a file. */
async function chooseOutput(data: vscode.Uri): Promise<{ uri: vscode.Uri; force: boolean }> {
  if (!vscode.workspace.fs.isWritableFileSystem(data.scheme)) {
    return { uri: await askWhereToSave(data, 'predictions', 'csv'), force: true };
  }
  const { name, ext } = posix.parse(data.path);
  for (let copy = 1; ; copy++) {
    const uri = vscode.Uri.joinPath(data, '..', `${name}-predictions${copy > 1 ? `-${copy}` : ''}${ext}`);
    if (!(await exists(uri))) return { uri, force: false };
  }
}

async function runJob(extensionUri: vscode.Uri, data: vscode.Uri, input: PredictFileInput) {
  const client = new SessionClient(workerScriptOf(extensionUri), await editorSource(data));
  const stop = new AbortController();
  const title = plainText(`Predicting ${fileName(data)}`);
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
    ...notices.filter(({ severity }) => severity === 'info').map(({ message }) => message),
    ...warnings.slice(0, WARNINGS_SHOWN).map(({ message }) => message),
    ...(more > 0 ? [`The details have ${formatCount(more)} more.`] : []),
  ].join(' ');
}

/** Resolves to a format in which the user wants the file read again. */
async function tell(report: PredictionReport, name: string): Promise<Format | undefined> {
  const { notices, doubtedFormats } = report;
  for (const { message } of notices) log.info(`${name}: ${message}`);
  const again = doubtedFormats.map((format) => ({ title: `Read them ${formatWords(format)}`, format }));
  const actions = [...again, ...(notices.length > 0 ? [{ title: DETAILS, format: undefined }] : [])];
  const message = plainText(summaryOf(report, name));
  const action = await (notices.some(({ severity }) => severity === 'warning')
    ? vscode.window.showWarningMessage(message, ...actions)
    : vscode.window.showInformationMessage(message, ...actions));
  if (action?.title === DETAILS) log.show();
  return action?.format;
}

async function predictInto(
  extensionUri: vscode.Uri,
  data: vscode.Uri,
  model: vscode.Uri,
  input: Omit<PredictFileInput, 'modelPath'>,
): Promise<void> {
  const { uri: result, force } = await chooseOutput(data);
  const { report } = await readingLocally(model, (modelPath) =>
    writingLocally(result, (path) => runJob(extensionUri, data, { ...input, modelPath, out: { path, force } })),
  );
  // The command also opens a file too large for extensions to see.
  await vscode.commands.executeCommand('vscode.open', result, { preview: false });
  tell(report, fileName(result))
    .then(async (format) => {
      if (!format) return;
      const change = format === 'point' || format === 'comma' ? { decimal: format } : { dateOrder: format };
      await predictInto(extensionUri, data, model, { ...input, formats: { ...input.formats, ...change } });
    })
    .catch(showFailure);
}

export async function predict(extensionUri: vscode.Uri, given?: vscode.Uri): Promise<void> {
  const data = given ?? (await chooseFile(TITLE));
  const model = data && (await chooseModel(data));
  if (!data || !model) return;
  if (hasUnreadableEdits(data)) {
    void vscode.window.showWarningMessage("Coppice cannot see this file's unsaved edits; save it to predict on them.");
  }
  await predictInto(extensionUri, data, model, { dialect: { encoding: editorEncoding(data) } });
}
