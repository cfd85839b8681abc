// Runs the *.test.ts files of this folder inside a real extension host: all, or those named as arguments.
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { build } from 'esbuild';
import { findEditor } from '../../scripts/editor/find-editor.js';
import { createProfile } from '../../scripts/editor/profile.js';

const TIME_LIMIT = 15 * 60_000;
const extension = join(import.meta.dirname, '../..');
// Inside the extension's folder, where `vscode` resolves to the extension's own API.
const outdir = join(extension, '.vscode-test/host');

const named = process.argv.slice(2).map((path) => basename(path));
const tests = named.length > 0 ? named : readdirSync(import.meta.dirname).filter((name) => name.endsWith('.test.ts'));

rmSync(outdir, { recursive: true, force: true });
await build({
  absWorkingDir: import.meta.dirname,
  entryPoints: ['index.ts', ...tests],
  outdir,
  outExtension: { '.js': '.cjs' },
  bundle: true,
  platform: 'node',
  external: ['vscode', 'mocha'],
  sourcemap: 'inline',
});

const editor = await findEditor();
const profile = createProfile({ settings: { 'files.autoSave': 'off' } });
const report = join(profile.root, 'report.json');

async function finished() {
  const deadline = Date.now() + TIME_LIMIT;
  while (!existsSync(report)) {
    if (Date.now() > deadline) throw new Error('The suite in the extension host did not report in time.');
    await sleep(200);
  }
}

const suite = join(outdir, 'index.cjs');
await editor.runHostSuite(profile, { extension, suite, env: { COPPICE_REPORT: report }, finished });
const results = JSON.parse(readFileSync(report, 'utf8'));
for (const { title, error } of results) console.log(error ? `  ✖ ${title}\n${error}` : `  ✔ ${title}`);
const failures = results.filter(({ error }) => error).length;
console.log(`\n  ${results.length - failures} passing and ${failures} failing in the extension host\n`);
if (failures > 0 || results.length === 0) process.exitCode = 1;
