import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const root = join(import.meta.dirname, '../../..');
let built = false;
let scratch;

/** The path of the bundled command, built once for each run of the tests. */
export function cliPath() {
  if (!built) execFileSync(process.execPath, [join(root, 'scripts/build.js'), 'cli', 'worker', 'parsers']);
  built = true;
  return join(root, 'dist/cli.js');
}

/** Runs the command. `flags` is split at its spaces; `words` are passed as they are. */
export const coppice = (command, file, flags = '', ...words) =>
  spawnSync(process.execPath, [cliPath(), ...[command, file, ...flags.split(' ')].filter(Boolean), ...words], {
    encoding: 'utf8',
    maxBuffer: Infinity,
    env: { ...process.env, FORCE_COLOR: undefined },
  });

export function coppiceJson(command, file, flags = '', ...words) {
  const { status, stdout, stderr } = coppice(command, file, flags, ...words, '--json');
  assert.equal(status, 0, stderr);
  return JSON.parse(stdout);
}

export function scratchFile(name, content) {
  if (!scratch) {
    scratch = mkdtempSync(join(tmpdir(), 'coppice-cli-'));
    process.on('exit', () => rmSync(scratch, { recursive: true }));
  }
  writeFileSync(join(scratch, name), content);
  return join(scratch, name);
}

/** 80 rows. A fruit is ripe exactly when it is softer than 4, which half of them are; the rest tells nothing. */
export function fruitCsv(header = 'softness,colour,weight,ripe') {
  const rows = Array.from({ length: 80 }, (_, row) => {
    const softness = [1, 2, 6, 7][row % 4];
    const colour = ['red', 'green', 'yellow'][row % 3];
    return [softness, colour, row < 5 ? '' : 100 + ((row * 7) % 11), softness > 4 ? 'yes' : 'no'].join(',');
  });
  return [header, ...rows].join('\n');
}
