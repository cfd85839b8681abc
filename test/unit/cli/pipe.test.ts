import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cliPath, scratchFile } from './run-cli';

describe('data from a pipe', () => {
  it('is read whole, however many reads that takes', function () {
    if (process.platform === 'win32') this.skip();
    this.timeout(60_000);
    const rows = Array.from({ length: 30_000 }, (_, row) => `k${row % 700},${row % 3 ? row % 5 : ''}\n`);
    const path = scratchFile('piped.csv', `kind,size\n${rows.join('')}`);
    const script = 'cat "$1" | "$2" "$3" inspect /dev/stdin --json';
    const { stdout } = spawnSync('sh', ['-c', script, 'sh', path, process.execPath, cliPath()], { encoding: 'utf8' });
    const { rows: rowCount, columns } = JSON.parse(stdout);
    assert.equal(rowCount, 30_000);
    assert.deepEqual(
      columns.map(({ missing, distinct }) => [missing, distinct]),
      [
        [0, 700],
        [10_000, 5],
      ],
    );
  });
});
