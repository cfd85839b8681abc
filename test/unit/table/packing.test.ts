import assert from 'node:assert/strict';
import fc from 'fast-check';
import { auditColumns } from '../../../src/core/prepare/audit/column-audit';
import { cellsInTurn, distinctInColumn, unpack, withPackedValues } from '../../../src/core/table/column-values';
import { MOST_PACKED_BYTES, NumberPacker } from '../../../src/core/table/packed-numbers';
import { lineInRuns, linesOf, packLines, withLines } from '../../../src/core/table/row-lines';
import { read } from './reading';

const SEEDED = { seed: 5, numRuns: 200 };

function pack(numbers) {
  const room = new Uint8Array(MOST_PACKED_BYTES * numbers.length);
  const packer = new NumberPacker(room);
  for (const number of numbers) packer.add(number);
  return { bytes: room.subarray(0, packer.at), fitsSingle: packer.fitsSingle };
}

/** In parts of up to 100 numbers, with an empty one first. */
function packInParts(numbers) {
  const runs = Array.from({ length: 1 + Math.ceil(numbers.length / 100) }, (_, run) =>
    numbers.slice(Math.max(0, 100 * run - 100), 100 * run),
  );
  const parts = () => runs.map((run) => pack(run).bytes).values();
  return { parts, rowCount: numbers.length, fitsSingle: pack(numbers).fitsSingle };
}

const aboutColumn = (name, numbers) => ({
  name,
  field: 0,
  type: 'number',
  missing: numbers.filter(Number.isNaN).length,
});
const packedColumn = (name, numbers) => withPackedValues(aboutColumn(name, numbers), packInParts(numbers));

const decimal = fc
  .tuple(fc.oneof(fc.integer({ min: -300, max: 300 }), fc.integer()), fc.nat(7))
  .map(([digits, decimals]) => Number(`${digits}e-${decimals}`));
const anyNumbers = fc.array(fc.oneof(decimal, fc.double(), fc.constant(NaN)), { maxLength: 600, size: 'max' });

describe('packed numbers', () => {
  it('come back exactly, in turn or all at once', () => {
    const comeBack = (numbers) => {
      const expected = numbers.map((number) => number + 0);
      const cells = cellsInTurn(packedColumn('x', numbers));
      assert.deepEqual(
        numbers.map(() => cells.next()),
        expected,
      );
      assert.deepEqual([...unpack(packInParts(numbers))], expected);
    };
    fc.assert(fc.property(anyNumbers, comeBack), SEEDED);
  });

  it('take no more bytes than their text and its delimiter', () => {
    const fits = (number) => pack([number]).bytes.length <= String(number).length + 1;
    fc.assert(fc.property(decimal, fits), SEEDED);
    for (const number of [NaN, 0, 9, 99]) assert.equal(pack([number]).bytes.length, 1);
  });

  it('are plain values in a copy of their column and in a message', () => {
    const numbers = [1, NaN, 0.1];
    for (const copy of [(column) => ({ ...column }), structuredClone]) {
      const column = packedColumn('x', numbers);
      assert.deepEqual(distinctInColumn(column, 2), [0.1, 1]);
      assert.deepEqual(copy(column), { ...aboutColumn('x', numbers), values: Float64Array.from(numbers) });
      assert.equal(distinctInColumn(column, 1), null);
    }
  });

  it('are audited as they lie', () => {
    const rows = Array.from({ length: 600 }, (_, row) => row);
    const columns = [
      packedColumn(
        'a',
        rows.map((row) => row + 1),
      ),
      packedColumn(
        'b',
        rows.map(() => 2.5),
      ),
      packedColumn(
        'user_id',
        rows.map((row) => 1e12 + 7919 * (row >> 1)),
      ),
      packedColumn(
        'c',
        rows.map((row) => (row * row) % 7),
      ),
    ];
    const findings = auditColumns({ headerLine: 1 }, columns, { columns: [] });
    assert.deepEqual(
      columns.map((column) => findings.get(column)?.says),
      ['numbers the rows', 'is always', 'is an identifier', undefined],
    );
    assert.equal(findings.get(columns[1]).cell, 2.5);
    assert.deepEqual(findings.get(columns[2]).repeats, { count: 300, rows: [1, 3, 5, 7, 9, 11, 13, 15, 17, 19] });
  });

  it('hold a large file of digits and empty cells', async () => {
    const repeats = 150_000;
    const table = await read(`a,b,c\n${'1,,0.1\n2,7,\n'.repeat(repeats)}`);
    const pairs = [
      [1, 2],
      [NaN, 7],
      [0.1, NaN],
    ];
    table.columns.forEach((column, field) => {
      assert.ok(Object.getOwnPropertyDescriptor(column, 'values').get, 'it is packed');
      assert.equal(column.values.length, 2 * repeats);
      assert.ok(column.values.every((value, row) => Object.is(value, pairs[field][row % 2])));
    });
    assert.equal(table.lines.at(-1), 2 * repeats + 1);
  });
});

describe('the lines of rows', () => {
  it('come back from their runs', () => {
    const steps = fc.array(fc.array(fc.oneof(fc.constant(1), fc.integer({ min: 1, max: 100_000 }))));
    const comeBack = (stepsOfRuns) => {
      let line = 0;
      const lists = stepsOfRuns.map((run) => run.map((step) => (line += step)));
      const runs = lists.map(packLines);
      assert.deepEqual([...withLines({}, runs).lines], lists.flat());
      lists.flat().forEach((expected, row) => assert.equal(lineInRuns(runs, row), expected));
      assert.deepEqual(
        linesOf(withLines({}, runs), [...lists.flat().keys()].reverse()),
        lists.flat().reverse().slice(0, 10),
      );
    };
    fc.assert(fc.property(steps, comeBack), SEEDED);
  });
});
