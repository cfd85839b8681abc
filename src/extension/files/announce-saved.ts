import { execFile } from 'node:child_process';
import * as vscode from 'vscode';
import { quoted } from '../../core/words';
import { fileName } from './editor-source';
import { log } from '../failures';
import { plainText } from '../plain-text';
import { systemOpener } from './system-opener';

/** Says that the model, report or experiment is saved, and resolves to whether the user pressed a button. */
export async function announceSaved(
  what: string,
  uri: vscode.Uri,
  buttons: string[] = [],
  more = '',
): Promise<boolean> {
  const message = plainText(`The ${what} is saved as ${quoted(fileName(uri))}.${more}`);
  return (await vscode.window.showInformationMessage(message, ...buttons)) !== undefined;
}

export async function offerToOpen(what: string, uri: vscode.Uri, more = ''): Promise<void> {
  if (await announceSaved(what, uri, ['Open'], more)) await vscode.commands.executeCommand('vscode.open', uri);
}

async function openInBrowser(uri: vscode.Uri): Promise<void> {
  const opener = systemOpener(uri.fsPath, process.platform);
  if (!opener) return void (await vscode.env.openExternal(uri));
  execFile(opener.command, opener.args, { env: { ...process.env, ...opener.env }, windowsHide: true }, (error) => {
    if (!error) return;
    // A managed computer may block the program, so show the file in its folder instead.
    log.warn(error.message);
    void vscode.commands.executeCommand('revealFileInOS', uri);
  });
}

export async function offerReport(uri: vscode.Uri): Promise<void> {
  // The browser cannot reach a file on a remote or virtual file system.
  const buttons = uri.scheme === 'file' && !vscode.env.remoteName ? ['Open in Browser'] : [];
  if (await announceSaved('report', uri, buttons)) await openInBrowser(uri);
}
