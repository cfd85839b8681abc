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
import type { PanelAction } from '../protocol';
import { askWhereToSave, saveBeside } from '../files/save-file';

/**
 * Runs a job under a notification that can cancel it. A change of the file ends it, since it would mix two versions.
 */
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

type Action<Settings> = (session: FileSession, experiment: Settings) => Promise<void>;

/** What needs no data. The experiment is null where the session's file is a saved model. */
export const modelActions = {
  async copyReport(session, experiment) {
    await vscode.env.clipboard.writeText(await runShown('Writing the report', session, 'reportText', { experiment }));
    void vscode.window.showInformationMessage('The methods and results are on the clipboard.');
  },

  async exportReport(session, experiment) {
    const content = await runShown('Writing the report', session, 'reportHtml', { experiment });
    void offerReport(await saveBeside(session.file, { name: 'report', extension: 'html', content }));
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
  const content = await runShown(title, session, 'export', { experiment, ...request, trees: offer?.trees });
  const { extension } = FORMATS[format];
  const name = `${experiment?.model ?? ''} ${label.toLowerCase() === extension ? '' : label}`;
  const uri = await saveBeside(session.file, { name, extension, content });
  if (format === 'html') void offerReport(uri);
  else if (typeof content === 'string') await vscode.commands.executeCommand('vscode.open', uri);
  else void announceSaved('model', uri);
}

/** What a panel's menu offers. Each is also the command `coppice.<name>`. */
export const panelActions: Record<PanelAction, Action<Experiment>> = {
  ...modelActions,
  saveExperiment,

  async saveModel(session, experiment) {
    const uri = await askWhereToSave(session.file, `${experiment.target} ${experiment.model}`, 'coppice');
    await writingLocally(uri, (path) => runShown('Saving the model', session, 'save', { experiment, path }));
    void offerToOpen('model', uri);
  },
};
