import { execFileSync, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import { chromium } from 'playwright-core';
import { ensureCondaEnv } from '../conda.js';

/** Desktop VS Code uses the clipboard without asking. */
const permissions = ['clipboard-read', 'clipboard-write'];

function findChromium() {
  const names = ['chromium', 'chromium-browser', 'google-chrome'];
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const found = process.env.COPPICE_CHROMIUM ?? onPath.find(existsSync);
  if (!found) throw new Error('code-server needs Chromium; install it, or set COPPICE_CHROMIUM to its path.');
  return found;
}

/** VS Code's own workbench and extension host, served to a browser on this machine only. */
export function codeServer() {
  const prefix = ensureCondaEnv('code-server', ['code-server']);

  // Started through its own Node, since its launcher splits paths at spaces.
  const command = (profile, args, env) => [
    join(prefix, 'bin/node'),
    [
      join(prefix, 'share/code-server/out/node/entry.js'),
      ...profile.args,
      `--config=${profile.root}/config.yaml`,
      ...args,
    ],
    {
      env: {
        ...process.env,
        EXTENSIONS_GALLERY: '{}',
        XDG_DATA_HOME: profile.root,
        VSCODE_IPC_HOOK_CLI: undefined,
        ...env,
      },
    },
  ];

  /** `payload` maps the workbench's start-up options to paths. */
  async function serve(profile, { payload = {}, env } = {}) {
    const password = randomUUID();
    const flags = ['--bind-addr=127.0.0.1:0', '--disable-telemetry', '--disable-update-check', '--disable-proxy'];
    const [node, args, options] = command(profile, flags, { ...env, PASSWORD: password });
    // The server gets its own process group, so that its extension hosts are killed with it.
    const server = spawn(node, args, { ...options, detached: true, stdio: ['ignore', 'pipe', 'pipe'] });
    const exited = once(server, 'exit');
    const kill = () => server.exitCode === null && server.signalCode === null && process.kill(-server.pid, 'SIGKILL');
    process.prependOnceListener('exit', kill);

    let errors = '';
    server.stderr.on('data', (chunk) => (errors += chunk));
    const port = await new Promise((resolve, reject) => {
      createInterface(server.stdout).on('line', (line) => {
        const listening = /HTTP server listening on http:\S+:(\d+)/.exec(line);
        if (listening) resolve(listening[1]);
      });
      exited.then(() => reject(new Error(`code-server stopped before it was ready.\n${errors}`)), reject);
    });

    const host = `localhost:${port}`;
    const remote = Object.entries(payload).map(([key, path]) => [key, `vscode-remote://${host}${encodeURI(path)}`]);
    const query = new URLSearchParams({ folder: profile.workspace, payload: JSON.stringify(remote) });
    const stop = async () => {
      process.off('exit', kill);
      kill();
      await exited;
    };
    return { url: `http://${host}/?${query}`, password, stop };
  }

  async function browse(profile, { headless = true, ...serving }) {
    const executablePath = findChromium();
    const [server, browser] = await Promise.all([
      serve(profile, serving),
      chromium.launch({ executablePath, headless }),
    ]);
    const page = await browser.newPage({ viewport: headless ? undefined : null, permissions });
    await page.request.post(new URL('/login', server.url).href, {
      form: { password: server.password },
      maxRedirects: 0,
    });
    await page.goto(server.url);
    return { page, close: () => browser.close().finally(server.stop) };
  }

  return {
    install: (profile, vsix) => void execFileSync(...command(profile, ['--install-extension', vsix])),

    open: (profile, { file, headless } = {}) => browse(profile, { headless, payload: file && { openFile: file } }),

    /** Starts only the server, for a machine without a display. */
    serve: (profile, { file }) => serve(profile, { payload: { openFile: file } }),

    /** A browser has no exit code to give, so `finished` says when the suite is over. */
    async runHostSuite(profile, { extension, suite, env, finished }) {
      const payload = { extensionDevelopmentPath: extension, extensionTestsPath: suite };
      const { close } = await browse(profile, { payload, env });
      await finished().finally(close);
    },
  };
}
