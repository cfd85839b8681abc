import { readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

/**
 * The path of the executable in a downloaded VS Code. On macOS, @vscode/test-electron 2 assumes an outdated name and
 * version 3 needs Node 22, so the name is read from Info.plist.
 */
export function executableOf(assumed) {
  const folder = dirname(assumed);
  if (basename(folder) !== 'MacOS') return assumed;
  const plist = readFileSync(join(folder, '../Info.plist'), 'utf8');
  return join(folder, /<key>CFBundleExecutable<\/key>\s*<string>([^<]+)</.exec(plist)[1]);
}

/** The release to download for `stable`, `oldest` (that the manifest supports) or a version's number. */
export function releaseOf(wanted) {
  if (wanted !== 'oldest') return wanted;
  const { engines } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'));
  return engines.vscode.replace(/^\D+/, '');
}
