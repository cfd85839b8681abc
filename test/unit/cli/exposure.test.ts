import assert from 'node:assert/strict';
import { parse } from 'csv-parse/sync';
import { env, InferenceSession, Tensor } from 'onnxruntime-web';
import { readFileSync } from 'node:fs';
import { pythonJson } from '../../support/python-runner';
import { openSession, textSource } from '../../support/session';
import { predictionsOf, SQL_ENGINES, tableOf } from '../../support/sql-runner';
import { coppice, coppiceJson, scratchFile } from './run-cli';

env.wasm.numThreads = 1;

const ROWS = Array.from({ length: 240 }, (_, row) => {
  const [zone, years] = [row % 2 ? 'town' : 'rural', [0.5, 1, 2, 4, 0][row % 5]];
  return { zone, years, claims: Math.floor(years * (row % 2 ? 1.5 : 0.3)) + +(row % 7 === 0) };
});
const csvOf = (rows) => ['zone,years at risk,claims', ...rows.map((row) => Object.values(row).join(','))].join('\n');
const exposed = ROWS.filter(({ years }) => years > 0);
const sum = (rows, of) => rows.reduce((total, row) => total + of(row), 0);
const rateOf = (rows) => sum(rows, ({ claims }) => claims) / sum(rows, ({ years }) => years);
const rateIn = (zone) => rateOf(exposed.filter((row) => row.zone === zone));
const devianceOf = (rate) =>
  sum(exposed, ({ zone, years, claims }) => {
    const expected = rate(zone) * years;
    return 2 * ((claims && claims * Math.log(claims / expected)) - claims + expected);
  });

const HEADER = ['zone', 'years at risk'];
const NEW = [
  ['town', '3'],
  ['rural', '0.25'],
  ['town', '0'],
];
const EXPECTED = NEW.map(([zone, years]) => rateIn(zone) * Number(years));

function assertNear(actual, expected) {
  assert.equal(actual.length, expected.length);
  expected.forEach((value, at) => assert.ok(Math.abs(actual[at] - value) < 1e-6, `${actual} is not ${expected}`));
}

describe('a count with an exposure', function () {
  this.timeout(600_000);
  const EXPOSURE = ['--exposure', 'years at risk'];
  let data, model, fresh, result;
  before(() => {
    data = scratchFile('claims.csv', csvOf(ROWS));
    fresh = scratchFile('policies.csv', [HEADER, ...NEW].join('\n'));
    model = scratchFile('claims.coppice', '');
    result = coppiceJson('train', data, '--target claims --test-size 0 --max-depth 1 --out', model, ...EXPOSURE);
  });

  it('is scored by deviance against one overall rate, without the unexposed rows', () => {
    assert.deepEqual([result.features, result.settings.criterion, result.rows.train], [['zone'], 'poisson', 192]);
    assert.equal(result.notices.find(({ code }) => code === 'zero-exposure').count, 48);
    const [left, whole] = [devianceOf(rateIn), devianceOf(() => rateOf(exposed))];
    const { train, baseline } = result.metrics;
    const mae = sum(exposed, ({ zone, years, claims }) => Math.abs(claims - rateIn(zone) * years)) / 192;
    assertNear(
      [train.deviance, train.devianceExplained, train.mae, baseline.deviance, baseline.devianceExplained],
      [left / 192, 1 - left / whole, mae, whole / 192, 0],
    );
    assert.match(result.verdict.message, /deviance explained/);
  });

  it('predicts counts and explains rates', () => {
    const column = (command, name) =>
      parse<Record<string, string>>(coppice(command, model, '', fresh).stdout, { columns: true }).map(
        (row) => +row[name],
      );
    assertNear(column('predict', 'prediction'), EXPECTED);
    assertNear(column('explain', 'rate'), [rateIn('town'), rateIn('rural'), rateIn('town')]);
  });

  it('scores a test file, and its own rows, as counts', () => {
    const rows = [...Array(12).keys()].map((row) => ({ zone: 'town', years: row / 3, claims: 2 }));
    const file = scratchFile('later-claims.csv', csvOf(rows));
    const { test } = coppiceJson('train', data, '--target claims --max-depth 1 --test-file', file, ...EXPOSURE).metrics;
    const misses = sum(rows.slice(1), ({ years }) => Math.abs(2 - rateIn('town') * years));
    assertNear([test.rows, test.mae], [11, misses / 11]);
    const { scores } = coppiceJson('predict', model, '', data, '--out', `${data}.out.csv`);
    assert.deepEqual(
      scores.map(({ scoredAs, rows }) => [scoredAs, rows]),
      [['cross-validated', 192]],
    );
    assert.ok(Math.abs(scores[0].metrics.devianceExplained - result.metrics.crossValidated.devianceExplained) < 0.02);
  });

  it('refuses an exposure that is absent, missing or negative', () => {
    const refusal = (text) => coppice('predict', model, '', scratchFile('bad-policies.csv', text)).stderr;
    assert.match(refusal('zone,x\ntown,1'), /lacks the column "years at risk"/);
    assert.match(refusal(`${HEADER}\ntown,1\ntown,`), /"years at risk" is missing on line 3/);
    const negative = scratchFile('bad-claims.csv', csvOf([{ zone: 'town', years: -0.5, claims: 1 }, ...ROWS]));
    assert.match(coppice('train', negative, '--target claims', ...EXPOSURE).stderr, /is negative on line 2/);
  });

  it('is multiplied by it in SQL, Python and ONNX', async () => {
    const exported = (format) => coppice('export', model, `--format ${format}`).stdout;
    assert.match(coppice('export', model, '--format tidymodels').stderr, /cannot use the exposure "years at risk"/);
    for (const run of Object.values(SQL_ENGINES)) {
      const rows = predictionsOf(await run(tableOf(HEADER, NEW), exported('sql')), HEADER);
      assertNear(
        rows.map(({ prediction }) => prediction),
        EXPECTED,
      );
    }
    const expression = '[predict(dict(zip(rows[0], row)))["prediction"] for row in rows[1:]]';
    assertNear(JSON.parse(pythonJson(exported('python'), expression, [HEADER, ...NEW])), EXPECTED);
    coppice('export', model, '--format onnx --out', `${model}.onnx`);
    const session = await InferenceSession.create(readFileSync(`${model}.onnx`));
    const { prediction } = await session.run({
      zone: new Tensor(
        'string',
        NEW.map(([zone]) => zone),
      ),
      'years at risk': new Tensor(
        'float64',
        Float64Array.from(NEW, ([, years]) => Number(years)),
      ),
    });
    assertNear(prediction.data, EXPECTED);
  });

  it('is suggested in one click, and then has a field in the form', async () => {
    const session = openSession(textSource(csvOf(ROWS)));
    try {
      const plain = { target: 'claims', task: 'regression', testSize: 0, maxDepth: 1 } as const;
      const { notices } = await session.job('train', { experiment: plain });
      const experiment = { ...plain, ...notices.find(({ code }) => code === 'count-target').fixes[0].patch };
      const { fields } = await session.job('form', { experiment });
      assert.deepEqual(
        fields.map(({ name }) => name),
        HEADER,
      );
      const { prediction } = await session.job('formPrediction', { experiment, texts: NEW[0] });
      assertNear([prediction], [EXPECTED[0]]);
      const { remarks } = await session.job('formPrediction', { experiment, texts: ['town', '-2'] });
      assert.equal(remarks[1].kind, 'unreadable');
    } finally {
      session.close();
    }
  });
});
