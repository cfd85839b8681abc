import * as vscode from 'vscode';
import page from './page.html';

/** Puts the panel's page into a webview. The page answers with `ready`. */
export function showPage(
  view: vscode.WebviewPanel,
  extensionUri: vscode.Uri,
  entry: 'main' | 'comparison' = 'main',
): void {
  const { webview } = view;
  const assets = vscode.Uri.joinPath(extensionUri, 'dist/webview');
  view.iconPath = vscode.Uri.joinPath(extensionUri, 'media/icon.svg');
  webview.options = { enableScripts: true, localResourceRoots: [assets] };
  webview.html = page
    .replaceAll('{{entry}}', entry)
    .replaceAll('{{origin}}', webview.cspSource)
    .replaceAll('{{assets}}', webview.asWebviewUri(assets).toString());
}
