import assert from 'node:assert/strict';
import fc from 'fast-check';
import { auditColumns } from '../../../src/core/prepare/audit/column-audit';
import { guessTarget } from '../../../src/core/prepare/guess-target';
import { assembleTable } from '../../../src/core/table/assemble';
import { levelCountOf } from '../../../src/core/table/deferred-labels';
import { labelList } from '../../../src/core/table/labels';
import { readBlocks } from '../../../src/jobs/read-blocks';
import { serialRunner } from '../../support/serial-runner';
import { textSource } from '../../support/session';
import { cellsOf, contentOf } from './reading';

const READING = { header: true, columns: [] };
const ignore = () => {};

async function readIn(room, columns) {
  const rows = columns[0].map((_, row) => columns.map((cells) => cells[row]).join());
  const source = textSource([columns.map((_, field) => `c${field}`).join(), ...rows].join('\n'));
  const runner = serialRunner();
  const { blocks, heap, planned, layout } = await readBlocks(
    source,
    READING,
    runner,
    { bytes: 200, records: 1 },
    ignore,
  );
  return assembleTable(blocks, heap, planned, layout, READING, runner.cancelled, { room, limitGarbage: ignore });
}

const isLazy = (column) => !!Object.getOwnPropertyDescriptor(column, 'codes' in column ? 'codes' : 'values').get;
const isDeferred = (column) => Object.getOwnPropertySymbols(column).some((key) => 'code' in column[key]);
const columnOf = (cellAt) => Array.from({ length: 300 }, (_, row) => cellAt(row));

const KINDS = {
  identifiers: columnOf((row) => `id${(row * 7) % 300}`),
  repeatedIdentifiers: columnOf((row) => `p${row % 140}`),
  sparse: columnOf((row) => (row % 9 ? '' : `n${row}`)),
  empty: columnOf((row) => (row % 2 ? '' : '?')),
  constant: columnOf(() => 'same'),
  variants: columnOf((row) => ['oak', 'Oak', 'oak', 'elm', ' elm', 'N/A'][row % 6]),
  totals: columnOf((row) => (row % 4 === 3 && row < 250 ? 'Total' : 'part')),
  sums: columnOf((row) => (row % 4 === 3 && row < 250 ? '6' : `${1 + (row % 4)}`)),
  strays: columnOf((row) => (row % 100 === 50 ? 'oops' : `${row / 8}`)),
  exponents: columnOf((row) => `${1 + (row % 9)}e-${8 + (row % 2)}`),
  dates: columnOf((row) => `2024-01-${10 + (row % 19)}`),
  lateLetters: columnOf((row) => (row > 250 ? `V${row % 5}` : `${row % 5}`)),
};

describe('columns that stay in the blocks for want of room', () => {
  it('are found, audited and read as any others', async () => {
    const summaryOf = (table) => ({
      notices: table.notices,
      levels: table.columns.map((column) => 'codes' in column && levelCountOf(column)),
      target: guessTarget(table)?.name,
      findings: [...auditColumns(table, table.columns, READING)].map(([{ name }, finding]) => [name, finding]),
    });
    const areAlike = async (kinds, room) => {
      const columns = [KINDS.sums, ...kinds.map((kind) => KINDS[kind])];
      const [roomy, cramped] = [await readIn(Infinity, columns), await readIn(room, columns)];
      assert.ok(!roomy.columns.some(isLazy));
      assert.deepEqual(summaryOf(cramped), summaryOf(roomy));
      cramped.columns.toReversed().forEach((column) => cellsOf(cramped, column));
      assert.deepEqual(contentOf(cramped), contentOf(roomy));
    };
    const kinds = fc.array(fc.constantFrom(...Object.keys(KINDS)), { minLength: 1, maxLength: 8 });
    const examples = [[Object.keys(KINDS), 0]];
    await fc.assert(fc.asyncProperty(kinds, fc.nat(30_000), areAlike), { seed: 5, numRuns: 40, examples });
  });

  it('hold the cells of the file, which a look at another column leaves alone', async () => {
    const columns = [KINDS.identifiers, KINDS.sparse, KINDS.repeatedIdentifiers, KINDS.exponents, KINDS.strays];
    const table = await readIn(0, columns);
    assert.ok(table.columns.every(isLazy));
    assert.deepEqual(cellsOf(table, table.columns[0]), columns[0]);
    auditColumns(table, table.columns, READING);
    guessTarget(table);
    assert.deepEqual(table.columns.slice(0, 3).map(isDeferred), [false, true, true]);
    for (const field of [0, 1, 2]) assert.deepEqual(cellsOf(table, table.columns[field]), columns[field]);
    for (const field of [3, 4]) assert.deepEqual([...table.columns[field].values], columns[field].map(Number));
  });

  it('have plain labels in a copy and in a message', async () => {
    for (const copy of [(column) => ({ ...column }), structuredClone]) {
      const column = copy((await readIn(0, [KINDS.variants, KINDS.sparse])).columns[0]);
      assert.deepEqual(labelList(column.levels), ['elm', 'oak']);
      assert.deepEqual(
        [...column.codes],
        columnOf((row) => [2, 2, 2, 1, 1, 0][row % 6]),
      );
    }
  });
});
