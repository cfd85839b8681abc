import * as vscode from 'vscode';
import { Cancelled } from '../../core/errors';
import { type Notice, NoticedError } from '../../core/notice';
import { plainText } from '../plain-text';

/** The sheets that the notices ask the user to choose from. */
export const sheetsOffered = (notices: readonly Notice[], key: 'sheet' | 'testSheet'): string[] =>
  notices
    .filter(({ code }) => code === 'choose-sheet')
    .flatMap(({ fixes = [] }) => fixes.flatMap(({ patch }) => patch[key] ?? []));

/** Empty unless choosing a sheet would fix the error. */
export const sheetsToChoose = (error: unknown): string[] =>
  error instanceof NoticedError ? sheetsOffered(error.notices, 'sheet') : [];

/** Rejects with Cancelled if the user picks none. */
export async function pickSheet(title: string, placeHolder: string, sheets: string[]): Promise<string> {
  const items = sheets.map((sheet) => ({ sheet, label: plainText(sheet), iconPath: new vscode.ThemeIcon('table') }));
  const options = { title: plainText(title), placeHolder, ignoreFocusOut: true };
  const picked = await vscode.window.showQuickPick(items, options);
  if (!picked) throw new Cancelled();
  return picked.sheet;
}
