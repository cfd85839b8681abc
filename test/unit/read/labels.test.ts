import assert from 'node:assert/strict';
import fc from 'fast-check';
import { findLevel, levelList, packLevels } from '../../../src/core/table/levels';
import { cellsOf, read, readColumn } from './reading';

const SEEDED = { seed: 5, numRuns: 100 };

const sorted = (labels) => [...new Set(labels)].sort((a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b)));
const textsOf = (units, minLength = 0) => fc.string({ unit: fc.constantFrom(...units), minLength, maxLength: 5 });
const columnsOf = (cell) => fc.array(cell, { minLength: 1, maxLength: 600, size: 'max' });

const readInChunks = async (cells, bytes) => {
  const text = `k,x\n${cells.map((cell) => `k0,${cell}\n`).join('')}`;
  const table = await read(text, { header: true, columns: [{ name: 'x', type: 'category' }] }, { bytes, records: 1 });
  return { table, column: table.columns[1] };
};

describe('a column of labels', () => {
  it('has its distinct cells in code point order, however its rows are cut into chunks', async () => {
    const label = fc.string({ unit: fc.constantFrom('a', 'b', 'é', '\ufb01', '😀'), maxLength: 4 });
    const labels = fc.array(label, { minLength: 1, maxLength: 400, size: 'max' });
    const isCoded = async (cells, bytes) => {
      const text = `k,x\n${cells.map((cell) => `k0,${cell}\n`).join('')}`;
      const table = await read(text, { header: true, columns: [{ name: 'x', type: 'text' }] }, { bytes, records: 1 });
      const sorted = [...new Set(cells.filter(Boolean))].sort((a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b)));
      assert.deepEqual(levelList(table.columns[1].levels), sorted);
      assert.deepEqual(cellsOf(table, table.columns[1]), cells);
    };
    await fc.assert(fc.asyncProperty(labels, fc.constantFrom(8, 100, 10_000), isCoded), { ...SEEDED, numRuns: 60 });
  });

  it('keeps its text when that is too much to copy', async () => {
    const notes = Array.from({ length: 4000 }, (_, row) => `${(row * 7) % 4000} ${'щ'.repeat(200)}`);
    const table = await read(['kind,note', ...notes.map((note, row) => `k${row % 3},${note}`)].join('\n'));
    assert.deepEqual(cellsOf(table, table.columns[1]), notes);
    assert.deepEqual(levelList(table.columns[0].levels), ['k0', 'k1', 'k2']);
  });

  it('is searched for a whole label, not for the start of one', () => {
    const label = textsOf(['a', 'b', '😀'], 1);
    const isFound = (labels, wanted) =>
      assert.equal(findLevel(packLevels(sorted(labels)), wanted), sorted(labels).indexOf(wanted));
    fc.assert(fc.property(fc.array(label, { maxLength: 100, size: 'max' }), label, isFound), SEEDED);
  });
});

describe('merging labels', () => {
  it('keeps the commonest spelling of each, or the first on a tie', async () => {
    const isMerged = async (cells) => {
      const { table, column } = await readInChunks(cells, 200);
      const countOf = (spelling) => cells.filter((cell) => cell === spelling).length;
      const ranked = [...new Set(cells)].sort((a, b) => countOf(b) - countOf(a));
      const expected = cells.map((cell) => ranked.find((spelling) => spelling.toLowerCase() === cell.toLowerCase()));
      assert.deepEqual(cellsOf(table, column), expected);
      assert.deepEqual(levelList(column.levels), sorted(expected));
      const changed = [...cells.keys()].filter((row) => cells[row] !== expected[row]);
      assert.deepEqual(
        table.notices[0]?.lines ?? [],
        changed.slice(0, 10).map((row) => row + 2),
      );
    };
    await fc.assert(fc.asyncProperty(columnsOf(textsOf(['a', 'A', 'b', 'B', 'c'], 3)), isMerged), {
      ...SEEDED,
      numRuns: 30,
    });
  });

  it('keeps apart codes that differ only in case', async () => {
    const codes = ['aB3x', 'Ab3X', 'qQ7z', 'Zr9T'];
    assert.deepEqual((await readColumn([...codes, ...codes, 'aB3x'])).cells, [...codes, ...codes, 'aB3x']);
    assert.deepEqual((await readColumn(['iPhone13', 'iPhone13', 'iphone13', 'iPhone12'])).cells.slice(2), [
      'iPhone13',
      'iPhone12',
    ]);
  });

  it('names three merges and counts the rest', async () => {
    const words = ['ash', 'elm', 'fir', 'oak', 'yew'];
    const { notices } = await readColumn([...words, ...words, ...words.map((word) => word.toUpperCase())]);
    assert.match(notices[0].message, /"ASH" into "ash", "ELM" into "elm", "FIR" into "fir" and 2 more\.$/);
  });
});
