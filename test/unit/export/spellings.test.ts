import assert from 'node:assert/strict';
import { isMissingLevel, NULL_SPELLINGS } from '../../../src/core/cells/missing';
import { pythonInputs } from '../../../src/core/export/python/python-inputs';
import { itWithPandas, pythonJson } from '../../support/python-runner';
import { scratchFile } from '../cli/run-cli';

/** What the generated reader of one column makes of each of some Python values. "!" is an error that names the column. */
function read(feature, column, values: string) {
  const model = { target: {}, features: [{ name: 'c', fill: null, ...feature }], columns: [column] };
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

  itWithPandas('knows every spelling that pandas loads as null', function () {
    const path = scratchFile('any.csv', 'a\n1\n');
    const nulls = JSON.parse(pythonJson('', 'sorted(pd._libs.parsers.STR_NA_VALUES)', { path, loader: 'pandas' }));
    assert.ok(nulls.includes('None'));
    assert.deepEqual(
      nulls.filter((text) => !isMissingLevel(text) && !NULL_SPELLINGS.includes(text)),
      [],
    );
  });
});
