import { downloadAndUnzipVSCode } from '@vscode/test-electron';
import { toolFolder } from '../conda.js';
import { codeServer } from './code-server.js';
import { desktop } from './desktop.js';
import { executableOf, releaseOf } from './release.js';

export const hasDisplay = process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);

async function downloadDesktop() {
  const version = releaseOf(process.env.COPPICE_VSCODE || 'stable');
  return desktop(executableOf(await downloadAndUnzipVSCode({ version, cachePath: toolFolder('vscode') })));
}

/** Desktop VS Code where it can be downloaded and shown, or else code-server. Throws when there is neither. */
export async function findEditor() {
  const forced = process.env.COPPICE_EDITOR;
  if (forced === 'desktop') return downloadDesktop();
  if (forced === 'code-server') return codeServer();
  if (forced) throw new Error(`COPPICE_EDITOR cannot be "${forced}"; set it to desktop or code-server.`);
  if (!hasDisplay) return codeServer();
  // code-server does not run on Windows.
  if (process.platform === 'win32') return downloadDesktop();
  return downloadDesktop().catch((error) => {
    console.error(`Desktop VS Code could not be downloaded (${error.message}); using code-server.`);
    return codeServer();
  });
}
