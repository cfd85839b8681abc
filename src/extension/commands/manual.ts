import * as vscode from 'vscode';

/** The manual is packaged with the extension, and VS Code's own preview follows the links between its pages. */
export async function openManual(extensionUri: vscode.Uri): Promise<void> {
  await vscode.commands.executeCommand('markdown.showPreview', vscode.Uri.joinPath(extensionUri, 'docs', 'README.md'));
}
