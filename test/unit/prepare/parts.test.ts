import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { DATE_PART_OF, WEEKDAYS } from '../../../src/core/prepare/features/parts/date-parts';
import { wordsOf } from '../../../src/core/prepare/features/parts/words';
import { randomStream } from '../../support/random-table';
import { serialRunner } from '../../support/serial-runner';
import { fileSource, openSession, textSource } from '../../support/session';
import { codesOf, featuresOf, generate, noise, problemOf } from './problems';

const effect = Array.from({ length: 5000 }, randomStream(1));
const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
const pick = (count: number, random: number) => Math.floor(count * random);
const partsIn = (problem) => problem.train.columns.flatMap(({ part }) => part ?? []);
const near = (actual, expected) => assert.ok(Math.abs(actual - expected) < 1e-5, `${actual} is not ${expected}`);

/** 150 codes on 1,200 rows. Each code has an effect that owes nothing to its spelling. */
function coded(name: string, spell: (code: number) => string | number, effectOf = (code) => effect[code]) {
  const codes = Array.from({ length: 1200 }, randomStream(2)).map((random) => pick(150, random));
  return generate(codes.length, {
    [name]: (i) => spell(codes[i]),
    x: noise,
    y: (i, { x }, random) => 3 * effectOf(codes[i]) + x + random,
  });
}

describe('a large code', () => {
  const shapes = {
    P0001: (code) => `P${String(code).padStart(4, '0')}`,
    'PC-1234': (code) => `PC-${1000 + code}`,
    'AB1 2CD': (code) => `AB${code % 50} ${pick(3, code / 150)}CD`,
    '01234': (code) => String(501 + 601 * code).padStart(5, '0'),
    '91234': (code) => 10_001 + 593 * code,
    '1, 2, 3': (code) => code + 1,
  };
  for (const [shape, spell] of Object.entries(shapes)) {
    it(`is a feature when it is spelled like ${shape}`, async () => {
      for (const name of ['postcode', 'zip', 'ZipCode', 'code', 'store', 'product_id', 'Item Number']) {
        const problem = await problemOf(coded(name, spell));
        assert.deepEqual(
          [problem.splitRule.by, featuresOf(problem).at(-1), problem.leftOut],
          ['random', `mean y by ${name}`, []],
        );
      }
    });
  }

  it('stays a number where neighbouring codes are alike', async () => {
    const text = generate(1200, { zip: (_, __, r) => 10_000 + pick(900, r), y: (_, { zip }, r) => zip / 300 + r });
    assert.deepEqual(featuresOf(await problemOf(text)), ['zip']);
  });

  it('stays out where it never repeats, or has no effect', async () => {
    const unique = generate(600, { product_id: shapes.P0001, x: noise, y: noise });
    for (const text of [unique, coded('product_id', shapes.P0001, () => 0)]) {
      assert.deepEqual(featuresOf(await problemOf(text)), ['x']);
    }
  });

  it('stays out where it names those who are measured, and is warned of under a random split', async () => {
    for (const name of ['patient_id', 'customer_id', 'patient_code', 'FileName', 'store_customer_id']) {
      const text = coded(name, shapes.P0001);
      const [automatic, random] = [await problemOf(text), await problemOf(text, { splitBy: 'random' })];
      assert.deepEqual([automatic.splitRule.by, featuresOf(automatic), featuresOf(random)], ['group', ['x'], ['x']]);
      assert.ok(codesOf(random).includes('repeated-identifier'));
    }
  });
});

describe("a level's mean", () => {
  it("tells a training row nothing of its own patient's other visits", async () => {
    const patient = (i) => i % 300;
    const visits = generate(1200, {
      patient_id: (i) => 1000 + 7 * patient(i),
      postcode: (i) => `P${patient(i)}`,
      x: noise,
      y: (i, _, random) => effect[patient(i)] + random / 9,
    });
    const { splitRule, train } = await problemOf(visits);
    const { part, values } = train.columns.at(-1);
    assert.equal(splitRule.by, 'group');
    assert.deepEqual(new Set(Array.from(train.rows, (row) => values[row])), new Set([part.prior]));
  });

  const text = generate(1500, {
    store: (_, __, random) => `S${pick(200, random)}`,
    w: (_, __, random) => 1 + pick(9, random),
    y: (_, { store, w }, random) => Math.round(w * (4 * effect[store.slice(1)] + 2 * random)),
  });
  const all = parse<{ store: string; w: number; y: number }>(text, { columns: true, cast: true });

  for (const [title, settings] of Object.entries({ rows: {}, weights: { weight: 'w' }, rates: { exposure: 'w' } })) {
    it(`is the one-way random-effects estimate from the training ${title}`, async () => {
      const problem = await problemOf(text, settings);
      const rows = Array.from(problem.train.rows, (row) => all[row]).map(({ store, w, y }) => ({
        store,
        weight: title === 'rows' ? 1 : w,
        exposure: title === 'rates' ? w : 1,
        y: title === 'rates' ? y / w : y,
      }));
      const levels = [...new Set(rows.map(({ store }) => store))];
      const groups = levels.map((level) => rows.filter(({ store }) => store === level));
      const total = (some, key) => sum(some.map((row) => row[key]));
      const mean = (some, key) => sum(some.map((row) => row[key] * row.y)) / total(some, key);
      const [sizes, grand] = [groups.map((group) => total(group, 'exposure')), mean(rows, 'exposure')];
      const between = sum(groups.map((group, at) => sizes[at] * (mean(group, 'exposure') - grand) ** 2));
      const within = sum(groups.flatMap((g) => g.map((row) => row.exposure * (row.y - mean(g, 'exposure')) ** 2)));
      const ofRows = within / (rows.length - groups.length);
      const ofLevels =
        (between - (groups.length - 1) * ofRows) / (sum(sizes) - sum(sizes.map((size) => size ** 2)) / sum(sizes));

      const [part] = partsIn(problem);
      const prior = mean(rows, 'weight');
      near(part.prior / prior, 1);
      assert.deepEqual(part.levels.toSorted(), levels.filter((_, at) => groups[at].length > 1).sort());
      part.levels.forEach((level, at) => {
        const group = groups[levels.indexOf(level)];
        const error = (ofRows * sum(group.map((row) => row.weight ** 2 / row.exposure))) / total(group, 'weight') ** 2;
        near(part.means[at] / (prior + ((mean(group, 'weight') - prior) * ofLevels) / (ofLevels + error)), 1);
      });
    });
  }
});

describe('the parts of a date', () => {
  it("are the calendar's, before 1970 too", () => {
    const times = fc.date({ min: new Date('1800-01-01'), max: new Date('2200-01-01'), noInvalidDate: true });
    const property = fc.property(times, (date) => {
      const [weekday, day, , year, clock] = date.toUTCString().split(/,? /);
      const [hours, minutes, seconds] = clock.split(':').map(Number);
      const february = +year % 400 === 0 || (+year % 4 === 0 && +year % 100 !== 0) ? 29 : 28;
      const daysBefore = sum([31, february, 31, 30, 31, 30, 31, 31, 30, 31, 30].slice(0, date.getUTCMonth()));
      assert.equal(WEEKDAYS[DATE_PART_OF.weekday(+date)], weekday);
      assert.equal(DATE_PART_OF['day-of-month'](+date), +day);
      assert.equal(DATE_PART_OF['day-of-year'](+date), daysBefore + +day);
      near(
        DATE_PART_OF['time-of-day'](+date),
        hours + minutes / 60 + (seconds + date.getUTCMilliseconds() / 1e3) / 3600,
      );
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});

describe('the words of a text', () => {
  const cases = {
    'WIN a £100 prize, win!': ['win', 'a', '£', '100', 'prize'],
    'Привет, МИР': ['привет', 'мир'],
    'cafe\u0301 café': ['café'],
    'नमस्ते दुनिया': ['नमस्ते', 'दुनिया'],
    'مرحبا بالعالم': ['مرحبا', 'بالعالم'],
    '무료 상품': ['무료', '상품'],
    '中奖了，iPhone手机': ['中', '中奖', '奖', '奖了', '了', 'iphone', '手', '手机', '机'],
    無料です: ['無', '無料', '料', '料で', 'で', 'です', 'す'],
    ' ... ': [],
  };
  for (const [text, words] of Object.entries(cases)) {
    it(`are found in "${text}"`, () => assert.deepEqual([...wordsOf(text)], words));
  }
});

describe('a model of a date, a text and codes', () => {
  const WORDS = ['prize', 'приз', '中奖', 'lunch', 'later', 'call', 'home', 'soon', 'the', 'you', 'ok', 'now'];
  const COUNT = 1600;
  const columns = {
    when: (_, __, random) => new Date(Date.UTC(2020, 0, 1, pick(20_000, random))).toISOString().slice(0, 19),
    note: (i) => [...WORDS.filter((_, at) => effect[(7 * i + 389 * at) % 4999] < 0.5), `only${i}`].join(' '),
    postcode: (_, __, random) => `P${pick(120, random)}`,
    zip: (_, __, random) => 10_000 + 7 * pick(120, random),
    x: noise,
  };
  const signal = (_, { when, note, postcode, zip }, random) =>
    +(new Date(`${when}Z`).getUTCDay() % 6 === 0) +
    +note.includes('中奖') +
    2 * effect[postcode.slice(1)] +
    2 * effect[zip - 9000] +
    random / 4;
  const text = generate(COUNT, { ...columns, y: signal });
  const experiment = { target: 'y', model: 'forest', trees: 30, minSplit: 5, maxFeatures: 8 } as const;

  it('learns from them all, and holds no word of a single row', async () => {
    const session = openSession(textSource(text));
    const { metrics } = await session.job('train', { experiment });
    assert.ok(metrics.test.r2 > 0.8, `${metrics.test.r2}`);
    const words = partsIn(await session.problem(experiment, serialRunner())).flatMap(({ word }) => word ?? []);
    assert.deepEqual(words.sort(), [...WORDS, '中', '奖'].sort());
  });

  it('owes nothing to its test rows', async () => {
    const isTest = (i) => i % 4 === 0;
    const set = (i) => (isTest(i) ? 'test' : 'train');
    const changed = {
      note: (i) => (isTest(i) ? `other words that test rows share ${i}` : columns.note(i)),
      y: (i, row, random) => (isTest(i) ? 99 * random : signal(i, row, random)),
    };
    const [one, other] = await Promise.all(
      [{ y: signal }, changed].map((more) =>
        problemOf(generate(COUNT, { ...columns, set, ...more }), { splitBy: 'marker', splitColumn: 'set' }),
      ),
    );
    assert.equal(new Set(partsIn(one).map(({ column }) => column)).size, 4);
    assert.deepEqual(partsIn(other), partsIn(one));
  });

  for (const name of ['when', 'note', 'postcode']) {
    it(`stays at chance with "${name}" and an unrelated target, out of bag too`, async () => {
      const session = openSession(textSource(generate(COUNT, { [name]: columns[name], x: noise, y: noise })));
      const { metrics } = await session.job('train', {
        experiment: { ...experiment, maxFeatures: 2, include: [name] },
      });
      assert.ok(Math.max(metrics.test.r2, metrics.outOfBag.r2) < 0.02, `${metrics.test.r2} ${metrics.outOfBag.r2}`);
    });
  }

  it('scores no better out of bag than a small code allows', async () => {
    // The codes explain half of the variance, and three rows of each tell well under that.
    const y = (_, { store }, random) => effect[store.slice(1)] + random;
    const small = generate(3000, { store: (_, __, random) => `S${pick(1000, random)}`, x: noise, y });
    const { metrics } = await openSession(textSource(small)).job('train', {
      experiment: { ...experiment, maxFeatures: 2, minSplit: 80 },
    });
    assert.ok(metrics.outOfBag.r2 > 0.1 && metrics.outOfBag.r2 < 0.35, `${metrics.outOfBag.r2}`);
    assert.ok(Math.abs(metrics.outOfBag.r2 - metrics.test.r2) < 0.08);
  });

  it('gives one answer in the form and in predict, before and after it is saved', async () => {
    const folder = mkdtempSync(join(tmpdir(), 'coppice-'));
    try {
      const rows = [
        { when: '2021-03-06T14:00:00', note: 'You won: 中奖 PRIZE now', postcode: 'P7', zip: '10014', x: '0.5' },
        { when: '2021-03-08T09:30:00', note: ' lunch later ', postcode: 'p8', zip: '10021', x: '0.5' },
        { when: '2031-01-01', note: 'nothing known', postcode: 'NEW1', zip: '99999', x: '0.1' },
        { when: '2031-01-01', note: 'nothing known', postcode: '', zip: '', x: '0.1' },
        { when: '', note: '', postcode: 'P9', zip: '10028', x: '0.9' },
      ];
      const [path, out, modelPath] = ['new.csv', 'out.csv', 'model.coppice'].map((name) => join(folder, name));
      writeFileSync(path, [Object.keys(rows[0]), ...rows.map(Object.values)].join('\n'));
      const live = openSession(textSource(text));
      await live.job('save', { experiment, path: modelPath });
      await openSession(fileSource(path)).job('predictFile', { modelPath, out: { path: out }, dialect: {} });
      const expected = parse(readFileSync(out), { columns: true }).map(({ prediction }) => Number(prediction));
      assert.equal(expected[2], expected[3]);
      assert.equal(new Set(expected).size, 4);

      for (const [session, input] of [
        [live, { experiment }],
        [openSession(fileSource(modelPath)), { experiment: null }],
      ] as const) {
        const { fields, ranking } = await session.job('form', input);
        assert.deepEqual(
          fields.map(({ name }) => name),
          ['note', 'postcode', 'when', 'x', 'zip'],
        );
        assert.deepEqual(ranking.toSorted(), ['note', 'postcode', 'when', 'x', 'zip']);
        assert.deepEqual([fields[0].levels.length, fields[1].levels.length, fields[4].typical], [0, 120, '']);
        for (const [at, row] of rows.entries()) {
          const filled = { ...input, texts: fields.map(({ name }) => row[name]) };
          const { prediction, remarks } = await session.job('formPrediction', filled);
          near(prediction, expected[at]);
          assert.deepEqual([remarks[0], !!remarks[1], !!remarks[4]], [null, at === 2, at === 2]);
          await session.job('formReasons', filled);
        }
      }
    } finally {
      rmSync(folder, { recursive: true });
    }
  });
});
