import assert from 'node:assert/strict';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import { Cancelled } from '../../../src/core/errors';
import { cancel, newCancelFlag } from '../../../src/core/parallel';
import { randomStream } from '../../support/random-table';
import { serialRunner } from '../../support/serial-runner';
import { fileSource, openSession, textSource, toCsv } from '../../support/session';

describe('predicting a file', () => {
  let folder;
  let files = 0;
  const fresh = (extension) => join(folder, `${files++}.${extension}`);

  async function trained(text, experiment) {
    const path = fresh('coppice');
    await openSession(textSource(text)).job('save', { experiment, path });
    return path;
  }

  function start(modelPath, content, input = {}, listeners = {}, cancelled = newCancelFlag()) {
    const [data, path] = [fresh('csv'), fresh('csv')];
    writeFileSync(data, content);
    const request = { modelPath, dialect: {}, out: { path, force: false }, ...input };
    return { data, path, job: openSession(fileSource(data)).job('predictFile', request, listeners, cancelled) };
  }

  async function predicted(modelPath, content, input = {}) {
    const { path, job } = start(modelPath, content, input);
    const { report } = await job;
    const bytes = readFileSync(path);
    return { ...report, bytes, text: bytes.toString(), codes: report.notices.map(({ code }) => code) };
  }

  /** A model of one split: `low` for the first two cells, `high` for the others. */
  const stump = (cells, [low, high] = ['no', 'yes'], settings = {}, delimiter = ',') =>
    trained(
      stringify(
        [['size', 'big'], ...Array.from({ length: 40 }, (_, row) => [cells[row % 4], row % 4 < 2 ? low : high])],
        { delimiter },
      ),
      { target: 'big', features: ['size'], testSize: 0, maxDepth: 1, ...settings },
    );

  const ADDED = 'prediction,probability_no,probability_yes';
  let sizes;
  before(async () => {
    folder = mkdtempSync(join(tmpdir(), 'coppice-predict-'));
    sizes = await stump([1.5, 2.5, 6.5, 7.5]);
  });
  after(() => rmSync(folder, { recursive: true }));

  it('reads clock times as training did', async () => {
    const rows = Array.from({ length: 48 }, (_, row) => [
      `${row >> 1}:${row % 2 ? 30 : '00'}`,
      row < 24 ? 'no' : 'yes',
    ]);
    const model = await trained(toCsv(['at', 'late'], rows), { target: 'late', testSize: 0, maxDepth: 1 });
    const { text, codes } = await predicted(model, 'at\n9:05:00\n2:30 PM\n');
    assert.deepEqual([parse(text).map((cells) => cells[1]), codes], [['prediction', 'no', 'yes'], []]);
  });

  it('warns of a column that has lost all its values', async () => {
    assert.deepEqual((await predicted(sizes, 'id,size\na,\nb,\n')).codes, ['empty-input']);
    assert.deepEqual((await predicted(sizes, 'id,size\na,\nb,2.5\n')).codes, []);
  });

  describe('the copy', () => {
    it('keeps the mark, the sep line, titles, quoting, line ends, comments and the footer', async () => {
      const top = '\ufeffsep=;\r\nA title\r\n\r\n';
      const rows = ['a;1,5;"x\r\ny"', '"b";7,5; z ', 'c;1,5', 'd;8,5;e;;', 'f;2,5;g', 'h;2,5;i'];
      const footer = '\r\nTotal;23,0;\r\n';
      const { text } = await predicted(sizes, `${top}id;Size;note\r\n${rows.join('\r\n')}\r\n;;\r\n${footer}`);
      assert.equal(
        text,
        `${top}id;Size;note;prediction;probability_no;probability_yes\r\n` +
          `a;1,5;"x\r\ny";no;1;0\r\n"b";7,5; z ;yes;0;1\r\n` +
          `c;1,5;;no;1;0\r\nd;8,5;e;yes;0;1\r\nf;2,5;g;no;1;0\r\nh;2,5;i;no;1;0\r\n;;;;;\r\n${footer}`,
      );
    });

    it('passes any cells through', async () => {
      const note = fc.string({ unit: fc.constantFrom('a', 'é', '"', ',', '\n', '\r\n', ' ', ';', '😀'), maxLength: 6 });
      const rows = fc.array(fc.tuple(fc.constantFrom('1', '9'), note), { minLength: 1, maxLength: 8 });
      await fc.assert(
        fc.asyncProperty(rows, fc.constantFrom('\n', '\r\n', '\r'), fc.boolean(), async (cells, end, eof) => {
          const input = stringify([['size', 'note'], ...cells], { record_delimiter: end, quoted: true, eof });
          const { text } = await predicted(sizes, input);
          const added = { 1: ['no', '1', '0'], 9: ['yes', '0', '1'] };
          assert.deepEqual(
            parse(text, { record_delimiter: end, from: 2 }),
            cells.map((row) => [...row, ...added[row[0]]]),
          );
        }),
        { seed: 1, numRuns: 60 },
      );
    });

    it('writes classes in the encoding of the file, or refuses', async () => {
      const model = await stump([1, 2, 6, 7], ['é', '€']);
      const read = async (bytes, encoding, path = model) =>
        (await predicted(path, bytes, { dialect: { encoding } })).bytes;
      assert.equal(
        (await read(Buffer.from('size,\xfc\n9,\xdf\n', 'latin1'), 'windows-1252')).toString('latin1'),
        'size,\xfc,prediction,probability_\xe9,probability_\x80\n9,\xdf,\x80,0,1\n',
      );
      const wide = (text) => Buffer.from(text, 'utf16le').swap16();
      assert.deepEqual(
        await read(wide('\ufeffsize\tü\n1\t😀\n'), 'utf-16be'),
        wide('\ufeffsize\tü\tprediction\tprobability_é\tprobability_€\n1\t😀\té\t1\t0\n'),
      );
      const kanji = await read(Buffer.from('size,a\n1,b\n'), 'shift_jis', await stump([1, 2, 6, 7], ['大', '小']));
      assert.match(new TextDecoder('shift_jis').decode(kanji), /\n1,b,大,1,0\n$/);
      await assert.rejects(read(Buffer.from('size,a\n1,b\n'), 'koi8-r'), /é" cannot be written in .* KOI8-R/);
    });

    it("keeps R's row names and escapes", async () => {
      const { text } = await predicted(sizes, '"size","note"\n"r1",1,"a \\"b\\", c"\n"r2",9,"d"\n');
      assert.equal(text, `"size","note",${ADDED}\n"r1",1,"a \\"b\\", c",no,1,0\n"r2",9,"d",yes,0,1\n`);
    });

    it('gives a file of one column commas and points', async () => {
      const model = await stump([1, 2, 6, 7], [-0.5, 10.25], { task: 'regression' });
      assert.match((await predicted(model, 'size\n1\n')).text, /^size,prediction,.*\n1,-0\.5,-0\.5,-0\.5\n$/);
    });

    it('numbers its columns where a name is taken', async () => {
      const { columns, codes } = await predicted(sizes, 'size,Prediction,probability_no_2\n1,a,b\n');
      assert.deepEqual(columns, ['prediction_3', 'probability_no_3', 'probability_yes_3']);
      assert.deepEqual(codes, ['renamed-predictions']);
    });

    it('adds no formula, and leaves those of the file alone', async () => {
      const { text } = await predicted(await stump([1, 2, 6, 7], ['=1+1', '@a;=b']), 'size,f\n1,=A1\n9,\n');
      assert.deepEqual(text.split('\n').slice(1), ["1,=A1,'=1+1,1,0", `9,,"'@a;=b",0,1`, '']);
    });

    it("gives a regression its interval, with the file's decimal mark", async () => {
      const model = await stump([1, 2, 6, 7], [-0.5, 10.25], { task: 'regression' });
      const header = 'size\ta\tprediction\tprediction_lower_90\tprediction_upper_90\n';
      assert.equal((await predicted(model, 'size\ta\n1,5\tb')).text, `${header}1,5\tb\t-0,5\t-0,5\t-0,5`);
      assert.match((await predicted(model, 'size,a\n"8,5",b')).text, /b,"10,25","10,25","10,25"$/);
    });
  });

  describe('reading', () => {
    const labels = ({ text }, delimiter = ',') => parse(text, { columns: true, delimiter }).map((r) => r.prediction);

    it('names an absent column', () =>
      assert.rejects(predicted(sizes, 'weight,big\n1,no\n'), /lacks the column "size"; add it/));

    it('counts unreadable cells and unseen categories, and still predicts their rows', async () => {
      const numbers = await predicted(sizes, 'id,size\n1,9\n2,huge\n3,NA\n4,\n5,tiny\n6,1\n');
      assert.deepEqual([numbers.rows, numbers.unreadableCells, numbers.unseenCategories], [6, 2, 0]);
      assert.deepEqual(numbers.notices[0].lines, [3, 6]);
      await assert.rejects(predicted(sizes, 'id,size\n2,huge\n'), /"size" held numbers in training/);
      const model = await stump(['tiny', 'small', 'large', 'huge']);
      const words = await predicted(model, 'id,size\n1, HUGE\n2,Tiny\n3,vast\n4,N/A\n');
      assert.deepEqual([words.unseenCategories, ...labels(words).slice(0, 2)], [1, 'yes', 'no']);
    });

    it('reads an ambiguous date as in training, unless its file or the user says otherwise', async () => {
      const model = await stump(['13/01/2024', '14/01/2024', '13/11/2024', '14/11/2024']);
      assert.deepEqual(labels(await predicted(model, 'id,size\n1,01/12/2024\n')), ['yes']);
      const batch = 'id,size\n1,01/12/2024\n2,01/25/2024\n';
      const doubted = await predicted(model, batch);
      assert.deepEqual([labels(doubted), doubted.codes], [['no', 'no'], ['settled-format']]);
      assert.deepEqual(labels(await predicted(model, batch, { formats: { dateOrder: 'dmy' } }))[0], 'yes');
    });

    it('reads an ambiguous number as it fits the training column', async () => {
      const german = await stump(['1.001,5', '1.002,5', '6.000,5', '7.000,5'], undefined, {}, ';');
      assert.deepEqual(labels(await predicted(german, 'id;size\n1;6.234\n2;1.234\n'), ';'), ['yes', 'no']);
      assert.deepEqual(labels(await predicted(german, 'id,size\n1,6.234\n')), ['yes']);
      assert.deepEqual(labels(await predicted(sizes, 'id;size\n1;1,234\n'), ';'), ['no']);
    });

    it('scores the rows whose class the model knows, after its renaming', async () => {
      const model = await stump([1, 2, 6, 7], [0, 1], { rename: [{ from: '1', to: 'large' }] });
      const { scores, codes } = await predicted(model, 'big,size\n0,1\n1.0,9\n1,9\n1,1\n,1\n7,1\n');
      assert.deepEqual([scores[0].rows, scores[0].metrics.accuracy, codes], [4, 3 / 4, ['unscored-targets']]);
    });
  });

  describe("the model's own data", () => {
    const random = randomStream(3);
    const rows = Array.from({ length: 240 }, (_, row) => [
      row % 17 === 0 ? '' : random().toFixed(3),
      'abcde'[Math.floor(5 * random())],
      row === 5 ? '' : ['cat', 'dog'][Math.floor(2 * random())],
    ]);
    const noise = toCsv(['x', 'kind', 'pet'], rows);

    for (const [settings, rowSet, mark] of [
      [{ model: 'forest', trees: 40, missing: 'impute' }, 'outOfBag', 'out-of-bag'],
      [{ model: 'tree', maxDepth: 'none' }, 'crossValidated', 'cross-validated'],
    ]) {
      it(`gives training rows their ${mark} predictions`, async () => {
        const experiment = { target: 'pet', ...settings };
        const model = await trained(noise, experiment);
        const run = await openSession(textSource(noise)).run(experiment, serialRunner());
        const { text, scores } = await predicted(model, noise.replaceAll(',', '\t'));
        const written = parse(text, { columns: true, delimiter: '\t' });
        for (const [set, sample, scoredAs] of [
          [rowSet, run.problem.train, mark],
          ['test', run.problem.test, 'test'],
        ]) {
          const expected = await run.predictions(set, serialRunner());
          assert.deepEqual(
            Array.from(sample.rows, (row) => [written[row].scored_as, +written[row].probability_dog]),
            Array.from(sample.rows, (_, at) => [scoredAs, expected[2 * at + 1]]),
          );
        }
        assert.equal(written[5].scored_as, 'new');
        assert.deepEqual(
          scores.map(({ scoredAs, metrics }) => [scoredAs, metrics.accuracy < 0.65]),
          [
            ['test', true],
            [mark, true],
          ],
        );
      });
    }

    it('marks rows that every tree saw, and does not score them', async () => {
      const model = await trained(noise, { target: 'pet', model: 'forest', trees: 2, testSize: 0 });
      const { scoredAs, scores, codes } = await predicted(model, noise);
      assert.equal(scoredAs.fitted + scoredAs['out-of-bag'], 239);
      assert.deepEqual([scores.length, scores[0].rows], [1, scoredAs['out-of-bag']]);
      assert.ok(codes.includes('fitted-rows'));
    });

    const marksOf = ({ text }, delimiter = ',') =>
      parse(text, { columns: true, delimiter }).map((row) => row.scored_as);
    const wide = Array.from({ length: 300 }, () => [random(), random().toFixed(4), ['cat', 'dog'][+(random() < 0.5)]]);
    const [learned, unseen] = [wide.slice(0, 200), wide.slice(200)];
    const csv = (some) => toCsv(['a', 'b', 'pet'], some);

    for (const settings of [{ model: 'forest', trees: 40 }, { maxDepth: 'none' }]) {
      it(`gives a sorted and re-saved copy the results of the original: ${JSON.stringify(settings)}`, async () => {
        const model = await trained(csv(learned), { target: 'pet', ...settings });
        const results = ({ text }, delimiter) =>
          parse(text, { columns: true, delimiter }).map((row) => [
            row.scored_as,
            row.probability_dog.replace(',', '.'),
          ]);
        const cells = learned.map(([a, b, pet], id) => [pet, id, b, a.toPrecision(15)].join(';').replaceAll('.', ','));
        assert.deepEqual(
          results(await predicted(model, ['pet;id;B;a', ...cells.reverse()].join('\n')), ';').reverse(),
          results(await predicted(model, csv(learned)), ','),
        );
      });
    }

    it('finds a few of its rows among new ones, also without the target', async () => {
      const model = await trained(csv(learned), { target: 'pet', model: 'forest', trees: 40, testSize: 0 });
      const mixed = [...learned.slice(7, 10), ...unseen];
      const expected = mixed.map((_, row) => (row < 3 ? 'out-of-bag' : 'new'));
      assert.deepEqual(marksOf(await predicted(model, csv(mixed))), expected);
      assert.deepEqual(
        marksOf(
          await predicted(
            model,
            toCsv(
              ['a', 'b'],
              mixed.map((row) => row.slice(0, 2)),
            ),
          ),
        ),
        expected,
      );
      assert.equal((await predicted(model, csv(unseen))).scoredAs, null);
    });

    it("does not score a part of a tree's training rows", async () => {
      const model = await trained(csv(learned), { target: 'pet', maxDepth: 'none', testSize: 0 });
      const { scoredAs, scores } = await predicted(model, csv(learned.slice(50, 90)));
      assert.deepEqual([scoredAs, scores], [{ fitted: 40 }, []]);
    });

    it('takes a second run of a designed experiment as new, and a part of the first as seen', async () => {
      const run = () => Array.from({ length: 100 }, (_, at) => [at % 10, Math.floor(at / 10), random().toFixed(5)]);
      const first = run();
      const model = await trained(csv(first), { target: 'pet', features: ['a', 'b'], testSize: 0 });
      assert.equal((await predicted(model, csv(run()))).scoredAs, null);
      assert.deepEqual((await predicted(model, csv(first.slice(30)))).scoredAs, { fitted: 70 });
    });

    it('tells copies from rows that are equal by chance', async () => {
      for (const values of [3, 30]) {
        const draw = () => [
          Math.floor(values * random()),
          Math.floor(values * random()),
          wide[Math.floor(300 * random())][2],
        ];
        const [own, other] = [0, 1].map(() => Array.from({ length: 400 }, draw));
        const model = await trained(csv(own), { target: 'pet', model: 'forest', trees: 40 });
        const honest = await predicted(model, csv(other));
        assert.deepEqual([honest.scoredAs, honest.scores[0].rows], [null, 400]);
        const copy = values === 3 ? own.toReversed() : own.slice(100, 200);
        assert.deepEqual(Object.keys((await predicted(model, csv(copy))).scoredAs), ['test', 'out-of-bag']);
      }
    });

    it('scores a row the same alone as among many chunks of others', async () => {
      const model = await trained(noise, { target: 'pet', model: 'forest', trees: 10 });
      const some = [
        ...rows.slice(1, 12).map(([x, kind]) => [`${x}7`, kind]),
        ['"1,234"', 'z'],
        ['"0,5"', 'A'],
        ['NA', 'z'],
      ];
      const many = Array.from({ length: 60_000 }, (_, row) => some[row % some.length]);
      const batch = (await predicted(model, toCsv(['x', 'kind'], many), { formats: { decimal: 'point' } })).text;
      const alone = [];
      for (const row of some) {
        const { text } = await predicted(model, toCsv(['x', 'kind'], [row]), { formats: { decimal: 'point' } });
        alone.push(text.split('\n')[1]);
      }
      assert.deepEqual(
        batch.split('\n').slice(1, -1),
        many.map((_, row) => alone[row % some.length]),
      );
    });
  });

  describe('rows outside the training range', () => {
    const day = (index) => new Date(Date.UTC(2020, 0, 1 + index)).toISOString().slice(0, 10);
    const days = (from, count, idle) =>
      toCsv(
        ['day', 'idle', 'sales'],
        Array.from({ length: count }, (_, at) => [day(from + at), idle + (at % 2), +(from + at > 99)]),
      );

    it('are counted for a column that matters, unless they are the few that chance gives', async () => {
      const model = await trained(days(0, 200, 0), { target: 'sales', features: ['day', 'idle'], testSize: 0 });
      const outside = async (text) =>
        (await predicted(model, text)).notices
          .filter(({ code }) => code === 'outside-range')
          .map(({ column, count }) => [column, count]);
      assert.deepEqual(await outside(days(190, 40, 50)), [['day', 30]]);
      assert.deepEqual(await outside(days(102, 100, 50)), []);
    });
  });

  describe('the output file', () => {
    it('replaces a file only when forced, and an input never', async () => {
      const [path, link, data] = [fresh('csv'), fresh('csv'), fresh('csv')];
      writeFileSync(path, 'mine');
      await assert.rejects(start(sizes, 'size,a\n1,b\n', { out: { path, force: false } }).job, /exists; add --force/);
      assert.equal(readFileSync(path, 'utf8'), 'mine');
      await start(sizes, 'size,a\n1,b\n', { out: { path, force: true } }).job;
      assert.equal(readFileSync(path, 'utf8'), `size,a,${ADDED}\n1,b,no,1,0\n`);
      writeFileSync(data, 'size,a\n1,b\n');
      symlinkSync(data, link);
      const request = { modelPath: sizes, dialect: {}, out: { path: link, force: true } };
      await assert.rejects(openSession(fileSource(data)).job('predictFile', request), /is an input/);
    });

    it('is not there after a cancellation halfway, and neither is a draft', async () => {
      const flag = newCancelFlag();
      const { path, job } = start(
        sizes,
        `size,a\n${'1,b\n'.repeat(50_000)}`,
        {},
        { onPartial: () => cancel(flag) },
        flag,
      );
      await assert.rejects(job, Cancelled);
      assert.deepEqual([existsSync(path), readdirSync(folder).filter((name) => name.endsWith('.tmp'))], [false, []]);
    });
  });
});
