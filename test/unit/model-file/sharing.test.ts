import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { unframe } from '../../../src/runtime/model-file/model-frame';
import { textIn } from '../../../src/runtime/model-file/model-text';
import { randomStream } from '../../support/random-table';
import { fileSource, openSession, textSource, toCsv } from '../../support/session';
import { scratchFolder } from './models';

describe('a model file that is shared', () => {
  const folder = scratchFolder();
  const random = randomStream(8);
  const SECRETS = /Zelda|Quorn|Xanadu|Wombat/i;
  const rows = Array.from({ length: 600 }, (_, row) => {
    const dose = random() / 3;
    const age = [`ask Zelda ${row}`, 'Quorn'][row % 300] ?? 20 + (row % 50);
    const job =
      row % 10 === 5 ? `${row % 20 === 5 ? 'Xanadu' : 'XANADU'} ${row % 50 === 5 ? 0 : row}` : `job${row % 4}`;
    return [dose, age, job, 'Wombat clinic', 1000 + Math.round(3e6 * dose + 1e5 * random()) / 1000];
  });
  let sections, summary, path;

  before(async () => {
    const session = openSession(textSource(toCsv(['dose', 'age', 'job', 'site', 'cost'], rows)));
    const experiment = { target: 'cost', model: 'forest', trees: 40, minLeaf: 1, maxFeatures: 3, splitter: 'best' };
    assert.match(JSON.stringify((await session.job('train', { experiment })).notices), /Zelda.*Xanadu.*Wombat/i);
    ({ path } = await session.job('save', { experiment, path: join(folder, 'cost.coppice') }));
    sections = unframe(readFileSync(path), '');
    ({ summary } = textIn(sections));
  });

  it('quotes no cell, and lists no rare label', () => {
    assert.doesNotMatch(JSON.stringify(textIn(sections)), SECRETS);
    assert.match(summary.result.notices.map(({ message }) => message).join(), /"age" has 4 cells that are not numbers/);
  });

  it("lists no column's values", () => {
    assert.deepEqual([...new Set(sections.map(({ tag }) => tag))], ['TEXT', 'ROWS', 'HASH', 'TREE']);
  });

  it("counts the test rows on a grid, without a row's number or value", () => {
    const { points } = summary.report.evaluation;
    const costs = new Set(rows.map((row) => row.at(-1)));
    assert.ok(points.every(({ row, actual }) => row === undefined && !costs.has(actual)));
    assert.equal(
      points.reduce((sum, { count }) => sum + count, 0),
      150,
    );
  });

  it('still gives a report', async () => {
    assert.match(await openSession(fileSource(path)).job('reportHtml', { experiment: null }), /rows near it/);
  });
});
