import assert from 'node:assert/strict';
import fc from 'fast-check';
import { pieceOf } from '../../../src/core/table/block';
import { countLevels, Counts } from '../../../src/core/table/counts';
import { findLabel } from '../../../src/core/table/find-label';
import { HashIndex } from '../../../src/core/table/hash-index';
import { LabelCoder, UNEVEN } from '../../../src/core/table/label-coder';
import { labelList, packLabels } from '../../../src/core/table/labels';
import { hasVariants, mergeLabels } from '../../../src/core/table/merge-labels';
import { packBlock } from '../../../src/core/table/pack-block';
import { Slabs } from '../../../src/core/table/slabs';
import { heapFor } from '../../../src/core/table/heap';
import { cellsOf, read, readColumn } from './reading';

const SEEDED = { seed: 5, numRuns: 100 };

const sorted = (labels) => [...new Set(labels)].sort((a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b)));
const textsOf = (units, minLength = 0) => fc.string({ unit: fc.constantFrom(...units), minLength, maxLength: 5 });
const columnsOf = (cell) => fc.array(cell, { minLength: 1, maxLength: 600, size: 'max' });

/** With so little room, an index goes through its items in many parts, as it does for millions of them. */
const crampedIndex = (count) => new HashIndex(count, 4);

function codeInParts(cells, blockRows) {
  const heap = heapFor(20 * cells.length, cells.length);
  const pieces = [];
  for (let first = 0; first < cells.length; first += blockRows) {
    const rows = cells.slice(first, first + blockRows).map((cell) => [cell]);
    pieces.push(pieceOf(packBlock({ cells: rows, lines: [...rows.keys()] }, 1, heap, Uint8Array.of(1)), 0));
  }
  const coder = new LabelCoder(heap, cells.length, crampedIndex(cells.length), new Slabs());
  return coder.code(pieces, cells.length, () => true);
}

function decoded({ codes, levels }) {
  const labels = ['', ...labelList(levels)];
  return Array.from(codes, (code) => labels[code]);
}

describe('a column of labels', () => {
  it('has its distinct cells in code point order, however its rows are cut into chunks', async () => {
    const label = fc.string({ unit: fc.constantFrom('a', 'b', 'é', '\ufb01', '😀'), maxLength: 4 });
    const labels = fc.array(label, { minLength: 1, maxLength: 400, size: 'max' });
    const isCoded = async (cells, bytes) => {
      const text = `k,x\n${cells.map((cell) => `k0,${cell}\n`).join('')}`;
      const table = await read(text, { header: true, columns: [{ name: 'x', type: 'text' }] }, { bytes, records: 1 });
      const sorted = [...new Set(cells.filter(Boolean))].sort((a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b)));
      assert.deepEqual(labelList(table.columns[1].levels), sorted);
      assert.deepEqual(cellsOf(table, table.columns[1]), cells);
    };
    await fc.assert(fc.asyncProperty(labels, fc.constantFrom(8, 100, 10_000), isCoded), { ...SEEDED, numRuns: 60 });
  });

  it('is the same when its spellings are indexed in parts', () => {
    const isCoded = (cells, blockRows) => {
      const coded = codeInParts(cells, blockRows);
      const labels = cells.map((cell) => (cell.trim() === '?' ? '' : cell.trim()));
      assert.deepEqual(labelList(coded.levels), sorted(labels.filter(Boolean)));
      assert.deepEqual(decoded(coded), labels);
      assert.equal(coded.missing, labels.filter((label) => !label).length);
      labelList(coded.levels).forEach((label, level) => {
        const lengths = new Set(cells.filter((cell) => cell.trim() === label).map((cell) => cell.length));
        assert.equal(coded.paddings?.[level] === UNEVEN, lengths.size > 1);
      });
    };
    const cells = columnsOf(textsOf(['a', 'b', '?', ' ', 'я']));
    fc.assert(fc.property(cells, fc.integer({ min: 1, max: 300 }), isCoded), SEEDED);
  });

  it('keeps its text when that is too much to copy', async () => {
    const notes = Array.from({ length: 4000 }, (_, row) => `${(row * 7) % 4000} ${'щ'.repeat(200)}`);
    const table = await read(['kind,note', ...notes.map((note, row) => `k${row % 3},${note}`)].join('\n'));
    assert.deepEqual(cellsOf(table, table.columns[1]), notes);
    assert.deepEqual(labelList(table.columns[0].levels), ['k0', 'k1', 'k2']);
  });

  it('is searched for a whole label, not for the start of one', () => {
    const label = textsOf(['a', 'b', '😀'], 1);
    const isFound = (labels, wanted) =>
      assert.equal(findLabel(packLabels(sorted(labels)), wanted), sorted(labels).indexOf(wanted));
    fc.assert(fc.property(fc.array(label, { maxLength: 100, size: 'max' }), label, isFound), SEEDED);
  });
});

describe('merging labels', () => {
  it('keeps the commonest spelling of each, or the first on a tie', () => {
    const isMerged = (cells) => {
      const coded = codeInParts(cells, 50);
      const counts = countLevels(coded.codes, coded.levels.starts.length);
      const isAnyAlike = hasVariants(coded, crampedIndex(cells.length));
      const merges = mergeLabels(coded, counts, crampedIndex(cells.length));

      const countOf = (spelling) => cells.filter((cell) => cell === spelling).length;
      const ranked = [...new Set(cells)].sort((a, b) => countOf(b) - countOf(a));
      const keptFor = (cell) => ranked.find((spelling) => spelling.toLowerCase() === cell.toLowerCase());
      const expected = cells.map(keptFor);
      assert.deepEqual(decoded({ codes: coded.codes, levels: merges.levels }), expected);
      assert.deepEqual(labelList(merges.levels), sorted(expected));
      assert.equal(merges.count, ranked.length - new Set(expected).size);
      assert.equal(isAnyAlike, ranked.length > new Set(expected).size);
      assert.deepEqual(merges.rows, [...cells.keys()].filter((row) => cells[row] !== expected[row]).slice(0, 10));
      for (const [from, into] of merges.pairs) assert.equal(into, keptFor(from));
    };
    fc.assert(fc.property(columnsOf(textsOf(['a', 'A', 'b', 'B', 'c'], 3)), isMerged), { ...SEEDED, numRuns: 30 });
  });

  it('names three merges and counts the rest', async () => {
    const words = ['ash', 'elm', 'fir', 'oak', 'yew'];
    const { notices } = await readColumn([...words, ...words, ...words.map((word) => word.toUpperCase())]);
    assert.match(notices[0].message, /"ASH" into "ash", "ELM" into "elm", "FIR" into "fir" and 2 more\.$/);
  });
});

describe('counts in a byte each', () => {
  it('are exact, however large', () => {
    const areExact = (wanted) => {
      const counts = new Counts(wanted.length);
      wanted.forEach((count, slot) => Array.from({ length: count }, () => counts.add(slot)));
      assert.deepEqual(
        wanted.map((_, slot) => counts.at(slot)),
        wanted,
      );
      assert.deepEqual(
        [counts.distinct, counts.total],
        [wanted.filter(Boolean).length, wanted.reduce((a, b) => a + b, 0)],
      );
    };
    const examples = [[[127, 128, 255, 256, 383, 384, 70_000]]];
    fc.assert(fc.property(fc.array(fc.nat(1000)), areExact), { ...SEEDED, examples });
  });
});
