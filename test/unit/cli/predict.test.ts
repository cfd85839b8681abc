import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { coppice, coppiceJson, fruitCsv, scratchFile } from './run-cli';

describe('coppice predict', () => {
  const HEADER = 'weight,colour,softness,ripe';
  let model;
  let data;
  before(() => {
    model = scratchFile('predicting.coppice', '');
    coppiceJson('train', scratchFile('predicting.csv', fruitCsv()), '--target ripe --max-depth 1 --out', model);
    data = scratchFile('to-predict.csv', `${HEADER}\n100,blue,7,yes\n101,red,1,yes\n`);
  });

  it('prints only rows on standard output, and counts and scores on standard error', () => {
    const { stdout, stderr } = coppice('predict', model, '', data);
    const rows = '100,blue,7,yes,yes,0,1\n101,red,1,yes,no,1,0\n';
    assert.equal(stdout, `${HEADER},prediction,probability_no,probability_yes\n${rows}`);
    assert.match(stderr, /"colour" has 1 cell that the model has not seen.*"blue" on line 2\./);
    assert.match(stderr, /Accuracy +(50\.0%|0\.500)/);
  });

  it('keeps only the named columns, with their cells as they were', () => {
    const file = scratchFile('to-submit.csv', `Id,${HEADER}\n007,100,red,7,\n"é, ""b""",101,red,1,\n`);
    assert.equal(
      coppice('predict', model, '', file, '--keep', 'softness,id').stdout,
      'softness,Id,prediction,probability_no,probability_yes\n7,007,yes,0,1\n1,"é, ""b""",no,1,0\n',
    );
    assert.match(coppice('predict', model, '', file, '--keep', 'key').stderr, /no column "key"/);
  });

  it('writes the same file on one thread as on two', () => {
    const rows = Array.from({ length: 60_000 }, (_, row) => `${row},red,${row % 9},no`);
    const large = scratchFile('many-to-predict.csv', [HEADER, ...rows].join('\n'));
    const [one, two] = [1, 2].map((threads) => {
      const out = `${large}.${threads}.csv`;
      assert.equal(coppiceJson('predict', model, '', large, '--threads', `${threads}`, '--out', out).rows, 60_000);
      return readFileSync(out, 'utf8');
    });
    assert.equal(one, two);
    const expected = rows.map((text, row) => text + (row % 9 > 4 ? ',yes,0,1' : ',no,1,0'));
    assert.deepEqual(one.split('\n').slice(1), expected);
  });

  it('refuses its input as the output, and an unknown format', () => {
    assert.match(coppice('predict', model, '', data, '--out', data, '--force').stderr, /is an input of this command/);
    const { status, stderr } = coppice('predict', model, '', data, '--date-order', 'ymd');
    assert.equal(status, 2);
    assert.match(stderr, /dmy.*mdy/);
  });
});
