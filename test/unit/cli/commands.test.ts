import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { experimentSchema } from '../../../src/core/experiment';
import { cliPath, coppice, coppiceJson, fruitCsv, scratchFile } from './run-cli';
import { settingName } from '../../../src/core/setting-names';

describe('the coppice command', () => {
  let fruit;
  before(() => (fruit = scratchFile('fruit.csv', fruitCsv())));

  it('inspects a file', () => {
    const { rows, columns } = coppiceJson('inspect', fruit);
    assert.equal(rows, 80);
    assert.deepEqual(
      columns.map(({ name, type, missing }) => `${name} ${type} ${missing}`),
      ['softness number 0', 'colour category 0', 'weight number 5', 'ripe category 0'],
    );
    assert.match(coppice('inspect', fruit).stdout, /80 rows, 4 columns[^]*^weight +number +5 +11$/m);
  });

  it('lists 20,000 columns as JSON, with control characters spelled out', () => {
    const names = Array.from({ length: 20_000 }, (_, field) => `g\u202e${field}😀`);
    const rows = [1, 2, 4].map((value) => names.map(() => value));
    const { stdout } = coppice('inspect', scratchFile('wide.csv', [names, ...rows].join('\n')), '--json');
    assert.equal(stdout, `${JSON.stringify(JSON.parse(stdout), null, 2).replaceAll('\u202e', '\\u202e')}\n`);
    assert.deepEqual(
      JSON.parse(stdout).columns.map(({ name }) => name),
      names,
    );
  });

  it('finds the same labels when several threads read them', () => {
    const filler = 'x'.repeat(300);
    const rows = Array.from({ length: 120_000 }, (_, row) => `k${row},g${row % 7001},${filler}${row % 90_000}`);
    const file = scratchFile('long.csv', ['key,group,note', ...rows].join('\n'));
    assert.deepEqual(
      coppiceJson('inspect', file, '--threads 3').columns.map(({ distinct }) => distinct),
      [120_000, 7001, 90_000],
    );
  });

  it('reads a file as its flags say', () => {
    const file = scratchFile('fruit.txt', fruitCsv().replaceAll(',', '\t'));
    assert.equal(coppiceJson('inspect', file, '--delimiter tab --type softness=category').columns[0].type, 'category');
  });

  it('trains a tree', () => {
    const { task, classes, rows, model, metrics } = coppiceJson(
      'train',
      fruit,
      '--target ripe --features softness,weight',
    );
    assert.deepEqual(
      { task, classes, rows, model },
      {
        task: 'classification',
        classes: ['no', 'yes'],
        rows: { read: 80, train: 60, test: 20 },
        model: { kind: 'tree', trees: 1, depth: 1, leaves: 2 },
      },
    );
    assert.deepEqual([metrics.test.accuracy, metrics.baseline.accuracy], [1, 0.5]);
  });

  it('prints the scores beside the baseline, and the splits in words', () => {
    const { stdout } = coppice('train', fruit, '--target ripe --include softness');
    assert.match(stdout, /^ +training +cross-validated +test +baseline\nAccuracy( +100\.0%){3} +50\.0%$/m);
    assert.match(stdout, /^Finds "yes" +30 of 30 +40 of 40 +10 of 10 /m);
    assert.match(stdout, /^Verdict: Suspect\.$/m);
    assert.match(stdout, /^└─ softness is above 4 → ripe = yes \(100% of 30 rows\)$/m);
  });

  it('sweeps the depths and the metric asked for', () => {
    const flags = '--target ripe --include softness --depths 1-2,5 --metric auc --folds 3';
    const { depths, best } = coppiceJson('sweep', fruit, flags);
    assert.deepEqual(
      depths.map(({ depth, train, test, cv }) => [depth, train, test, cv]),
      [1, 2, 5].map((depth) => [depth, 1, 1, 1]),
    );
    assert.equal(best, 1);
    assert.match(coppice('sweep', fruit, flags).stdout, /^AUC by depth[^]*^ +1 +1\.000 .*← recommended$/m);
  });

  for (const command of ['train', 'sweep']) {
    it(`${command} prints the same JSON on any number of threads`, () => {
      const rows = Array.from({ length: 3000 }, (_, row) => [(row * 37) % 101, (row * 53) % 97, (row * row) % 89]);
      const file = scratchFile('noise.csv', ['a,b,y', ...rows].join('\n'));
      // Enough trees that the other threads have started before the work runs out.
      const flags = '--target y --task regression --model forest --trees 400 --folds 2 --json --threads';
      const [one, three] = ['1', '3'].map((threads) => coppice(command, file, flags, threads));
      assert.equal(one.status, 0, one.stderr);
      assert.equal(one.stdout, three.stdout);
    });

    it(`${command} sends notices to standard error, with a flag that undoes what they report`, () => {
      const withIds = fruitCsv().replace(/^/gm, (_, offset) => (offset === 0 ? 'id,' : `F${offset},`));
      const file = scratchFile('ids.csv', withIds);
      const { stdout, stderr } = coppice(command, file, '--target ripe');
      assert.match(stderr, /"id".*\n {2}.+: --include id$/m);
      assert.doesNotMatch(stdout, /"id"/);
      assert.ok(coppiceJson('train', file, '--target ripe --include id').features.includes('id'));
    });
  }

  it('adds seconds with --timings, and nothing else', () => {
    const { seconds, ...rest } = coppiceJson('train', fruit, '--target ripe --timings');
    assert.deepEqual(Object.keys(seconds).sort(), ['fit', 'predict', 'read', 'total']);
    assert.deepEqual(rest, coppiceJson('train', fruit, '--target ripe'));
  });

  it("keeps a file's control characters away from the terminal, and intact in JSON", () => {
    const name = 'soft\x1b[2J\u009b\u202eness';
    const file = scratchFile('controls.csv', fruitCsv(`${name},colour,weight,ripe`));
    const train = (flags) => coppice('train', file, flags, '--include', name);
    for (const { stdout, stderr } of [
      coppice('inspect', file),
      train('--target ripe'),
      train('--target ripe --json'),
      train('--target no'),
    ]) {
      assert.ok((stdout + stderr).includes(String.raw`soft\u001b[2J\u009b\u202eness`), stdout + stderr);
      assert.doesNotMatch(stdout + stderr, /(?!\n)[\p{Cc}\u202e]/u);
    }
    assert.equal(coppiceJson('inspect', file).columns[0].name, name);
  });

  it('ends quietly when its reader has gone', async () => {
    const child = spawn(process.execPath, [cliPath(), 'inspect', fruit]);
    child.stdout.destroy();
    const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, 'close')]);
    assert.deepEqual({ stderr, status }, { stderr: '', status: 0 });
  });

  it('has a flag in its help for every setting', () => {
    const { status, stdout } = coppice('train', '--help');
    assert.equal(status, 0);
    for (const key of Object.keys(
      experimentSchema.omit({ tuning: true, thresholdChoice: true, topColumns: true, edits: true }).shape,
    )) {
      assert.match(stdout, new RegExp(`^  --${key === 'columns' ? 'type' : settingName(key)} `, 'm'));
    }
  });
});

describe('coppice train --importance', () => {
  it('credits only the column that decides the target', () => {
    const file = scratchFile('important.csv', fruitCsv());
    const [first, ...rest] = coppiceJson('train', file, '--target ripe --importance').importance;
    assert.deepEqual([Object.keys(first), first.column], [['column', 'value', 'error'], 'softness']);
    assert.ok(first.value > 0.2);
    assert.deepEqual(
      rest.map(({ value }) => value),
      [0, 0],
    );
  });
});
