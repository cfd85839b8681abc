import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { FORMAT_NAMES } from '../../../src/core/export/formats';
import { fileSource, openSession } from '../../support/session';
import { coppice, fruitCsv, scratchFile } from './run-cli';

describe('coppice export', function () {
  this.timeout(120_000);
  let data, model;
  const exported = (flags, ...words) => coppice('export', model, flags, ...words);

  function assertRefused({ status, stdout, stderr }, pattern) {
    assert.deepEqual([status, stdout], [2, '']);
    assert.match(stderr, pattern);
  }

  before(() => {
    execFileSync(process.execPath, [join(import.meta.dirname, '../../../scripts/build.js'), 'report']);
    data = scratchFile('exported-fruit.csv', fruitCsv());
    model = join(dirname(data), 'exported-fruit.coppice');
    const { status, stderr } = coppice('train', data, '--target ripe --out', model);
    assert.equal(status, 0, stderr);
  });

  for (const format of FORMAT_NAMES.filter((name) => name !== 'html')) {
    it(`writes the same ${format} from a saved model as from its run`, async () => {
      const out = join(dirname(data), `fruit.${format}`);
      assert.equal(exported(`--format ${format} --out`, out).status, 0);
      const fromRun = await openSession(fileSource(data)).job('export', { experiment: { target: 'ripe' }, format });
      assert.deepEqual(readFileSync(out), Buffer.from(fromRun));
      assert.deepEqual(await openSession(fileSource(model)).job('export', { experiment: null, format }), fromRun);
      assert.ok(readFileSync(out).includes('softness'));
    });
  }

  it('prints the stored report', () => {
    assert.match(exported('--format html').stdout, /^<!doctype html>[^]*exported-fruit\.csv[^]*<svg/i);
  });

  it('prints SQL for the table and dialect that are named', () => {
    assert.match(exported('--format sql --table orchard --dialect spark').stdout, /FROM `orchard`/);
  });

  it('replaces a file only when forced, and never the model', () => {
    const out = scratchFile('taken.sql', 'mine');
    assertRefused(exported('--format sql --out', out), /exists; add --force/);
    assert.equal(readFileSync(out, 'utf8'), 'mine');
    assert.equal(exported('--format sql --force --out', out).status, 0);
    assert.match(readFileSync(out, 'utf8'), /SELECT/);
    assertRefused(exported('--format sql --force --out', model), /is an input of this command/);
  });

  it('refuses what it cannot do, with the way out', () => {
    assertRefused(exported(''), /add --format rules, sql, python, onnx, sklearn, tidymodels, pyspark or html/);
    assertRefused(exported('--format pmml'), /rules, sql, python/);
    assertRefused(exported('--format onnx'), /binary; name a file/);
    assertRefused(exported('--format python --table t'), /for SQL/);
  });
});
