import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, sep } from 'node:path';

const QUIET_SETTINGS = {
  'chat.disableAIFeatures': true,
  'extensions.autoCheckUpdates': false,
  'extensions.ignoreRecommendations': true,
  'git.enabled': false,
  'remote.autoForwardPorts': false,
  'security.workspace.trust.banner': 'never',
  'security.workspace.trust.startupPrompt': 'never',
  'telemetry.telemetryLevel': 'off',
  'update.mode': 'none',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.startupEditor': 'none',
};

function write(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

let scratch;

/** A new folder, which is removed when this process exits. */
function temporaryFolder() {
  if (!scratch) {
    scratch = realpathSync(mkdtempSync(join(tmpdir(), 'coppice-')));
    process.once('exit', () => rmSync(scratch, { recursive: true, force: true, maxRetries: 10 }));
  }
  return mkdtempSync(scratch + sep);
}

/** A workspace holding `files` (name to content) and an editor profile, both removed when this process exits. */
export function createProfile({ files = {}, settings = {} } = {}) {
  const root = temporaryFolder();
  // Users' folders have spaces and accents, so every test meets both.
  const workspace = join(root, 'my données');
  const userData = join(root, 'user');
  write(join(userData, 'User/settings.json'), JSON.stringify({ ...QUIET_SETTINGS, ...settings }));
  mkdirSync(workspace);
  for (const [name, content] of Object.entries(files)) write(join(workspace, name), content);
  return {
    root,
    workspace,
    args: [`--user-data-dir=${userData}`, `--extensions-dir=${join(root, 'extensions')}`],
  };
}

let vsix;

/** The path of the checkout's .vsix, which is built and packaged once in a process. */
export function packagedCheckout() {
  if (vsix) return vsix;
  const path = join(temporaryFolder(), 'coppice.vsix');
  execFileSync(process.execPath, [join(import.meta.dirname, '../package.js'), path], { encoding: 'utf8' });
  return (vsix = path);
}
