import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { parseTables, stringifyTables } from '../../../src/core/store/json-tables';
import { findNeighbours, neighbourSource } from '../../../src/core/store/neighbours';
import { shorten, shortProfile } from '../../../src/core/store/shorten';
import { unframe } from '../../../src/jobs/model-frame';
import { randomStream } from '../../support/random-table';
import { serialRunner } from '../../support/serial-runner';
import { fileSource, openSession, textSource, toCsv, trainOn } from '../../support/session';
import { longNumbers } from './long-numbers';
import { assertSameBits, assertSameTrees, penguins, predictWith, roundTrip, scratchFolder } from './models';

const listsValues = (bytes) => unframe(bytes, '').some(({ tag }) => tag === 'VALS');
const forest = { target: 'y', model: 'forest', trees: 12, minSplit: 2, splitter: 'best', maxFeatures: 1 };

describe('thresholds between numbers of full precision', () => {
  const variants = [{}, { missing: 'impute', scale: true }, { bootstrap: false }, { splitter: 'random', minLeaf: 2 }];
  for (const variant of variants) {
    it(`are kept to the last bit as pairs of values, with ${JSON.stringify(variant)}`, async () => {
      const { run, opened, bytes } = await roundTrip(textSource(longNumbers), { ...forest, ...variant });
      assert.ok(listsValues(bytes));
      assertSameTrees(opened.model, run.model());
      assertSameBits(await predictWith(opened.model, run.problem.test), await run.predictions('test', serialRunner()));
    });
  }

  it('all have a pair where no value is missing, in any group of trees', async () => {
    const run = await trainOn(longNumbers, { ...forest, features: ['a'] });
    const later = run.model().trees.slice(5);
    const found = findNeighbours(later, 5, neighbourSource(run.model(), run.problem.train));
    const paired = found.flatMap(({ above }) => [...above]).filter((place) => place > 0).length;
    assert.equal(
      paired,
      later.reduce((splits, { size }) => splits + (size - 1) / 2, 0),
    );
  });

  it("list no column's values for a single tree, nor for short decimals", async () => {
    const tree = await roundTrip(textSource(longNumbers), { target: 'y', maxDepth: 'none' });
    const short = await roundTrip(fileSource(penguins), { ...forest, target: 'Body Mass (g)', trees: 40 });
    assert.deepEqual([listsValues(tree.bytes), listsValues(short.bytes)], [false, false]);
  });

  it('list none where they lie between the edges of bins', async () => {
    const random = randomStream(1);
    const rows = Array.from({ length: 14_000 }, () => Array.from({ length: 4 }, () => random() / 3));
    const { bytes } = await roundTrip(textSource(toCsv([...'abcy'], rows)), {
      ...forest,
      trees: 40,
      minLeaf: 8,
      maxFeatures: 3,
    });
    assert.ok(!listsValues(bytes));
  });

  const folder = scratchFolder();
  it("make a whole file under a tenth of scikit-learn's 72 bytes a node, with five rows a leaf", async () => {
    const random = randomStream(4);
    const rows = Array.from({ length: 1000 }, () => {
      const x = Array.from({ length: 6 }, () => random() + random() / 2 ** 32);
      return [...x, 10 * Math.sin(Math.PI * x[0] * x[1]) + 20 * (x[2] - 0.5) ** 2 + 10 * x[3] + 5 * x[4] + random()];
    });
    const session = openSession(textSource(toCsv([...'abcdefy'], rows)));
    const [experiment, path] = [{ target: 'y', model: 'forest', minLeaf: 5 }, join(folder, 'friedman.coppice')];
    await session.job('save', { experiment, path });
    const { trees } = (await session.run(experiment, serialRunner())).model();
    assert.ok(10 * readFileSync(path).length < 72 * trees.reduce((nodes, { size }) => nodes + size, 0));
  });
});

describe("a model file's text", () => {
  it('keeps any JSON, with lists of like objects as tables', () => {
    const row = fc.record({ name: fc.string(), '#keys': fc.string(), more: fc.jsonValue() }, { requiredKeys: [] });
    const value = fc.oneof(fc.jsonValue(), fc.array(row), fc.array(fc.record({ rows: fc.array(row) })));
    const property = fc.property(value, (json) => {
      assert.equal(JSON.stringify(parseTables(stringifyTables(json))), JSON.stringify(json));
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
    assert.equal(stringifyTables([1, 2, 3, 4].map((n) => ({ n }))), '{"#keys":["n"],"#columns":[[1,2,3,4]]}');
    assert.throws(() => parseTables('{"#keys":["a","b"],"#columns":[[1],[]]}'), { name: 'Damaged' });
  });

  it('drops only digits that nobody typed and no chart shows', () => {
    assert.equal(shorten(Math.PI, 5), 3.1416);
    assert.equal(shorten(1e6 + Math.PI, 5, 2), 1000003.142);
    for (const kept of [0, 1234.56789, 1700000000123, 5e-324]) assert.equal(shorten(kept, 5), kept);
  });

  it('never narrows a range', () => {
    const finite = fc.double({ noNaN: true, noDefaultInfinity: true });
    const property = fc.property(fc.tuple(finite, finite, finite), (three) => {
      const [least, middle, greatest] = three.sort((a, b) => a - b);
      const { typical, range } = shortProfile({ typical: middle, range: [least, greatest] });
      assert.ok(range[0] <= least && greatest <= range[1] && range.every(Number.isFinite));
      assert.ok(range[0] <= typical && typical <= range[1]);
    });
    fc.assert(property, { seed: 2, numRuns: 500 });
  });
});
