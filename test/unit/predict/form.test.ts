import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { fieldText } from '../../../src/core/predict/form/fields';
import { readForm } from '../../../src/core/predict/form/read-form';
import { fileSource, openSession, textSource, toCsv } from '../../support/session';

describe('reading the form', () => {
  const ordered = { name: 'x', hasMissing: false, fill: null, center: 0, scale: 1 };
  function read(text, feature, column = {}, range = null) {
    const inputs = {
      features: [{ ...ordered, ...feature }],
      columns: [{ name: 'x', type: feature.type, ...column }],
      profiles: [{ typical: null, range }],
    };
    const { matrix, remarks } = readForm(inputs, [text]);
    return [matrix.values[0], remarks[0]?.kind];
  }
  const [number, date] = [{ type: 'number' }, { type: 'date' }];

  it('reads back any number as it writes it, whatever the decimal mark of the file', () => {
    const finite = fc.double({ noNaN: true, noDefaultInfinity: true }).filter((value) => value !== 0);
    const property = fc.property(finite, fc.constantFrom('point', 'comma'), (value, decimal) =>
      assert.deepEqual(read(fieldText(number, { format: { decimal } }, value), number, { format: { decimal } }), [
        value,
        undefined,
      ]),
    );
    fc.assert(property, { seed: 1 });
  });

  it('takes a comma only where it has one meaning', () => {
    assert.deepEqual(read('45,15', number), [45.15, undefined]);
    assert.deepEqual(read('0,125', number), [0.125, undefined]);
    assert.deepEqual(read('1,234.5', number), [1234.5, undefined]);
    assert.deepEqual(read('8,657', number), [NaN, 'unreadable']);
    assert.deepEqual(read('8,657', number, { format: { decimal: 'comma' } }), [8.657, undefined]);
    assert.deepEqual(read('8.657', number, { format: { decimal: 'comma', shapes: ['9.999'] } }), [8657, undefined]);
  });

  it('fills what is missing or unreadable, and remarks on what is out of range', () => {
    assert.deepEqual(read(' ', { ...number, fill: 3 }), [3, undefined]);
    assert.deepEqual(read('3x3', { ...number, fill: 3 }), [3, 'unreadable']);
    assert.deepEqual(read('5', number, {}, [1, 5]), [5, undefined]);
    assert.deepEqual(read('5.1', number, {}, [1, 5]), [5.1, 'unusual']);
  });

  it('reads day and month in the order of the file, or asks', () => {
    assert.deepEqual(read('31/03/2024', date), [Date.UTC(2024, 2, 31), undefined]);
    assert.deepEqual(read('03/04/2024', date), [NaN, 'unreadable']);
    assert.deepEqual(read('03/04/2024', date, { format: { dateOrder: 'mdy' } }), [Date.UTC(2024, 2, 4), undefined]);
  });

  it('matches a level in another spelling, and pools a new one', () => {
    const [colour, column] = [
      { type: 'category', levels: ['blue', 'red'], pooled: 0 },
      { type: 'category', labels: ['blue', 'red'] },
    ];
    assert.deepEqual(read(' RED', colour, column), [1, undefined]);
    assert.deepEqual(read('green', colour, column), [2, 'unusual']);
    assert.deepEqual(read('', colour, column), [NaN, undefined]);
  });
});

describe('the form and a saved model', () => {
  // The price is 60 for each size, 20 for a red one and 7 from the third day on.
  const rows = Array.from({ length: 240 }, (_, row) => {
    const [size, isRed, day] = [row % 6, Math.floor(row / 6) % 2, 1 + (Math.floor(row / 12) % 4)];
    return [size, isRed ? 'red' : 'blue', `2024-03-0${day}`, 0.5 + 60 * size + 20 * isRed + 7 * (day >= 3)];
  });
  const csv = toCsv(['size', 'colour', 'day', 'price'], rows);
  const experiment = { target: 'price', maxDepth: 'none', features: ['size', 'colour', 'day'] };
  const trained = openSession(textSource(csv));
  let folder, path, saved;
  before(async () => {
    folder = mkdtempSync(join(tmpdir(), 'coppice-'));
    ({ path } = await trained.job('save', { experiment, path: join(folder, 'price.coppice') }));
    saved = openSession(fileSource(path));
  });
  after(() => rmSync(folder, { recursive: true }));

  it('predicts typed values by the rule behind the data, saved or not', async () => {
    for (const [session, model] of [
      [trained, experiment],
      [saved, null],
    ]) {
      const { fields, ranking } = await session.job('form', { experiment: model });
      assert.deepEqual(ranking, ['size', 'colour', 'day']);
      assert.match(fields.find(({ name }) => name === 'day').typical, /^2024-03-0[23]$/);
      const typed = { size: '4', colour: 'red', day: '2024-03-04' };
      const input = { experiment: model, texts: fields.map(({ name }) => typed[name]) };
      assert.equal((await session.job('formPrediction', input)).prediction, 267.5);
      const { baseline, contributions } = await session.job('formReasons', input);
      assert.ok(Math.abs(contributions.reduce((sum, { value }) => sum + value, baseline) - 267.5) < 1e-9);
    }
  });

  it('starts from the row on a line, and refuses a line without one', async () => {
    const { texts, actual } = await trained.job('formRow', { experiment, line: 13 });
    assert.deepEqual([...texts, actual], ['red', '2024-03-01', '5', '320.5']);
    await assert.rejects(trained.job('formRow', { experiment, line: 1 }), /choose one from 2 to 241/);
  });

  it('words the questions of a saved tree as it does with the data', async () => {
    const input = { tree: 0, opening: { room: { levels: 20, ends: 100 } } };
    const words = ({ nodes }) => nodes.map(({ question, rule, rows }) => ({ question, rule, rows }));
    const shown = words(await saved.job('savedTree', input));
    assert.ok(shown.some(({ rule }) => rule.includes('day is after 2024-03-02')));
    assert.deepEqual(shown, words(await trained.job('treeView', { experiment, ...input })));
  });

  it('follows its file, also to a damaged one', async () => {
    const bytes = readFileSync(path);
    const session = openSession({ kind: 'bytes', name: 'price.coppice', version: '1', bytes });
    assert.equal((await session.job('savedFacts', {})).target.name, 'price');
    session.source = { ...session.source, version: '2', bytes: bytes.subarray(0, 500) };
    await assert.rejects(session.job('savedFacts', {}), /"price\.coppice"/);
  });
});
