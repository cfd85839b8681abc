import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { InputError, recognised } from '../../../src/core/errors';
import { eventually } from '../../support/eventually';
import { cliPath, coppice, fruitCsv, scratchFile } from './run-cli';

describe('what the command writes', function () {
  this.timeout(200_000);
  let data, many, model, out;
  const shell = (script, ...words) =>
    spawnSync('bash', ['-c', script, 'bash', process.execPath, cliPath(), ...words], {
      encoding: 'utf8',
      env: { ...process.env, OUT: out },
    });
  const drafts = () => readdirSync(dirname(out)).filter((name) => name.endsWith('.tmp'));

  before(function () {
    if (process.platform !== 'linux') this.skip();
    data = scratchFile('writing.csv', fruitCsv());
    many = scratchFile('writing-many.csv', `softness,colour,weight\n${'1,red,100\n'.repeat(300_000)}`);
    model = scratchFile('writing.coppice', '');
    const { status, stderr } = coppice('train', data, '--target ripe --model forest --trees 20 --force --out', model);
    assert.equal(status, 0, stderr);
  });
  beforeEach(() => (out = scratchFile('writing.out', 'earlier')));

  it('is reported in one sentence where standard output is full', () => {
    const commands = [
      ['--help'],
      ['inspect', data, '--json'],
      ['predict', model, data],
      ['explain', model, data],
      ['export', model, '--format', 'rules'],
    ];
    for (const words of commands) {
      const { status, stderr } = shell('"$@" > /dev/full', ...words);
      assert.equal(status, 2, words[0]);
      assert.match(stderr, /(^|\n)The disk has no room for the output; [^\n]*\n$/);
    }
  });

  it('is reported where standard output takes only a part', () => {
    const { status, stderr } = shell('ulimit -f 1; "$@" > "$OUT"', 'export', model, '--format', 'python');
    assert.equal(status, 2);
    assert.match(stderr, /^The limit on a file's size leaves no room for the output; .*\n$/);
  });

  it('ends quietly when the reader has seen enough', () => {
    const { status, stderr } = shell('set -o pipefail; "$@" | head -c 1', 'predict', model, many);
    assert.deepEqual([status, stderr], [0, '']);
  });

  it('leaves the earlier file where the new one does not fit', () => {
    assert.equal(shell('ulimit -f 1; "$@" --out "$OUT" --force', 'explain', model, data).status, 2);
    assert.deepEqual([readFileSync(out, 'utf8'), drafts()], ['earlier', []]);
  });

  it('leaves the earlier file, and no other, when it is interrupted', async () => {
    const child = spawn(process.execPath, [cliPath(), 'explain', model, many, '--out', out, '--force']);
    const exit = once(child, 'exit');
    await eventually(() => drafts().length > 0);
    child.kill('SIGINT');
    assert.deepEqual(await exit, [null, 'SIGINT']);
    assert.deepEqual([readFileSync(out, 'utf8'), drafts()], ['earlier', []]);
  });

  it('may go to a device', () => assert.equal(coppice('explain', model, '', data, '--out', '/dev/null').status, 0));

  it('never replaces the data or the test file, even with --force', () => {
    const test = scratchFile('writing-test.csv', fruitCsv());
    for (const input of [data, test]) {
      const { stderr } = coppice('tune', data, '--target ripe --force --test-file', test, '--out', input);
      assert.match(stderr, /is an input of this command/);
      assert.equal(readFileSync(input, 'utf8'), fruitCsv());
    }
  });
});

describe('a failed allocation', () => {
  it('becomes a sentence, and another RangeError does not', () => {
    const isOutOfMemory = (error) => recognised(error) instanceof InputError;
    assert.throws(() => new SharedArrayBuffer(2 ** 52), isOutOfMemory);
    assert.throws(() => 'x'.repeat(2 ** 30), isOutOfMemory);
    assert.throws(
      () => new Uint8Array(-1),
      (error) => !isOutOfMemory(error),
    );
  });
});
