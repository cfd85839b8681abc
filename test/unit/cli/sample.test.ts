import assert from 'node:assert/strict';
import { readFileSync, truncateSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { drawRows } from '../../../src/core/read/sample/reservoir';
import { coppice, coppiceJson, scratchFile } from './run-cli';

const ROWS = 3000;
/** Nearly every row has twins, so that only its place tells whether it was drawn. The file is sorted by `late`. */
const lineOf = (row) => [row + 1, row % 3, row % 5, (row % 3) + (row % 7) > 4 ? 'yes' : 'no', +(row > 1500)].join(',');
const TEXT = ['n,a,b,y,late', ...Array.from({ length: ROWS }, (_, row) => lineOf(row))].join('\n');

describe('--sample', () => {
  const flags = '--target y --sample 200 --seed 4';

  it('says what it is a sample of, and gives one result on any number of threads, packed or not', () => {
    const result = coppiceJson('train', scratchFile('many.csv', TEXT), `${flags} --threads 1`);
    assert.deepEqual(result.rows, { read: 200, train: 150, test: 50, sampledFrom: ROWS });
    assert.match(result.notices[0].message, /sample of 200 of the file's 3,000 rows/);
    assert.deepEqual(coppiceJson('train', scratchFile('many.csv.gz', gzipSync(TEXT)), `${flags} --threads 3`), result);
  });

  it("still leaves out the rows' numbers, which have gaps in a sample", () => {
    assert.deepEqual(coppiceJson('train', scratchFile('many.csv', TEXT), '--target late --sample 200').features, [
      'a',
      'b',
      'y',
    ]);
  });

  for (const model of ['tree', 'forest']) {
    it(`marks just the drawn rows as a ${model}'s own when it predicts the whole file`, () => {
      const data = scratchFile('many.csv', TEXT);
      coppiceJson('train', data, `${flags} --model ${model} --out`, `${data}.coppice`);
      const { stdout, stderr } = coppice('predict', `${data}.coppice`, '', data);
      const marks = stdout
        .trim()
        .split('\n')
        .slice(1)
        .map((line) => line.split(',').at(-1));
      const own = marks.flatMap((mark, row) => (mark === 'new' ? [] : row));
      assert.deepEqual(own, [...drawRows(ROWS, 200, 4)], stderr);
      assert.equal(marks.filter((mark) => mark === 'test').length, 50);
      assert.ok(!marks.includes('fitted'));
    });
  }

  it("is named in a saved model's script", () => {
    const data = scratchFile('many.csv', TEXT);
    coppiceJson('train', data, `${flags} --out`, `${data}.coppice`);
    coppice('export', `${data}.coppice`, '--format sklearn --out', `${data}.py`);
    assert.match(readFileSync(`${data}.py`, 'utf8'), /a random sample of the file's 3,000 rows/);
  });

  it('is named in the report', () => {
    const data = scratchFile('many.csv', TEXT);
    coppiceJson('train', data, `${flags} --out`, `${data}.coppice`);
    const { stderr } = coppice('export', `${data}.coppice`, '--format html --out', `${data}.html`);
    assert.match(readFileSync(`${data}.html`, 'utf8'), /a simple random sample of 200 of its 3,000 rows/, stderr);
  });

  it('is the way out of a file that is too large', () => {
    const data = scratchFile('huge.csv', TEXT);
    // The rest of the file is a hole, which takes no room on the disk.
    truncateSync(data, 2 ** 31);
    assert.match(coppice('train', data, '--target y').stderr, /limit is 2 GB; .* with --sample 100000\./);
  });

  it('refuses a packed file that is cut short', () => {
    const data = scratchFile('cut.csv.gz', gzipSync(TEXT).subarray(0, 500));
    assert.match(coppice('train', data, flags).stderr, /damaged or cut short/);
  });
});
