import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

/** Where a downloaded tool is kept between runs and across checkouts. */
export const toolFolder = (name) => join(homedir(), '.cache', 'coppice', name);

/**
 * Installs conda-forge packages into an environment of their own, unless they are there already.
 * @param {string} name
 * @param {string[]} packages
 * @returns {string} The environment's prefix.
 */
export function ensureCondaEnv(name, packages) {
  const prefix = toolFolder(name);
  // The receipt is written last, so that an interrupted install is retried.
  const receipt = join(prefix, 'coppice-packages.txt');
  const wanted = packages.join('\n');
  if (existsSync(receipt) && readFileSync(receipt, 'utf8') === wanted) return prefix;

  console.error(`Installing ${packages.join(', ')} from conda-forge into ${prefix}`);
  const verb = existsSync(join(prefix, 'conda-meta')) ? 'install' : 'create';
  const { error, status } = spawnSync(
    'micromamba',
    [verb, '--yes', '--quiet', '--prefix', prefix, '--override-channels', '--channel', 'conda-forge', ...packages],
    { stdio: ['ignore', process.stderr, process.stderr] },
  );
  if (error) throw new Error(`Installing ${name} needs micromamba on the PATH; see https://mamba.readthedocs.io.`);
  if (status !== 0) throw new Error(`micromamba could not install ${packages.join(', ')}; its reasons are above.`);
  writeFileSync(receipt, wanted);
  return prefix;
}

/** conda lays out an environment differently on Windows. */
export function programIn(prefix, name) {
  if (process.platform !== 'win32') return join(prefix, 'bin', name);
  return join(prefix, name === 'python' ? '' : 'Scripts', `${name}.exe`);
}
