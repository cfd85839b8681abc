import * as vscode from 'vscode';
import { Cancelled, InputError, recognised } from '../core/errors';
import { plainText } from './plain-text';
import { inEditorWords } from '../core/wording';

export const log = vscode.window.createOutputChannel('Coppice', { log: true });

/** One sentence for the user. A bug leaves its details in the output channel. */
export function explainFailure(thrown: unknown): string {
  const error = recognised(thrown);
  if (error instanceof InputError) return inEditorWords(error);
  log.error(error instanceof Error ? error : String(error));
  return 'Coppice ran into an internal error; try again, or see "Coppice" in the Output view for the details.';
}

export function showFailure(error: unknown): void {
  if (error instanceof Cancelled) return;
  const actions = recognised(error) instanceof InputError ? [] : ['Show Details'];
  void vscode.window.showErrorMessage(plainText(explainFailure(error)), ...actions).then((action) => {
    if (action) log.show();
  });
}
