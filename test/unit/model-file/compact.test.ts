import assert from 'node:assert/strict';
import fc from 'fast-check';
import { parseTables, stringifyTables } from '../../../src/core/model-file/json-tables';
import { shorten, shortProfile } from '../../../src/core/model-file/shorten';
import { unframe } from '../../../src/runtime/model-file/model-frame';
import { serialRunner } from '../../support/serial-runner';
import { textSource } from '../../support/session';
import { longNumbers } from './long-numbers';
import { assertSameBits, assertSameTrees, predictWith, roundTrip } from './models';

const listsValues = (bytes) => unframe(bytes, '').some(({ tag }) => tag === 'VALS');
const forest = { target: 'y', model: 'forest', trees: 12, minSplit: 2, splitter: 'best', maxFeatures: 1 };

describe('thresholds between numbers of full precision', () => {
  const variants = [{}, { missing: 'impute', scale: true }, { bootstrap: false }, { splitter: 'random', minLeaf: 2 }];
  for (const variant of variants) {
    it(`are kept to the last bit , with ${JSON.stringify(variant)}`, async () => {
      const { run, opened, bytes } = await roundTrip(textSource(longNumbers), { ...forest, ...variant });
      assert.ok(!listsValues(bytes));
      assertSameTrees(opened.model, run.model());
      assertSameBits(await predictWith(opened.model, run.problem.test), await run.predictions('test', serialRunner()));
    });
  }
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
