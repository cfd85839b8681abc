import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import fc from 'fast-check';
import * as z from 'zod';
import { experimentSchema } from '../../../src/core/experiment';
import { experimentFileText, experimentJsonSchema, parseExperimentFile } from '../../../src/core/experiment-file';
import { fileSource, openSession } from '../../support/session';
import { cliPath, coppice, coppiceJson, fruitCsv, scratchFile } from './run-cli';

const penguins = readFileSync(join(import.meta.dirname, '../../../media/sample/penguins.csv'), 'utf8');
const stored = (name, settings) => scratchFile(`${name}.coppice.json`, JSON.stringify(settings));

describe('experiment files', () => {
  let fruit;
  before(() => (fruit = scratchFile('orchard.csv', fruitCsv())));

  it('keep a test file relative to the data, though its flag is relative to the current folder', () => {
    const later = scratchFile(
      'later.csv',
      fruitCsv()
        .split('\n')
        .slice(0, 21)
        .join('\n')
        .replace(/(?<=[\n,])\d+(?=[.,])/g, '1$&'),
    );
    const saved = join(dirname(fruit), 'later.coppice.json');
    const inParent = { cwd: join(dirname(fruit), '..'), encoding: 'utf8' };
    const [data, test] = [fruit, later].map((path) => relative(inParent.cwd, path));
    const flags = ['--target', 'ripe', '--test-file', test, '--save-experiment', saved];
    execFileSync(process.execPath, [cliPath(), 'train', data, ...flags], { ...inParent, stdio: 'pipe' });
    assert.equal(JSON.parse(readFileSync(saved, 'utf8')).testFile, 'later.csv');
    assert.equal(coppiceJson('train', saved).rows.test, 20);
  });

  it('read back as they were written, and satisfy their JSON schema', () => {
    const published = z.fromJSONSchema(experimentJsonSchema());
    const name = fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom('__proto__', '"\\\n'));
    const settings = fc.record(
      {
        target: name,
        exclude: fc.array(name),
        seed: fc.nat(),
        stratify: fc.boolean(),
        maxDepth: fc.constantFrom(3, 'none', 'auto'),
        threshold: fc.double({ min: 0, max: 1, noNaN: true }),
        edits: fc.array(fc.record({ path: fc.constantFrom('', 'LR'), column: name })),
      },
      { requiredKeys: ['target'] },
    );
    const property = fc.property(settings, (given) => {
      const file = { data: '../a b/c.csv', experiment: experimentSchema.parse(given) };
      const text = experimentFileText(file);
      assert.deepEqual(parseExperimentFile(text, 'x'), file);
      assert.ok(published.safeParse(JSON.parse(text)).success);
    });
    fc.assert(property, { seed: 1 });
    assert.ok(!published.safeParse({ data: 'a.csv', target: 'y', depth: 3 }).success);
    assert.deepEqual(experimentJsonSchema().required, ['data', 'target']);
  });

  it('hold a relative path and little else, and repeat the model', () => {
    const path = join(dirname(fruit), 'trials', 'a.coppice.json');
    mkdirSync(dirname(path));
    const first = coppiceJson('train', fruit, '--target ripe --model forest --trees 7 --save-experiment', path);
    assert.deepEqual(JSON.parse(readFileSync(path, 'utf8')), {
      ...{ data: '../orchard.csv', target: 'ripe', model: 'forest' },
      ...{ testSize: 0.25, seed: 0, folds: 10, trees: 7 },
    });
    assert.deepEqual(coppiceJson('train', path), first);
  });

  it('repeat a tuned model', () => {
    const path = join(dirname(fruit), 'tuned.coppice.json');
    const tuned = coppiceJson('tune', fruit, '--target ripe --grid min-leaf=7,9 --save-experiment', path);
    const { settings, metrics } = coppiceJson('train', path);
    assert.ok([7, 9].includes(settings.minLeaf));
    assert.deepEqual({ settings, metrics }, { settings: tuned.settings, metrics: tuned.metrics });
  });

  it("give the panel's model, with edits, tuning, renames, a threshold and a test file", async () => {
    const [header, ...rows] = penguins.trim().split('\n');
    const part = (name, isIn) => scratchFile(name, [header, ...rows.filter((_, row) => isIn(row))].join('\n'));
    const data = part('colony.csv', (row) => row % 3 > 0);
    part('colony-test.csv', (row) => row % 3 === 0);
    const experiment = experimentSchema.parse({
      ...{ target: 'Species', testFile: 'colony-test.csv', threshold: 0.9, maxDepth: 2, minLeaf: 4 },
      rename: ['Adelie', 'Gentoo'].map((from) => ({ from, to: 'other' })),
      edits: [{ path: '', column: 'Body Mass (g)', threshold: 4000 }],
      tuning: { metric: 'auc', folds: 10, candidates: 3, rule: 'best', score: 0.9, settings: { minLeaf: 4 } },
    });
    const path = scratchFile('colony.coppice.json', experimentFileText({ data: 'colony.csv', experiment }));
    const panel = await openSession(fileSource(data), { anyDepth: true }).job('train', { experiment });
    const command = coppiceJson('train', path);
    for (const key of ['classes', 'rows', 'model', 'settings', 'metrics']) assert.deepEqual(command[key], panel[key]);
    assert.deepEqual([command.classes, command.rows.test], [['other', 'Chinstrap'], 115]);
    assert.match(coppice('train', path).stdout, /It starts with Body Mass/);
  });

  it('give way to flags, in every command', () => {
    const columns = [{ name: 'weight', type: 'category' }];
    const path = stored('b', { data: 'orchard.csv', target: 'ripe', seed: 3, exclude: ['colour'], columns });
    const flags = '--target ripe --type weight=category --type softness=category --seed 4 --exclude weight';
    for (const command of ['train', 'sweep', 'tune', 'threshold']) {
      const overridden = coppiceJson(command, path, '--seed 4 --exclude weight --type softness=category');
      assert.deepEqual(overridden, coppiceJson(command, fruit, flags), command);
    }
    const types = coppiceJson('inspect', path, '--type softness=category').columns.map(({ type }) => type);
    assert.deepEqual(types, Array(4).fill('category'));
  }).timeout(60_000);

  it('are refused in one sentence', () => {
    const good = { data: 'orchard.csv', target: 'ripe' };
    const cases = [
      [scratchFile('c.coppice.json', '{\n"data": "a"\n"target": 1}'), /not valid JSON.*line 3/],
      [stored('d', { ...good, depth: 3 }), /In "d.coppice.json", there is no setting "depth"/],
      [stored('e', { ...good, maxDepth: 0 }), /maxDepth cannot be 0/],
      [stored('f', { ...good, data: 'gone.csv' }), /"gone.csv" is not there/],
      [stored('g', { target: 'ripe' }), /data is not set/],
      [stored('h', []), /not an experiment/],
    ];
    for (const [path, pattern] of cases) {
      const { status, stderr } = coppice('train', path);
      assert.equal(status, 2);
      assert.match(stderr, pattern);
      assert.match(stderr, /^.*\.\n$/);
    }
    assert.match(coppice('train', fruit, '--target ripe --save-experiment', fruit).stderr, /end its name in/);
    assert.equal(readFileSync(fruit, 'utf8'), fruitCsv());
  }).timeout(60_000);
});
