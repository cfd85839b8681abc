import * as vscode from 'vscode';
import { Cancelled } from '../../core/errors';
import { FORMAT_NAMES, FORMATS } from '../../core/export/formats';
import type { ExportRequest } from '../../jobs/export/export';

interface FormatItem extends vscode.QuickPickItem {
  request: ExportRequest;
}

const SPARK: FormatItem = {
  label: 'Spark SQL',
  description: 'One query that scores a table in Spark.',
  request: { format: 'sql', dialect: 'spark' },
};

/** Rejects with Cancelled if the user picks none. */
export async function pickFormat(): Promise<FormatItem> {
  const items = FORMAT_NAMES.flatMap((format): FormatItem[] => [
    { label: FORMATS[format].label, description: FORMATS[format].summary, request: { format } },
    ...(format === 'sql' ? [SPARK] : []),
  ]);
  const options = { title: 'Export Model', placeHolder: 'Choose a format', matchOnDescription: true };
  // The panel's menu gives the focus back to its button as it closes, which would dismiss the list.
  const item = await vscode.window.showQuickPick(items, { ...options, ignoreFocusOut: true });
  if (!item) throw new Cancelled();
  return item;
}
