import * as vscode from 'vscode';
import { isText, openDocument, sameUri } from './editor-source';

export const PANEL_TYPE = 'coppice.panel';

/** Over a remote connection, VS Code asks before it opens a larger file. */
const LARGEST_FILE_TO_OPEN = 10 * 2 ** 20;

/** Unlike `activeTextEditor`, this works for files over 50 MB and for custom editors. */
export function fileOfTab(tab: vscode.Tab | undefined): vscode.Uri | undefined {
  const input = tab?.input;
  if (input instanceof vscode.TabInputText || input instanceof vscode.TabInputCustom) return input.uri;
  return input instanceof vscode.TabInputTextDiff ? input.modified : undefined;
}

/** VS Code hides the text of a file over 50 MB from extensions, including its unsaved edits. */
export const hasUnreadableEdits = (uri: vscode.Uri): boolean =>
  !openDocument(uri) &&
  vscode.window.tabGroups.all.some(({ tabs }) => tabs.some((tab) => tab.isDirty && sameUri(uri, fileOfTab(tab))));

/** False for an unreadable file. The error is reported when the file is read. */
const opensQuickly = (uri: vscode.Uri) =>
  vscode.workspace.fs.stat(uri).then(
    ({ size }) => size <= LARGEST_FILE_TO_OPEN,
    () => false,
  );

const isPanel = ({ input }: vscode.Tab) =>
  input instanceof vscode.TabInputWebview && input.viewType.endsWith(PANEL_TYPE);

function tabOutsidePanels(uri: vscode.Uri): vscode.Tab | undefined {
  const { all, activeTabGroup } = vscode.window.tabGroups;
  // Panels gather in one column, even when a file has been opened among them.
  const groups = [activeTabGroup, ...all].filter(({ tabs }) => !tabs.some(isPanel));
  return groups.flatMap(({ tabs }) => tabs).find((tab) => sameUri(uri, fileOfTab(tab)));
}

/** Whether the file has a text tab that can come to the front without covering a panel. */
export const hasTextTab = (uri: vscode.Uri): boolean => tabOutsidePanels(uri)?.input instanceof vscode.TabInputText;

/** Selects a range of the file without covering the panel in `panelColumn`. */
export async function revealRange(
  uri: vscode.Uri,
  selection: vscode.Range,
  panelColumn?: vscode.ViewColumn,
  options: vscode.TextDocumentShowOptions = {},
) {
  const elsewhere = panelColumn === vscode.ViewColumn.One ? vscode.ViewColumn.Two : vscode.ViewColumn.One;
  const viewColumn = tabOutsidePanels(uri)?.group.viewColumn ?? elsewhere;
  // Unlike showTextDocument, the command opens files over 50 MB.
  await vscode.commands.executeCommand('vscode.open', uri, { ...options, viewColumn, selection });
}

/** A binary file's text tab only says that it cannot be shown, so it is closed. Another extension's viewer stays. */
async function columnForBinary(uri: vscode.Uri): Promise<vscode.ViewColumn> {
  const { tabGroups } = vscode.window;
  const isBlank = ({ input, isDirty }: vscode.Tab) =>
    input instanceof vscode.TabInputText && sameUri(uri, input.uri) && !isDirty;
  await tabGroups.close(tabGroups.all.flatMap(({ tabs }) => tabs).filter(isBlank), true);
  const viewer = tabOutsidePanels(uri);
  if (viewer?.isActive) return viewer.group.viewColumn + 1;
  return tabGroups.all.find(({ tabs }) => tabs.some(isPanel))?.viewColumn ?? vscode.ViewColumn.Active;
}

/** Brings the file into view, unless it is large or binary, and returns the column for its panel. */
export async function revealFile(uri: vscode.Uri): Promise<vscode.ViewColumn> {
  if (!isText(uri)) return columnForBinary(uri);
  const { activeTabGroup } = vscode.window.tabGroups;
  const tab = tabOutsidePanels(uri);
  const viewColumn = tab?.group.viewColumn ?? vscode.ViewColumn.One;
  if (!tab && !(await opensQuickly(uri))) {
    return activeTabGroup.tabs.length > 0 ? vscode.ViewColumn.Two : vscode.ViewColumn.One;
  }
  if (!tab?.isActive) await vscode.commands.executeCommand('vscode.open', uri, { viewColumn, preserveFocus: true });
  return viewColumn + 1;
}
