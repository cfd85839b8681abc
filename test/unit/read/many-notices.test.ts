import assert from 'node:assert/strict';
import { columnsWithNotice } from '../../../src/core/read/infer/column-notices';
import { readAs } from '../../support/read-as';
import { serialRunner } from '../../support/serial-runner';
import { textSource } from '../../support/session';
import { read } from './reading';

const namesOf = (width) => Array.from({ length: width }, (_, field) => `c${field}`);
const fileOf = (width, cells) => [namesOf(width), ...cells.map((cell) => Array(width).fill(cell))].join('\n');

describe('notices of one kind', () => {
  it('stand alone for 200 columns', async () => {
    const { notices } = await read(fileOf(200, ['$1', '$2', '$4']));
    assert.deepEqual(
      notices.map(({ column }) => column),
      namesOf(200),
    );
  });

  it('become one list of the columns after those', async () => {
    const { notices } = await read(fileOf(207, ['$1', '$2', '$4']));
    assert.equal(notices.length, 201);
    assert.match(notices[200].message, /^For 7 more columns \("c200", .*"c204" and 2 more\).*"c0" was read as numbers/);
    assert.deepEqual(columnsWithNotice(notices, 'units-dropped'), namesOf(207));
  });

  it("leave no ambiguous column without the training file's format", async () => {
    const expected = namesOf(207).map((name) => ({ name, type: 'number', format: { decimal: 'comma' } }));
    const source = textSource(fileOf(207, ['"1,250"', '"2,500"', '"7,125"']));
    const { columns } = await readAs(source, expected, { header: true }, serialRunner());
    for (const { values } of columns) assert.deepEqual([...values], [1.25, 2.5, 7.125]);
    assert.equal(columns.length, 207);
  });
});
