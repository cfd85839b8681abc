import { execFileSync } from 'node:child_process';
import { resolveCliPathFromVSCodeExecutablePath, runTests } from '@vscode/test-electron';
import { _electron } from 'playwright-core';

// In VS Code's own terminal this is set, and would make the editor start as plain Node.
delete process.env.ELECTRON_RUN_AS_NODE;

const sandbox = process.getuid?.() === 0 ? ['--no-sandbox'] : [];

/** Desktop VS Code, behind the same three calls as code-server. */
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
      const args = [...sandbox, ...profile.args, '--skip-welcome', '--skip-release-notes', ...paths];
      const app = await _electron.launch({ executablePath, args });
      return { page: await app.firstWindow(), close: () => app.close() };
    },

    async runHostSuite(profile, { extension, suite, env }) {
      await runTests({
        vscodeExecutablePath: executablePath,
        extensionDevelopmentPath: extension,
        extensionTestsPath: suite,
        extensionTestsEnv: env,
        launchArgs: [...profile.args, profile.workspace],
      });
    },
  };
}
