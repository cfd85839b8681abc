import * as vscode from 'vscode';
import { Cancelled, InputError } from '../../core/errors';
import type { Experiment } from '../../core/experiment';
import { FORMATS } from '../../core/export/formats';
import { plural, quoted } from '../../core/words';
import type { JobInput, JobName, JobResult } from '../../jobs/job-table';
import { announceSaved, offerReport, offerToOpen } from '../files/announce-saved';
import { fileName } from '../files/editor-source';
import type { FileSession } from '../session/file-session';
import { writingLocally } from '../files/local-copy';
import { saveExperiment } from '../runs/experiment-files';
import { pickFormat } from './pick-format';
import type { FileToSave, PanelAction } from '../protocol';
import { askWhereToSave } from '../files/save-file';
import { savedName } from '../files/suggested-name';
import { writeFile } from '../files/write-file';

/** Runs a job with a cancellable progress notification. It fails if the file changes, so as not to mix two versions. */
export async function runShown<Name extends JobName>(
  title: string,
  session: FileSession,
  job: Name,
  input: JobInput<Name>,
): Promise<JobResult<Name>> {
  const options = { title, location: vscode.ProgressLocation.Notification, cancellable: true };
  return vscode.window.withProgress(options, async (progress, token): Promise<JobResult<Name>> => {
    const controller = new AbortController();
    token.onCancellationRequested(() => controller.abort());
    let hasChanged = false;
    const watching = session.onDidChange(() => {
      hasChanged = true;
      controller.abort();
    });
    try {
      return await session.run(job, input, {
        signal: controller.signal,
        onProgress: ({ label }) => progress.report({ message: label }),
      });
    } catch (error) {
      if (!(hasChanged && error instanceof Cancelled)) throw error;
      throw new InputError(`${quoted(fileName(session.file))} changed before this was done; try again.`);
    } finally {
      watching.dispose();
    }
  });
}

/** Saving from a sample moves the sample, so this waits until the session has reloaded it. */
async function askForPlace(session: FileSession, name: string, extension: string): Promise<vscode.Uri> {
  const uri = await askWhereToSave(session.file, name, extension);
  await session.describe();
  return uri;
}

/**
 * Makes the content first, so that an error comes before the dialog. The content names the data file, so it is made
 * again if saving renames that file.
 */
async function saveMade(
  session: FileSession,
  name: string,
  extension: string,
  make: () => Promise<FileToSave['content']>,
) {
  const dataName = fileName(session.file);
  const content = await make();
  const uri = await askForPlace(session, name, extension);
  await writeFile(uri, fileName(session.file) === dataName ? content : await make());
  return { uri, isText: typeof content === 'string' };
}

type Action<Settings> = (session: FileSession, experiment: Settings) => Promise<void>;

/** The actions that need no data. The experiment is null when the session's file is a saved model. */
export const modelActions = {
  async copyReport(session, experiment) {
    await vscode.env.clipboard.writeText(await runShown('Writing the report', session, 'reportText', { experiment }));
    void vscode.window.showInformationMessage('The methods and results are on the clipboard.');
  },

  async exportReport(session, experiment) {
    const make = () => runShown('Writing the report', session, 'reportHtml', { experiment });
    const { uri } = await saveMade(session, 'report', 'html', make);
    void offerReport(uri);
  },

  exportModel,
} satisfies Partial<Record<PanelAction, Action<Experiment | null>>>;

/** Without an experiment, the session's file is a saved model. */
async function exportModel(session: FileSession, experiment: Experiment | null): Promise<void> {
  const { label, request } = await pickFormat();
  const { format } = request;
  const title = `Exporting as ${label}`;
  const offer = format === 'sql' ? await runShown(title, session, 'offerSql', { experiment }) : null;
  if (offer && !(await vscode.window.showWarningMessage(offer.message, `Export ${plural(offer.trees, 'Tree')}`)))
    return;
  const make = () => runShown(title, session, 'export', { experiment, ...request, trees: offer?.trees });
  const { extension } = FORMATS[format];
  const name = `${experiment?.model ?? ''} ${label.toLowerCase() === extension ? '' : label}`;
  const { uri, isText } = await saveMade(session, name, extension, make);
  if (format === 'html') void offerReport(uri);
  else if (isText) await vscode.commands.executeCommand('vscode.open', uri);
  else void announceSaved('model', uri);
}

/** What a panel's menu offers. Each is also the command `coppice.<name>`. */
export const panelActions: Record<PanelAction, Action<Experiment>> = {
  ...modelActions,
  saveExperiment,

  async saveModel(session, experiment) {
    const uri = await askForPlace(session, savedName(experiment), 'coppice');
    await writingLocally(uri, (path) => runShown('Saving the model', session, 'save', { experiment, path }));
    void offerToOpen('model', uri);
  },
};
