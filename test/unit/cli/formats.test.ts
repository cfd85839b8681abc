import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { parse } from 'csv-parse/sync';
import { workbook } from '../../support/workbook';
import { coppice, coppiceJson, fruitCsv, scratchFile } from './run-cli';

const plants = (ending) => join(import.meta.dirname, `../../fixtures/formats/plants.${ending}`);
const recordsOf = ({ stdout }) => parse(stdout, { columns: true, bom: true });

describe('the command on workbooks and Parquet files', () => {
  it('trains the same model on each format, and predicts any other with it', () => {
    const files = [plants('csv'), plants('xlsx'), plants('parquet')];
    files.push(scratchFile('plants.csv.gz', gzipSync(readFileSync(files[0]))));
    const models = files.map((_, at) => scratchFile(`plants-${at}.coppice`, ''));
    const runs = files.map((file, at) => coppiceJson('train', file, '--target height --max-depth 4 --out', models[at]));
    const [expected, ...others] = models.map((model, at) => ({
      metrics: runs[at].metrics,
      rows: recordsOf(coppice('predict', model, '', files[(at + 1) % 4])).map((row) => [row.prediction, row.scored_as]),
    }));
    assert.equal(expected.rows.length, 90);
    for (const other of others) assert.deepEqual(other, expected);
  });

  describe('with a workbook of two tables', () => {
    let [book, model] = [];
    before(() => {
      const fresh = [
        ['softness', 'colour', 'weight', 'ripe', 'note'],
        [7, 'blue', -1e-7, 'yes', '=1+1'],
        [],
        [1, 'red', 100, 'no', 'é, "b"'],
      ];
      book = scratchFile('fruit.xlsx', workbook({ Old: parse(fruitCsv(), { cast: true }), New: fresh }));
      model = scratchFile('fruit-sheet.coppice', '');
      coppiceJson('train', book, '--sheet Old --target ripe --max-depth 1 --out', model);
    });

    it('writes predictions as CSV, in which text stays text', () => {
      const { stdout, stderr } = coppice('predict', model, '--sheet New', book);
      assert.equal(
        stdout,
        '\ufeffsoftness,colour,weight,ripe,note,prediction,probability_no,probability_yes\n' +
          `7,blue,-1e-7,yes,'=1+1,yes,0,1\n1,red,100,no,"é, ""b""",no,1,0\n`,
      );
      assert.match(stderr, /"blue" in cell B2 of the sheet "New"/);
      const kept = recordsOf(coppice('predict', model, '--sheet New --keep weight', book));
      assert.deepEqual(Object.keys(kept[0]), ['weight', 'prediction', 'probability_no', 'probability_yes']);
      assert.match(
        coppice('predict', model, '--sheet New', book, '--out', `${book}.xlsx`).stderr,
        /end the name in \.csv/,
      );
    });

    it("explains rows under the sheet's numbers", () => {
      assert.deepEqual(
        recordsOf(coppice('explain', model, '--sheet New', book)).map(({ line }) => line),
        ['2', '4'],
      );
    });

    it('tests on another sheet', () => {
      const flags = '--sheet Old --target ripe --max-depth 1 --test-file';
      assert.match(coppice('train', book, flags, book).stderr, /In the test file .* with --test-sheet\./);
      assert.deepEqual(coppiceJson('train', book, `--test-sheet New ${flags}`, book).rows.test, 2);
    });
  });
});
