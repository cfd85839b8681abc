import assert from 'node:assert/strict';
import { heldOutImportance } from '../../../src/core/explain/importance/held-out-importance';
import { savedModelOf } from '../../../src/jobs/saved/save';
import { sweep } from '../../../src/jobs/train/sweep';
import { train } from '../../../src/jobs/train/train';
import { randomStream } from '../../support/random-table';
import { serialRunner } from '../../support/serial-runner';
import { openSession, textSource, toCsv, trainOn } from '../../support/session';
import { codesOf, coin, generate, noise, noticeOf, problemOf } from './problems';

const day = (index) => new Date(Date.UTC(2020, 0, 1 + index)).toISOString().slice(0, 10);
const draws = (count, seed) => Array.from({ length: count }, randomStream(seed));
/** A number for each index that owes nothing to its neighbours, and a walk that does. */
const level = draws(2000, 1);
const walk = draws(2000, 2).reduce((sums, step) => [...sums, (sums.at(-1) ?? 0) + step - 0.5], []);

const series = generate(300, { date: day, x: noise, y: (i) => walk[i] });
const visits = (patients, each, more = {}) =>
  generate(patients * each, {
    patient_id: (i) => 1000 + 7 * (i % patients),
    x: noise,
    y: (i, _, random) => level[i % patients] + 0.3 * random,
    ...more,
  });
const sortedByTarget = (text) => {
  const [header, ...lines] = text.trim().split('\n');
  return [header, ...lines.sort((a, b) => a.split(',').at(-1) - b.split(',').at(-1))].join('\n');
};
const panel = (name, label, units, time, times) =>
  generate(units * times, {
    [name]: (i) => label(i % units),
    [time]: (i) => (time === 'date' ? day : (t) => 1990 + t)(Math.floor(i / units)),
    x: noise,
    y: (i) => 9 * level[i % units] + walk[(i % units) * times + Math.floor(i / units)],
  });
const splitOf = async (text, settings) => {
  const { by, column } = (await problemOf(text, settings)).splitRule;
  return column ? `${by} ${column.name}` : by;
};

describe('the automatic split', () => {
  const byDay = (y, name = 'date') => generate(300, { [name]: day, x: noise, y });
  const cases = {
    'a series': [series, 'time date'],
    'a series in another order': [sortedByTarget(series), 'time date'],
    'spells of a class': [byDay((i) => (level[i >> 3] < 0.5 ? 'wet' : 'dry')), 'time date'],
    'a series by years': [generate(60, { year: (i) => 1950 + i, x: noise, y: (i, _, r) => i + 9 * r }), 'time year'],
    'countries by years': [panel('country', (unit) => 'abcdefghijkl'[unit], 12, 'year', 30), 'time year'],
    'a few shops on many days': [panel('shop_id', (unit) => 500 + 3 * unit, 20, 'date', 80), 'time date'],
    'many patients on a few days': [panel('patient_id', (unit) => 500 + 3 * unit, 90, 'date', 8), 'group patient_id'],
    'repeated measures': [visits(80, 3), 'group patient_id'],
    'repeated measures of few subjects': [visits(8, 15), 'group patient_id'],
    'too few groups': [visits(3, 40), 'random'],
    'an identifier whose rows are unrelated': [visits(80, 3, { y: noise }), 'random'],
    'unrelated rows with a date': [byDay(noise), 'random'],
    'unrelated rows sorted by their target': [
      sortedByTarget(generate(600, { date: (i) => day(i % 20), y: noise })),
      'random',
    ],
    'dates of birth': [byDay((i) => i, 'birth_date'), 'random'],
    'classes that follow one another': [byDay((i) => (i < 250 ? 'old' : 'new')), 'random'],
    "cars' years": [
      generate(400, { year: (_, __, r) => 2000 + Math.floor(20 * r), x: noise, y: (_, { year }, r) => year + r }),
      'random',
    ],
    'an ordinary category': [generate(300, { town: (i) => 'abcdefghij'[i % 10], y: (i) => level[i % 10] }), 'random'],
  };
  for (const [name, [text, expected]] of Object.entries(cases)) {
    it(`is ${expected} for ${name}, whatever the seed and model`, async () => {
      for (const settings of [{}, { seed: 5, model: 'forest' }, { testSize: 0 }]) {
        assert.equal(await splitOf(text, settings), expected);
      }
    });
  }

  it('keeps patients together whose return is the outcome', async () => {
    const rows = level.flatMap((draw, patient) =>
      (draw < 0.75 ? ['no'] : ['yes', 'yes', 'yes', 'no']).map((y) => [patient, draw, y]),
    );
    assert.equal(await splitOf(toCsv(['patient_id', 'x', 'y'], rows)), 'group patient_id');
  });

  it('does not take the time of a smooth series for a leak', async () => {
    assert.deepEqual(codesOf(await problemOf(byDay((i) => Math.sin(i / 15)))), []);
    assert.deepEqual(codesOf(await problemOf(generate(300, { date: day, y: (i) => Math.sin(i / 15) }))), []);
  });

  it('hardly ever finds a series or groups in noise', async () => {
    let found = 0;
    for (let seed = 0; seed < 100; seed++) {
      const rows = draws(80, seed + 10).map((draw, i) => [day(i), 100 + (i % 25), seed % 2 ? draw : draw < 0.2]);
      found += +((await splitOf(toCsv(['date', 'patient_id', 'y'], rows))) !== 'random');
    }
    assert.ok(found <= 2, `${found} of 100`);
  });

  it('draws the rows of a random split where it finds nothing', async () => {
    const [automatic, random] = await Promise.all(
      ['auto', 'random'].map((splitBy) => problemOf(byDay(coin), { splitBy })),
    );
    assert.deepEqual(automatic.test.rows, random.test.rows);
  });

  it('yields to the settings, and infers the rule for a named column', async () => {
    assert.equal(await splitOf(series, { splitBy: 'random' }), 'random');
    assert.equal(await splitOf(visits(80, 3), { include: ['patient_id'] }), 'random');
    const text = visits(80, 3, { date: day, set: (i) => (i % 4 ? 'train' : 'test') });
    for (const expected of ['time date', 'group patient_id', 'marker set']) {
      assert.equal(await splitOf(text, { splitColumn: expected.split(' ')[1] }), expected);
    }
  });

  it('leaves out-of-bag rows no say, and is spelled out in a saved model', async () => {
    const context = { session: openSession(textSource(series)), runner: serialRunner(), partial: () => {} };
    for (const testSize of [0.25, 0]) {
      const experiment = { target: 'y', model: 'forest', trees: 10, folds: 3, testSize };
      const { split, metrics } = await train({ experiment }, context);
      assert.deepEqual([split.by, split.column, split.isAutomatic, metrics.outOfBag], ['time', 'date', true, null]);
      assert.equal((await sweep({ experiment }, context)).basis, 'cv');
      const run = await context.session.run(experiment, context.runner);
      assert.equal(run.heldOut, 'crossValidated');
      assert.equal((await heldOutImportance(run, context.runner)).rows, testSize ? 'test' : 'crossValidated');
      const saved = await savedModelOf(experiment, context);
      assert.deepEqual([saved.experiment.splitBy, saved.experiment.splitColumn], ['time', 'date']);
      assert.equal(saved.data.heldOut, 'crossValidated');
    }
  });

  it('keeps the pilot from learning patients by heart', async () => {
    // Height tells who the patient is, and nothing about any other patient.
    const text = visits(300, 4, { x: (i) => level[1000 + (i % 300)] });
    const sizeBy = async (splitBy) =>
      (await trainOn(text, { target: 'y', model: 'forest', trees: 100, splitBy })).settings.minSplit;
    assert.ok((await sizeBy('random')) <= 10);
    assert.ok((await sizeBy('auto')) >= 80);
  });
});

describe('repeated rows', () => {
  // Many passengers are alike by coincidence, in columns that depend on each other.
  const passengers = generate(900, {
    kind: (_, __, random) => Math.floor(400 * random ** 2),
    fare: (_, { kind }) => level[kind],
    age: (_, { kind }) => level[kind + 500],
    y: (_, { fare }, random) => (random < (fare < 0.5 ? 0.15 : 0.7) ? 'yes' : 'no'),
  });

  it('are no cause for a warning where their targets differ as any do', async () => {
    for (let seed = 0; seed < 5; seed++) assert.deepEqual(codesOf(await problemOf(passengers, { seed })), []);
  });

  it('are dropped by their features alone', async () => {
    const kinds = passengers.trim().split('\n').slice(1).map(parseFloat);
    const whole = await problemOf(passengers);
    const known = new Set(Array.from(whole.train.rows, (row) => kinds[row]));
    const { test } = await problemOf(passengers, { dropRepeats: true });
    assert.deepEqual(
      [...test.rows],
      [...whole.test.rows].filter((row) => !known.has(kinds[row])),
    );
  });

  it('are said to be all that there is to test on', async () => {
    const problem = await problemOf(generate(200, { a: coin, y: coin }), { dropRepeats: true });
    const { severity, message } = noticeOf(problem, 'dropped-repeats');
    assert.equal(severity, 'warning');
    assert.match(message, /nothing is left to test on/);
  });
});
