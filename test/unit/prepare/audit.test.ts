import assert from 'node:assert/strict';
import { withoutParts } from '../../../src/core/table/part';
import fc from 'fast-check';
import { twinsOf } from '../../../src/core/prepare/audit/repeated-rows';
import { openSession, textSource } from '../../support/session';
import { codesOf, coin, featuresOf, generate, noise, noticeOf, problemOf } from './problems';

const withColumn = (name, make) => generate(300, { a: noise, y: coin, [name]: make });
const fixed = (text, settings, notice, fix = 0) => problemOf(text, { ...settings, ...notice.fixes[fix].patch });

describe('the audit', () => {
  for (const [what, name, make, reason] of [
    ['row numbers', 'c', (i) => i + 1, 'row-number'],
    ['shuffled row numbers', 'c', (i) => (i * 7) % 300, 'row-number'],
    ['row numbers with gaps', 'c', (i) => Math.floor(i * 1.2), 'row-number'],
    ['a counter that restarts', 'c', (i) => (i < 130 ? i + 1 : i - 129), 'row-number'],
    ['row numbers named row', 'row', (i) => i + 1, 'row-number'],
    ['numbers of samples in runs of one length', 'sample no', (i) => 1 + (i % 100), 'row-number'],
    ['an id with a time in its name', 'day_pass_id', (i) => (i * 7919) % 100003, 'identifier'],
    ['row numbers from 1001', 'c', (i) => i + 1001, 'row-number'],
    ['typed row numbers with a blank and a repeat', 'c', (i) => (i === 7 ? '' : i === 90 ? 90 : i + 1), 'row-number'],
    ['numbers named as a key in Russian', 'Идентификатор', (i) => (i * 7919) % 100003, 'identifier'],
    ['tax numbers', 'CPF', (i) => 1e10 + i * 7919, 'identifier'],
    ['phone numbers', 'phone', (i, _, random) => 6e8 + Math.floor(1e8 * random), 'identifier'],
    ['phone numbers of several lengths', 'Teléfono', (i) => 10 ** (9 + (i % 3)) + i * 7919, 'identifier'],
    ['invoice numbers', 'invoice', (i) => 536_365 + ((i * 7919) % 10_007), 'identifier'],
    ['short numbers of tickets', 'Ticket No.', (i) => (i * 7919) % 100003, 'identifier'],
    ['codes', 'c', (i) => `K-${i * 37}`, 'identifier'],
    ['numbers named as a key', 'orderKey', (i) => (i * 7919) % 100003, 'identifier'],
    ['prose', 'c', (i) => `it was seen ${i} times`, 'free-text'],
    ['a constant', 'c', () => 5, 'constant'],
    ['the target in other words', 'c', (_, { y }) => (y === 'cat' ? 1 : 0), 'restates-target'],
  ]) {
    it(`leaves out ${what}, until asked to use the column`, async () => {
      const text = withColumn(name, make);
      const problem = await problemOf(text);
      assert.deepEqual(problem.leftOut, [{ column: name, reason }]);
      assert.deepEqual(featuresOf(problem), ['a']);
      for (const used of [
        await fixed(text, {}, noticeOf(problem, reason)),
        await problemOf(text, { features: ['a', name] }),
      ]) {
        assert.deepEqual(
          withoutParts(used.train.columns).map((column) => column.name),
          ['a', name],
        );
        assert.deepEqual(codesOf(used), reason === 'restates-target' ? ['leak'] : []);
      }
    });
  }

  for (const [what, name, make] of [
    ['a measurement whose values all differ', 'c', (i) => 500 + ((i * 7919) % 100003)],
    ['a measurement sorted by value', 'c', (i) => i * i + 3],
    ['one row for each year', 'c', (i) => 1720 + i],
    ['the hour of the day', 'c', (i) => i % 24],
    ['years named as an id', 'seasonID', (i) => 1950 + (i % 60)],
    ['weeks counted from 1', 'Week No.', (i) => i + 1],
    ['days counted from 0', 'days_since_sowing', (i) => i],
    ['the rows of a field', 'Row', (i) => 1 + (i % 25)],
    ['the rows of a field with uneven sides', 'row', (i) => (i < 130 ? i + 1 : i - 129)],
    ['a side of a grid', 'c', (i) => 1 + (i % 100)],
    ['a position within many groups', 'visit number', (i) => 1 + (i % 17)],
    ['a few kinds named as an id', 'type_id', (i, _, random) => Math.floor(random * 8)],
    ['a count named as a number', 'cell number', (i, _, random) => Math.floor(random * 90)],
    ['a count named as a number in Spanish', 'Nº de habitantes', (i) => 500 + ((i * 7919) % 100003)],
    ['the amounts of invoices', 'invoice', (i) => Math.round(2e5 * 1.02 ** ((i * 7) % 300))],
    ['long measurements of one length', 'population', (i) => 2e7 + i * 7919],
    ['a measurement named as a number', 'Reynolds number', (i) => Math.round(2000 * 1.03 ** ((i * 7) % 300))],
    ['direct sunlight', 'DNI', (i) => 100 + ((i * 7919) % 811)],
    ['days without a year', 'c', (i) => `${1 + (i % 28)}-${['mar', 'abr', 'ago'][i % 3]}`],
    ['a value that is there or not', 'c', (i) => (i % 3 ? 'x' : '')],
    ['a strong, honest predictor', 'c', (_, { y }, random) => random + (y === 'cat' ? 0.85 : 0)],
  ]) {
    it(`says nothing of ${what}`, async () => {
      const problem = await problemOf(withColumn(name, make));
      assert.deepEqual([featuresOf(problem), problem.notices], [['a', name], []]);
    });
  }

  for (const [what, count, make, isLeftOut] of [
    ["R's row names after a filter", 300, (i) => 3 * i + (i % 3) + 51, true],
    ["pandas' index after a sample", 300, (i) => (i * 7919) % 3001, true],
    ['the row names of a few rows', 12, (i) => i + 1, true],
    ['years', 100, (i) => 1920 + i, false],
    ['a measurement whose values all differ', 300, (i) => 500 + ((i * 7919) % 100003), false],
    ['wavelengths at even steps', 100, (i) => 400 + 5 * i, false],
    ['sorted weights', 100, (i) => 2500 + 15 * i + (i % 4), false],
    ['a few sorted ages', 12, (i) => 18 + 5 * i + (i % 3), false],
    ['the hour of the day', 300, (i) => i % 24, false],
    ['a few ages that happen to differ', 12, (i) => 18 + ((i * 23) % 61), false],
  ]) {
    it(`${isLeftOut ? 'leaves out' : 'keeps'} a first column without a name that holds ${what}`, async () => {
      const problem = await problemOf(generate(count, { '': make, a: noise, y: coin }));
      assert.deepEqual(featuresOf(problem), isLeftOut ? ['a'] : ['a', 'column_1']);
    });
  }

  it('finds the sum whose cut-off gives two classes, but not one that only comes near', async () => {
    const item = (_, __, random) => Math.floor(4 * random);
    const items = { a: item, b: item, other: noise, c: item, d: item, e: item, more: noise };
    const withSlack = (slack) =>
      generate(600, {
        ...items,
        y: (_, { a, b, c, d, e }, random) => (a + b + c + d - e + slack * random >= 6 ? 'high' : 'low'),
      });
    const { message } = noticeOf(await problemOf(withSlack(0)), 'leak');
    assert.match(message, /^A cut-off on "a" \+ "b" \+ "c" \+ "d" − "e" gives "y"/);
    assert.deepEqual(codesOf(await problemOf(withSlack(2))), []);
  });

  for (const labels of [
    ['low', 'medium', 'high'],
    ['none', 'mild', 'moderate', 'marked', 'severe'],
  ]) {
    it(`finds the sum whose bands are ${labels.length} classes, but not one that only comes near`, async () => {
      const item = (_, __, random) => Math.floor(4 * random);
      const cuts = labels.length === 3 ? [7, 11] : [6, 8, 10, 13];
      const withSlack = (slack) =>
        generate(800, {
          ...{ a: item, b: item, other: noise, c: item, d: item, e: item, f: item, more: noise },
          y: (_, { a, b, c, d, e, f }, random) =>
            labels[cuts.filter((cut) => a + b + c + d + e + (3 - f) + slack * random >= cut).length],
        });
      const { message } = noticeOf(await problemOf(withSlack(0)), 'leak');
      assert.match(message, /^Cut-offs on "a" \+ "b" \+ "c" \+ "d" \+ "e" − "f" give "y"/);
      assert.deepEqual(codesOf(await problemOf(withSlack(2))), []);
    });
  }

  it('finds the total of nine items that agree with one another', async () => {
    const names = [...'abcdefghi'];
    const item = (i, _, random) => Math.floor(2.5 * random + ((i * 7) % 16) / 10);
    const others = Object.fromEntries([...'mnopqrstuv'].map((name) => [name, noise]));
    const y = (_, row) => (names.reduce((sum, name) => sum + row[name], 0) >= 10 ? 'high' : 'low');
    const text = generate(1000, { ...Object.fromEntries(names.map((name) => [name, item])), ...others, y });
    const { message } = noticeOf(await problemOf(text), 'leak');
    assert.ok(message.startsWith(`A cut-off on ${names.map((name) => `"${name}"`).join(' + ')} gives`));
  });

  it('learns from clock times, and calls none an identifier', async () => {
    const problem = await problemOf(withColumn('c', (i) => `${8 + (i % 9)}:${10 + (i % 10)}`));
    assert.deepEqual([featuresOf(problem), codesOf(problem)], [['a', 'c'], ['clock-times']]);
  });

  it('finds no cut-off by luck among many columns', async () => {
    const columns = Object.fromEntries(Array.from({ length: 2000 }, (_, index) => [`c${index}`, noise]));
    assert.deepEqual(codesOf(await problemOf(generate(24, { ...columns, y: coin }), { testSize: 0 })), []);
  });

  it('leaves out a numeric target in other units', async () => {
    const text = generate(200, { a: noise, y: noise, c: (_, { y }) => -Math.log(y) });
    assert.deepEqual((await problemOf(text)).leftOut, [{ column: 'c', reason: 'restates-target' }]);
  });

  it('warns of a column that gives a rare class away, and of the imbalance', async () => {
    const y = (i) => (i % 100 ? 'no' : 'yes');
    const text = generate(4000, { a: noise, y, c: (_, row, random) => (row.y === 'yes' ? random : '') });
    const problem = await problemOf(text);
    assert.deepEqual(codesOf(problem), ['leak', 'imbalance']);
    assert.deepEqual(codesOf(await fixed(text, {}, problem.notices[0])), ['imbalance']);
    assert.deepEqual(codesOf(await fixed(text, {}, problem.notices[1])), ['leak']);
  });

  it('judges the imbalance by weight', async () => {
    const text = generate(400, { a: noise, y: (i) => (i % 2 ? 'no' : 'yes'), w: (i) => (i % 2 ? 9 : 1) });
    const { notices } = await problemOf(text, { weight: 'w' });
    assert.match(notices.find(({ code }) => code === 'imbalance').message, /^90(\.0)?% .* "no" by weight/);
  });

  it('finds sums and differences, but not any linear law', async () => {
    const parts = { a: noise, b: noise, c: noise, d: noise };
    const problem = await problemOf(generate(400, { ...parts, y: (_, { a, b, d }) => (a - b + d).toFixed(3) }));
    assert.match(noticeOf(problem, 'leak').message, /^"a" \+ "d" − "b" gives "y"/);
    assert.deepEqual(codesOf(await problemOf(generate(400, { ...parts, y: (_, { a, b }) => 1.3 * a + b }))), []);
  });

  it('warns of copied rows, but not of those that few values make equal', async () => {
    const text = generate(400, {
      a: (i) => Math.sin(i >> 1),
      b: (i) => Math.cos(i >> 1),
      y: (i) => ((i >> 1) % 3 ? 'p' : 'q'),
    });
    const problem = await problemOf(text);
    const training = new Set(problem.train.rows);
    const copies = [...problem.test.rows].filter((row) => training.has(row ^ 1));
    const notice = noticeOf(problem, 'repeated-rows');
    assert.ok(notice.message.startsWith(`${copies.length} of the 100 test rows`));
    assert.equal(notice.lines[0], copies[0] + 2);
    assert.equal((await fixed(text, {}, notice)).test.rows.length, 100 - copies.length);
    assert.deepEqual(codesOf(await problemOf(generate(400, { a: coin, b: coin, y: coin }))), []);
  });

  it('finds the repeated rows that comparing every pair finds', () => {
    const row = fc.array(fc.constantFrom(0, -0, 1.5, NaN), { minLength: 5, maxLength: 5 });
    const property = fc.property(fc.array(row, { minLength: 2, maxLength: 120, size: 'max' }), (data) => {
      const columns = data[0].map((_, j) => ({ type: 'number', values: Float64Array.from(data, (cells) => cells[j]) }));
      const [known, rows] = [0, 1].map((side) => Uint32Array.from(data.keys()).filter((i) => i % 2 === side));
      const expected = [...rows.keys()].filter((i) => known.some((other) => `${data[other]}` === `${data[rows[i]]}`));
      const twins = twinsOf(columns, known, rows);
      assert.deepEqual(
        [...twins.keys()].filter((i) => twins[i] >= 0),
        expected,
      );
      for (const i of expected) assert.equal(`${data[known[twins[i]]]}`, `${data[rows[i]]}`);
    });
    fc.assert(property, { seed: 1 });
  });

  it('offers a split by an identifier that repeats', async () => {
    const text = withColumn('patient_id', (i) => 100 + (i % 60));
    const problem = await fixed(
      text,
      {},
      noticeOf(await problemOf(text, { splitBy: 'random' }), 'repeated-identifier'),
    );
    assert.deepEqual([problem.notices, problem.leftOut], [[], [{ column: 'patient_id', reason: 'splits-rows' }]]);
  });

  it('counts repeats of an identifier among the rows in use', async () => {
    const visits = { patient_id: (i) => 500 + (i >> 1), a: (i, _, random) => (i % 2 && i > 40 ? '' : random) };
    const firstOnly = (i, row, random) => (i % 2 ? '' : coin(i, row, random));
    assert.deepEqual(codesOf(await problemOf(generate(200, { ...visits, y: firstOnly }), { splitBy: 'random' })), [
      'identifier',
      'missing-target',
    ]);
    const dropped = await problemOf(generate(200, { ...visits, y: coin }), { missing: 'drop', splitBy: 'random' });
    const { message, lines } = noticeOf(dropped, 'repeated-identifier');
    assert.match(message, /^20 rows repeat/);
    assert.deepEqual(lines.slice(0, 3), [3, 5, 7]);
  });

  it('warns of tiny classes, a class spelled Null and rows without a target', async () => {
    const odd = ['emu', 'emu', 'yak', 'yak', ''];
    const text = generate(200, { a: noise, y: (i, row, random) => odd[i] ?? (i < 25 ? 'Null' : coin(i, row, random)) });
    const problem = await problemOf(text);
    assert.deepEqual(codesOf(problem), ['missing-target', 'small-classes', 'missing-like-class']);
    assert.deepEqual(problem.notices[0].lines, [6]);
    assert.deepEqual((await fixed(text, {}, problem.notices[1])).target.classes, ['Null', 'cat', 'dog', 'other']);
    const known = await fixed(text, {}, problem.notices[2]);
    assert.deepEqual(known.target.classes, ['cat', 'dog', 'emu', 'yak']);
    assert.equal(known.train.rows.length + known.test.rows.length, 179);
  });

  it('names the column that makes dropping rows costly', async () => {
    const text = withColumn('c', (i, _, random) => (i % 4 ? random : ''));
    const notice = noticeOf(await problemOf(text, { missing: 'drop' }), 'incomplete-rows');
    assert.deepEqual([notice.severity, notice.column, notice.lines[1]], ['warning', 'c', 6]);
    for (const fix of [0, 1]) assert.deepEqual(codesOf(await fixed(text, { missing: 'drop' }, notice, fix)), []);
  });

  it('reports what needs no target on inspection', async () => {
    const { notices } = await openSession(textSource(withColumn('c', (i) => i))).job('inspect', { reading: {} });
    assert.deepEqual(
      notices.map(({ code, column }) => [code, column]),
      [['row-number', 'c']],
    );
  });
});
