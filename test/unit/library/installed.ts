import { execFileSync, execSync, spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export const root = join(import.meta.dirname, '../../..');
let project;

/** A project outside the checkout that has installed the tarball, and nothing else. Made once for each run of the tests. */
export function installed() {
  if (project) return project;
  const folder = mkdtempSync(join(tmpdir(), 'coppice-library-'));
  process.on('exit', () => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'package.json'), '{ "private": true }');
  execSync(`npm pack --pack-destination "${folder}"`, { cwd: root, stdio: 'pipe' });
  const tarball = readdirSync(folder).find((name) => name.endsWith('.tgz'));
  execSync(`npm install --offline --no-audit ./${tarball}`, { cwd: folder, stdio: 'pipe' });
  return (project = folder);
}

export const library = () => createRequire(join(installed(), 'index.js'))('coppice');

export function projectFile(name, content) {
  writeFileSync(join(installed(), name), content);
  return join(installed(), name);
}

/** What the installed command prints. */
export const command = (...words) =>
  execFileSync(process.execPath, ['node_modules/coppice/dist/cli.js', ...words], {
    cwd: installed(),
    encoding: 'utf8',
    stdio: 'pipe',
  });

/** A process that does not end by itself is stopped, and has no status. */
export const node = (...words) =>
  spawnSync(process.execPath, words, { cwd: installed(), encoding: 'utf8', timeout: 120_000 });
