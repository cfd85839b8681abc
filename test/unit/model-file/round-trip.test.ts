import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { redrawBags } from '../../../src/core/model/bags';
import { Decimals } from '../../../src/core/model-file/trees/decimals';
import { ByteStream } from '../../../src/core/model-file/trees/streams';
import { fingerprintOf } from '../../../src/runtime/fingerprint';
import { randomStream, randomTable } from '../../support/random-table';
import { readAs } from '../../support/read-as';
import { serialRunner } from '../../support/serial-runner';
import { fileSource, textSource, toCsv } from '../../support/session';
import { describeWithSharedData, sharedFile } from '../../support/shared-data';
import { clockTimes } from './clock-times';
import { assertSameBits, assertSameTrees, predictWith, roundTrip } from './models';

describe('a saved model', () => {
  const settings = fc.record({
    model: fc.constantFrom('tree', 'forest'),
    missing: fc.constantFrom('keep', 'impute'),
    minLeaf: fc.integer({ min: 1, max: 3 }),
    maxDepth: fc.constantFrom(2, 'none'),
    scale: fc.boolean(),
  });
  for (const classes of [0, 2, 5]) {
    it(`has the trees and predictions that it was saved with, for ${classes} classes`, async () => {
      const property = fc.asyncProperty(randomTable({ classes }), settings, async ({ text, experiment }, chosen) => {
        const { run, opened } = await roundTrip(textSource(text), { ...experiment, ...chosen, trees: 3, folds: 2 });
        assertSameTrees(opened.model, run.model());
        assert.deepEqual({ ...opened.model, trees: [] }, { ...run.model(), trees: [] });
        assertSameBits(
          await predictWith(opened.model, run.problem.train),
          await run.predictions('train', serialRunner()),
        );
      });
      await fc.assert(property, { seed: 1, numRuns: 30 });
    });
  }

  it('keeps many levels, numbers of full precision, awkward names and its bags', async () => {
    const random = randomStream(2);
    const rows = Array.from({ length: 1500 }, () => {
      const [level, x] = [Math.floor(70 * random()), random() * 1e-3];
      return [`level ${level}`, x, (level % 7) + 1000 * x + random()];
    });
    const text = toCsv(['__proto__', '"a ""b""\\\nc"', 'y'], rows);
    const { run, opened } = await roundTrip(textSource(text), { target: 'y', model: 'forest', trees: 4, minSplit: 4 });
    assert.equal(opened.model.features.length, 2);
    assert.ok(opened.model.trees[0].sets.length > 0);
    assertSameTrees(opened.model, run.model());
    assert.deepEqual([...opened.trainingRows], [...run.problem.train.rows]);
    assertSameBits(redrawBags(opened.model.settings, opened.trainingRows.length).bits, run.fit.forest.bags.bits);
  });

  it('opens and predicts when its data has title rows above a header with a wrapped name', async () => {
    const rows = Array.from({ length: 60 }, (_, i) => [i, i % 3 ? 'pear' : 'fig', i < 30 ? 'small' : 'large']);
    const text = `Harvest report\nSpring\n\n${toCsv(['"weight\n(g)"', 'kind', 'size'], rows)}`;
    const { opened } = await roundTrip(textSource(text), { target: 'size', include: ['weight (g)'], testSize: 0 });
    const { features, target } = opened.model;
    assert.deepEqual(
      features.map(({ heading }) => heading),
      [undefined, 'weight\n(g)'],
    );
    for (const file of [text, toCsv(['weight (g)', 'kind', 'size'], rows)]) {
      const table = await readAs(textSource(file), opened.columns, {}, serialRunner());
      assert.equal(fingerprintOf(table, opened.columns), opened.data.fingerprint);
      const shares = await predictWith(opened.model, {
        columns: table.columns.slice(0, -1),
        rows: Uint32Array.of(0, 59),
      });
      assert.deepEqual(
        [target.classes, [...shares]],
        [
          ['large', 'small'],
          [0, 1, 1, 0],
        ],
      );
    }
  });

  it('keeps any list of doubles to the last bit', () => {
    const decimal = fc.integer().map((whole) => whole / 1000);
    const long = fc.double({ noNaN: true });
    const listOf = (value) =>
      fc.array(fc.tuple(value, fc.integer({ min: 1, max: 2 ** 20 })), { minLength: 1, size: 'medium' });
    const entries = fc.oneof(listOf(fc.oneof(long, decimal, decimal)), listOf(long));
    const property = fc.property(entries, fc.boolean(), (list, areMeans) => {
      const divisors = areMeans ? list.map(([, divisor]) => divisor) : null;
      const values = Float64Array.from(list, ([sum, divisor]) => (areMeans ? sum / divisor : sum));
      const parts = [];
      new Decimals(() => parts[parts.push(new ByteStream()) - 1]).write(values, divisors);
      assertSameBits(new Decimals(() => new ByteStream(parts.shift().written)).read(values.length, divisors), values);
    });
    fc.assert(property, { seed: 3, numRuns: 300 });
  });

  const shop = toCsv(
    ['size', 'kind', 'note', 'y'],
    Array.from({ length: 12 }, (_, i) => [i === 0 ? '' : i * i, i % 3 ? 'pear' : 'fig', 'x', i % 2 ? 'a' : 'b']),
  );
  const shopExperiment = { target: 'y', features: ['size', 'kind'], testSize: 0, maxDepth: 2, threshold: 0.3 };

  it("holds each feature's typical value and range, and the threshold", async () => {
    const { opened } = await roundTrip(textSource(shop), shopExperiment);
    assert.deepEqual(opened.profiles, [
      { typical: 'pear', range: null },
      { typical: 36, range: [1, 121] },
    ]);
    assert.equal(opened.model.decision.threshold, 0.3);
  });

  it('holds the range of clock times exactly', async () => {
    const { opened } = await roundTrip(textSource(clockTimes), { target: 'wait', testSize: 0 });
    assert.deepEqual(opened.profiles[0].range, [600 / 3600, (23 * 3600 + 33 * 60) / 3600]);
  });

  it('knows its data in another dialect, and not after a cell changes', async () => {
    const { opened } = await roundTrip(textSource(shop), shopExperiment);
    const fingerprint = async (text) =>
      fingerprintOf(await readAs(textSource(text), opened.columns, {}, serialRunner()), opened.columns);
    assert.equal(await fingerprint(shop.replaceAll(',', ';').replaceAll('\n', '\r\n')), opened.data.fingerprint);
    assert.notEqual(await fingerprint(shop.replace('121', '122')), opened.data.fingerprint);
    assert.notEqual(await fingerprint(shop.replace('pear', 'fig')), opened.data.fingerprint);
    assert.equal(await fingerprint(shop.replace('kind', 'sort')), null);
  });
});

describeWithSharedData('saved models of public data', () => {
  for (const { file, target, task, exclude } of JSON.parse(readFileSync(sharedFile('tasks.json'), 'utf8'))) {
    it(`predict ${target} in ${file} to the last bit`, async () => {
      const experiment = { target, task, exclude, model: 'forest', trees: 3, minSplit: 3, maxFeatures: 2 };
      const { run, opened } = await roundTrip(fileSource(sharedFile(file)), experiment);
      assertSameBits(await predictWith(opened.model, run.problem.test), await run.predictions('test', serialRunner()));
    });
  }

  it("are under a twentieth of scikit-learn's 72 bytes a node on diamonds, in several groups of trees", async () => {
    const experiment = { target: 'price', model: 'forest', trees: 14, minSplit: 2, maxFeatures: 9 };
    const { run, opened, bytes } = await roundTrip(fileSource(sharedFile('course/diamonds.csv')), experiment);
    assert.ok(20 * bytes.length < 72 * run.model().trees.reduce((nodes, { size }) => nodes + size, 0));
    assertSameBits(await predictWith(opened.model, run.problem.test), await run.predictions('test', serialRunner()));
  });
});
