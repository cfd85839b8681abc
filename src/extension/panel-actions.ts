import * as vscode from 'vscode';
import type { Experiment } from '../core/experiment';
import { FORMATS } from '../core/export/formats';
import { quoted } from '../core/words';
import type { JobInput, JobName, JobResult } from '../jobs/job-table';
import { fileName } from './editor-source';
import type { FileSession } from './file-session';
import { pickFormat } from './pick-format';
import { plainText } from './plain-text';
import type { PanelAction } from './protocol';
import { saveBeside } from './save-file';

/** Runs a job under a notification that can cancel it. */
async function runShown<Name extends JobName>(
  title: string,
  session: FileSession,
  job: Name,
  input: JobInput<Name>,
): Promise<JobResult<Name>> {
  const options = { title, location: vscode.ProgressLocation.Notification, cancellable: true };
  return vscode.window.withProgress(options, (progress, token) => {
    const controller = new AbortController();
    token.onCancellationRequested(() => controller.abort());
    return session.run(job, input, {
      signal: controller.signal,
      onProgress: ({ label }) => progress.report({ message: label }),
    });
  });
}

async function offerToOpen(uri: vscode.Uri) {
  // The browser cannot reach a file on a remote or virtual file system.
  const actions = uri.scheme === 'file' && !vscode.env.remoteName ? ['Open in Browser'] : [];
  const message = plainText(`The report is saved as ${quoted(fileName(uri))}.`);
  if (await vscode.window.showInformationMessage(message, ...actions)) await vscode.env.openExternal(uri);
}

/** What a panel's menu offers. Each is also the command `coppice.<name>`. */
export const panelActions: Record<PanelAction, (session: FileSession, experiment: Experiment) => Promise<void>> = {
  async copyReport(session, experiment) {
    await vscode.env.clipboard.writeText(await runShown('Writing the report', session, 'reportText', { experiment }));
    void vscode.window.showInformationMessage('The methods and results are on the clipboard.');
  },

  async exportReport(session, experiment) {
    const content = await runShown('Writing the report', session, 'reportHtml', { experiment });
    void offerToOpen(await saveBeside(session.file, { name: 'report', extension: 'html', content }));
  },

  async exportModel(session, experiment) {
    const { label, request } = await pickFormat();
    const { format } = request;
    const content = await runShown(`Exporting as ${label}`, session, 'export', { experiment, ...request });
    const { extension } = FORMATS[format];
    const name = label.toLowerCase() === extension ? experiment.model : `${experiment.model} ${label}`;
    const uri = await saveBeside(session.file, { name, extension, content });
    if (format === 'html') void offerToOpen(uri);
    else if (typeof content === 'string') await vscode.commands.executeCommand('vscode.open', uri);
    else void vscode.window.showInformationMessage(plainText(`The model is saved as ${quoted(fileName(uri))}.`));
  },
};
