import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import { draw } from '../../support/draw';
import { command, installed, library, projectFile, root } from './installed';

const DAY = 86_400_000;

/** Every kind of value. The targets depend on a number, a category, a weekday and a word. */
const recordsFrom = (first, count) =>
  Array.from({ length: count }, (_, at) => {
    const own = (column) => draw(first + at, column);
    const pick = (column, choices) => choices[Math.floor(own(column) * choices.length)];
    const [size, town, word] = [
      Math.round(9000 * own(0)) / 1000,
      pick(1, ['Ayr', 'Ely', 'Rye, "old"']),
      pick(2, ['late', 'fine']),
    ];
    const day = new Date(Date.UTC(2024, 0, 1) + Math.floor(300 * own(3)) * DAY);
    const score = size + 3 * +(town === 'Ely') + 3 * +(word === 'late') + 4 * +(day.getUTCDay() % 6 === 0) + 2 * own(4);
    const years = 1 + Math.round(20 * own(5)) / 10;
    return {
      size: at % 10 === 9 ? pick(6, [null, undefined, NaN]) : size,
      town,
      day,
      note: `the ${word} parcel of order ${Math.floor(1e6 * own(7))}`,
      paid: own(8) > 0.5,
      items: BigInt(Math.floor(9 * own(9))),
      ...(at % 7 !== 6 && { floor: Math.floor(5 * own(10)) }),
      years,
      claims: Math.round(score * years),
      risk: score > 10 ? 'high' : 'low',
      band: score > 11 ? 'c' : score > 7 ? 'b' : 'a',
    };
  });

const cast = {
  boolean: String,
  date: (day) => day.toISOString().slice(0, 10),
  number: (n) => (n === n ? String(n) : ''),
};
const csvFile = (name, records) =>
  projectFile(name, stringify(records, { header: true, columns: Object.keys(records[0]), cast }));
const printedRows = (...words) => parse(command(...words), { columns: true });
const flagsOf = (settings) => Object.entries(settings).flatMap(([key, value]) => [`--${key}`, String(value)]);

const records = recordsFrom(0, 400);
const fresh = recordsFrom(1000, 20).map((record, at) => ({
  floor: null,
  ...record,
  ...(at === 3 && { town: 'Wick' }),
}));
const features = ['size', 'town', 'day', 'note', 'paid', 'items', 'floor'];

const asPrinted = ({ prediction, probabilities = {}, interval }) => ({
  prediction: String(prediction),
  ...Object.fromEntries(Object.entries(probabilities).map(([name, share]) => [`probability_${name}`, String(share)])),
  ...(interval && { prediction_lower_90: String(interval.lower), prediction_upper_90: String(interval.upper) }),
});

function assertPredictsAsCommand(model, path, rows) {
  const printed = printedRows('predict', path, csvFile('new.csv', rows));
  const added = printed.map((row) => Object.fromEntries(Object.entries(row).filter(([key]) => !(key in rows[0]))));
  assert.deepEqual(model.predict(rows).map(asPrinted), added);
  assert.deepEqual(
    rows.map((row) => asPrinted(model.predict(row))),
    added,
  );
}

describe("the library's answers", function () {
  this.timeout(200_000);
  before(installed);

  for (const settings of [
    { target: 'risk', model: 'best', threshold: 0.3, features },
    { target: 'band', model: 'forest', trees: 20, features },
    { target: 'band', model: 'boosted', trees: 20, features },
    { target: 'claims', model: 'tree', exposure: 'years', features },
  ]) {
    it(`are the command's for ${settings.model} and ${settings.target}, from records as from their CSV`, async () => {
      const { train, openModel } = library();
      const path = csvFile('data.csv', records);
      const [ofRecords, ofFile] = await Promise.all([records, path].map((data) => train(data, settings)));
      const { saved, ...printed } = JSON.parse(
        command('train', path, ...flagsOf(settings), '--json', '--out', 'cli.coppice'),
      );
      assert.deepEqual(ofFile, ofRecords);
      assert.deepEqual({ ...ofFile, notices: [] }, { ...printed, notices: [] });
      assert.deepEqual(
        ofFile.notices.map(({ code }) => code),
        printed.notices.map(({ code }) => code),
      );

      const own = join(installed(), 'own.coppice');
      await ofRecords.model.save(own);
      const model = await openModel(own);
      assertPredictsAsCommand(model, 'cli.coppice', fresh);
      assert.deepEqual(ofRecords.model.predict(fresh), model.predict(fresh));

      const explained = await model.explain(fresh);
      assert.deepEqual(await model.explain(fresh[3]), explained[3]);
      printedRows('explain', 'cli.coppice', 'new.csv').forEach((row, at) => {
        const { prediction, probability, baseline, shap } = explained[at];
        assert.deepEqual([prediction, probability, baseline].map(String), [
          row.prediction ?? row.rate,
          String(row.probability),
          row.baseline,
        ]);
        for (const name of Object.keys(row).filter((key) => key.startsWith('shap_')))
          assert.equal(String(shap[name.slice(5)]), row[name]);
      });
    });
  }

  for (const name of readdirSync(join(root, 'test/fixtures/models'))) {
    it(`are the command's for ${name}`, async () => {
      const path = join(root, 'test/fixtures/models', name);
      const model = await library().openModel(path);
      const blank = Object.fromEntries(['id', ...model.columns].map((key) => [key, key === 'id' ? 1 : null]));
      const [printed] = printedRows('predict', path, csvFile('new.csv', [blank]));
      for (const [key, cell] of Object.entries(asPrinted(model.predict(blank)))) assert.equal(cell, printed[key]);
    });
  }

  it('take a number for what it is, and a text as the training file wrote it', async () => {
    const lines = Array.from({ length: 80 }, (_, row) => `${row % 40},5;${row % 40 < 20 ? 'light' : 'heavy'}`);
    const { model } = await library().train(projectFile('commas.csv', ['kilos;load', ...lines].join('\n')), {
      target: 'load',
    });
    const loads = (...all) => model.predict(all.map((kilos) => ({ kilos }))).map(({ prediction }) => prediction);
    assert.deepEqual(
      [1.234, '1,234', 31.234, '31,2'].flatMap((kilos) => loads(kilos)),
      ['light', 'light', 'heavy', 'heavy'],
    );
    assert.deepEqual(loads(1.234, 'NA', 31n).toSpliced(1, 1), ['light', 'heavy']);
    assert.deepEqual(loads(1.234, '2,5', '1,234'), ['light', 'light', 'light']);
    assert.deepEqual(loads(), []);
  });

  it('refuse and remark in terms of keys and records', async () => {
    const { train, openModel } = library();
    const refused = (message) => ({ name: 'InputError', message });
    const rejects = (data, settings, message) =>
      assert.rejects(train(data, { target: 'claims', ...settings }), refused(message));
    await rejects(records, { maxDepth: NaN }, /"maxDepth" cannot be NaN/);
    await rejects(records, { seed: 1n }, /"seed" cannot be 1n/);
    await rejects(records, { depth: 3 }, /no setting "depth"/);
    await rejects(records, { task: 'regression', classWeight: 'balanced' }, /set "classWeight" to none/);
    await rejects([], {}, /give records/);
    await rejects([records[0], [1, 2]], {}, /Record 2 is not/);
    await rejects([{ claims: 1, tags: ['a'] }], {}, /"tags" holds/);
    await rejects(7, {}, /path of a data file/);
    const path = csvFile('data.csv', records);
    await assert.rejects(openModel(path), { name: 'InputError' });

    const { model } = await train(records, { target: 'claims', exposure: 'years', features });
    const { size, ...sizeless } = fresh[0];
    assert.throws(() => model.predict(sizeless), refused(/No record has the key "size"/));
    assert.throws(() => model.predict({ ...fresh[0], size: 'large' }), refused(/"size" held numbers/));
    assert.throws(() => model.predict([fresh[0], { ...fresh[1], years: null }]), refused(/missing in record 2/));
    const open = { ...fresh[0], day: '03/04/2024' };
    assert.throws(() => model.predict(open), refused(/"dateOrder" dmy or mdy/));
    assert.deepEqual(
      model.predict(open, { dateOrder: 'dmy' }),
      model.predict({ ...open, day: new Date('2024-04-03') }),
    );
    await assert.rejects(model.explain(fresh, { class: 'a' }), refused(/leave out "class"/));
    const heard = [];
    model.predict(fresh, { onNotice: ({ code, column, lines }) => heard.push([code, column, lines]) });
    assert.deepEqual(heard, [['unseen-categories', 'town', [4]]]);

    const before = readFileSync(path);
    await assert.rejects(model.save(path), refused(/not a Coppice model/));
    assert.deepEqual(readFileSync(path), before);
  });
});
