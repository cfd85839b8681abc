import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { stringify } from 'csv-stringify/sync';
import { isMissingLabel, NULL_LABELS } from '../../../src/core/cells/missing';
import { exportOnnx } from '../../../src/core/export/onnx';
import { exportPython } from '../../../src/core/export/python';
import { pythonInputs } from '../../../src/core/export/python-inputs';
import { trainedColumn } from '../../../src/core/table/trained-column';
import { predictInOnnx } from '../../support/onnx-runner';
import { canUsePandas, predictInPython, pythonJson } from '../../support/python-runner';
import { randomStream } from '../../support/random-table';
import { serialRunner } from '../../support/serial-runner';
import { trainOn } from '../../support/session';

/** What the generated reader of one column makes of each of some Python values. "!" is an error that names the column. */
function read(feature, column, values: string) {
  const model = { features: [{ name: 'c', fill: null, ...feature }], columns: [column] };
  const { imports, definitions } = pythonInputs(model as never, [0]);
  const attempt = `def predict(value):
    try:
        result = _read({"c": value}, "c")
        return result if result == result else None
    except ValueError as error:
        return "!" if "Column 'c'" in str(error) else str(error)`;
  return JSON.parse(pythonJson([...imports, ...definitions, attempt].join('\n'), `list(map(predict, [${values}]))`));
}

const numbers = (format, values) => read({ type: 'number' }, { format }, values);
const dates = (format, values) => read({ type: 'date' }, { format }, values);
const NAN = 'float("nan")';

describe("the exports' readers in Python", function () {
  this.timeout(600_000);

  it('read numbers in the trained mark and unit, and refuse others', () => {
    const dollars = { decimal: 'point', unit: '$' };
    const values = '"$1,200", "($12)", "$ -", "$17.25 DR", "3 CR", "1e3", 2.5, True, ".a", "€5", "5%", "1,5", "(3"';
    assert.deepEqual(numbers(dollars, values), [1200, -12, 0, -17.25, 3, 1000, 2.5, 1, null, '!', '!', '!', '!']);
    const kilos = { decimal: 'comma', shapes: ['9,9 kg'] };
    assert.deepEqual(numbers(kilos, '"1.234,5", "5 kg", "500 g", "2.5", 2.5'), [1234.5, 5, '!', '!', 2.5]);
    assert.deepEqual(numbers(undefined, '"1.5", "1,500", "7%", "1.#IND", "#DIV/0!"'), [1.5, '!', '!', null, null]);
  });

  it('take codes and stray shapes for missing', () => {
    const format = { missingCodes: ['-999'], strayShapes: ['9-9'] };
    const values = '"-999", "-999.0", -999.0, "999", "6-9", "10-12"';
    assert.deepEqual(numbers(format, values), [null, null, null, 999, null, '!']);
  });

  it('refuse a float that pandas made of a point between thousands', () => {
    const format = { decimal: 'comma', shapes: ['99.999'] };
    assert.deepEqual(numbers(format, '"12.500", 12.5, 12500.0, 12'), [12500, '!', 12500, 12]);
  });

  it('read dates', () => {
    const first = `"03/01/2018", "3/1/18", "Mar-2018", "Mar-18", "1 de marzo de 2018", "1. März 2018", "1 марта 2018 г.",
      "March 1st, 2018", "03.2018", 3.2018, 20180301, 20180301.0, date(2018, 3, 1), "2018/03/01 2:00 AM GMT+2",
      "2/28/2018 7:00 pm EST", "Thu Mar 01 2018 01:00:00 GMT+0100 (Central European Standard Time)",
      "Wed Feb 28 16:00:00 PST 2018"`;
    assert.deepEqual(dates({ dateOrder: 'mdy' }, first), Array(17).fill(Date.UTC(2018, 2, 1)));
    const odd = '"31/01/2018", "2018-02-30", 43160, "0000-00-00", "NaT"';
    assert.deepEqual(dates({ dateOrder: 'mdy' }, odd), ['!', '!', '!', '!', null]);
    assert.deepEqual(dates({ strayShapes: ['9999-99-99'] }, '"0000-00-00", "1970-01-02"'), [null, 86_400_000]);
  });

  it('refuse hours where the training times may be minutes', () => {
    const column = { format: { clock: true, shapes: ['99:99'] }, range: [40, 59] };
    assert.deepEqual(read({ type: 'number', isClock: true }, column, '"55:15", "0:55:15"'), [55.25, '!']);
  });

  it('match codes that became numbers, unless two labels have that number', () => {
    const feature = { type: 'category', levels: ['01002', '07', '7', 'NA'], fill: 3 };
    const column = { labels: [...feature.levels, 'None'], format: { missingCodes: ['-9'] } };
    const values = `1002.0, "1002", "07", 7, 8, -9.0, "-9", "NONE", ${NAN}`;
    assert.deepEqual(read(feature, column, values), ['01002', '01002', '07', '!', '', null, null, null, null]);
  });

  it("send a null to an older model's NA only where it can mean nothing else", () => {
    const older = (levels, hasMissing) => read({ type: 'category', levels, hasMissing }, {}, `None, ${NAN}, ""`);
    assert.deepEqual(older(['NA', 'big'], false), ['NA', 'NA', null]);
    assert.deepEqual(older(['NA', 'big'], true), ['!', '!', null]);
    assert.deepEqual(older(['NA', 'None'], false), ['!', '!', null]);
  });
});

const two = (number) => String(number).padStart(2, '0');
const MONTHS = ['Jan', 'févr', 'Mär', 'abr', 'May', 'июн', 'Jul', 'ago', 'Sep', 'Okt', 'Nov', 'dic'];

/** Each writes a whole number below 1,000 in a way of its own. */
const WRITERS: Record<string, (value: number) => string> = {
  day: (value) => `${two(1 + (value % 12))}/${two(1 + (value % 28))}/${2000 + (value % 13)}`,
  month: (value) => `${MONTHS[value % 12]}-${2000 + (value % 19)}`,
  stamp: (value) =>
    `2020-03-${two(1 + (value % 5))} ${1 + (value % 12)}:${two(value % 60)} ${value % 7 ? 'PM EST' : 'am GMT+2'}`,
  price: (value) => (value % 5 ? `$${(value * 37).toLocaleString('en-US')}` : `($${value})`),
  euros: (value) => (value * 12.25).toLocaleString('de-DE', { minimumFractionDigits: 2 }),
  share: (value) => `${value / 10}%`,
  mass: (value) => (value % 50 ? `${value} kg` : '6-9'),
  time: (value) => `${value % 24}:${two(value % 60)}`,
  zip: (value) => (value % 9 ? `0${1000 + (value % 7)}` : 'NA'),
  alley: (value) => ['NA', 'None', 'Paved', ' paved', 'Gravel'][value % 5],
  flag: (value) => (value % 3 ? 'TRUE' : 'FALSE'),
  fine: (value) => (1000 + value / 1e7).toFixed(7),
};

describe('a messy training file, scored by the exports', function () {
  this.timeout(600_000);
  let folder, path, model, expected;

  before(async () => {
    const random = randomStream(3);
    const rows = Array.from({ length: 400 }, () => [
      ...Object.values(WRITERS).map((write) => (random() < 0.05 ? '' : write(Math.floor(1000 * random())))),
      random().toFixed(4),
    ]);
    const features = Object.keys(WRITERS);
    const text = stringify([[...features, 'y'], ...rows]);
    folder = mkdtempSync(join(tmpdir(), 'coppice-'));
    writeFileSync((path = join(folder, 'messy.csv')), text);
    const run = await trainOn(text, { target: 'y', features, model: 'forest', trees: 10, testSize: 0 });
    const labels = run.features.filter(({ type }) => type === 'category').map(({ name }) => name);
    assert.deepEqual(labels.sort(), ['alley', 'flag', 'zip']);
    model = { ...run.model(), columns: run.problem.train.columns.map(trainedColumn) };
    const values = await run.predictions('train', serialRunner());
    expected = [];
    run.problem.train.rows.forEach((row, at) => (expected[row] = values[at]));
  });
  after(() => rmSync(folder, { recursive: true }));

  for (const loader of ['csv', 'pandas'] as const) {
    it(`gets the model's own predictions through ${loader}, in Python and ONNX`, async function () {
      if (loader === 'pandas' && !canUsePandas()) this.skip();
      const file = { path, loader };
      for (const actual of [predictInPython(exportPython(model), file), await predictInOnnx(exportOnnx(model), file)]) {
        assert.equal(actual.length, 400);
        actual.forEach(({ prediction }, row) => assert.ok(Math.abs(+prediction - expected[row]) < 1e-12, `row ${row}`));
      }
    });
  }

  it('knows every spelling that pandas loads as null', function () {
    if (!canUsePandas()) this.skip();
    const nulls = JSON.parse(pythonJson('', 'sorted(pd._libs.parsers.STR_NA_VALUES)', { path, loader: 'pandas' }));
    assert.ok(nulls.includes('None'));
    assert.deepEqual(
      nulls.filter((text) => !isMissingLabel(text) && !NULL_LABELS.includes(text)),
      [],
    );
  });
});
