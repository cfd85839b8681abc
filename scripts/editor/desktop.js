import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { resolveCliPathFromVSCodeExecutablePath } from '@vscode/test-electron';
import { _electron } from 'playwright-core';

// In VS Code's own terminal this is set, and would make the editor start as plain Node.
delete process.env.ELECTRON_RUN_AS_NODE;

const QUIET = ['--skip-welcome', '--skip-release-notes', '--disable-updates'];
const sandbox = process.getuid?.() === 0 ? ['--no-sandbox'] : [];

/** Desktop VS Code, with the same `install`, `open` and `runHostSuite` as code-server. */
export function desktop(executablePath) {
  return {
    install(profile, vsix) {
      const cli = resolveCliPathFromVSCodeExecutablePath(executablePath);
      const args = [...sandbox, ...profile.args, '--install-extension', vsix];
      // On Windows the command is a batch file, which only a shell runs.
      const shell = process.platform === 'win32';
      const quote = (word) => (shell ? `"${word}"` : word);
      execFileSync(quote(cli), args.map(quote), { shell });
    },

    async open(profile, { file } = {}) {
      const paths = file ? [profile.workspace, file] : [profile.workspace];
      const args = [...sandbox, ...profile.args, ...QUIET, ...paths];
      const app = await _electron.launch({ executablePath, args });
      return { page: await app.firstWindow(), close: () => app.close() };
    },

    /** This avoids `runTests`, which on Windows passes its arguments to a shell unquoted. */
    async runHostSuite(profile, { extension, suite, env }) {
      const args = [
        ...profile.args,
        ...QUIET,
        '--no-sandbox',
        '--disable-gpu-sandbox',
        '--disable-workspace-trust',
        `--extensionDevelopmentPath=${extension}`,
        `--extensionTestsPath=${suite}`,
        profile.workspace,
      ];
      const editor = spawn(executablePath, args, { env: { ...process.env, ...env }, stdio: 'inherit' });
      const [code, signal] = await once(editor, 'exit');
      if (code !== 0) throw new Error(`VS Code ended with ${signal ?? `exit code ${code}`}.`);
    },
  };
}
