import assert from 'node:assert/strict';
import { exportPython } from '../../../src/core/export/python/python';
import { pythonJson } from '../../support/python-runner';
import { fullSketch, numberInput, sketchedTree } from '../explain/sketched-tree';
import { assertSamePredictions, CASES, clockCase, modelOf, typedModel } from './scoring-cases';

describe('the Python export', function () {
  // The first run may have to install Python.
  this.timeout(600_000);

  const evaluate = (model, expression, rows = []) =>
    JSON.parse(
      pythonJson(
        typeof model === 'string' ? model : exportPython({ columns: model.features, ...model }),
        expression,
        rows,
      ),
    );

  for (const [title, make] of CASES) {
    it(`reproduces ${title}`, async () => {
      const { model, header, rows, expected } = await make();
      const results = evaluate(model, '[predict(dict(zip(rows[0], row))) for row in rows[1:]]', [header, ...rows]);
      const actual = results.map(({ prediction, probabilities }) => ({
        prediction,
        probabilities: model.target.classes.map((label) => probabilities[label]),
      }));
      assertSamePredictions(actual, expected);
    });
  }

  it("takes Python's own values, and names in any case", () => {
    const rows = `[(True, 8123, Decimal(1)), (False, 8123.0, 0),
      (" yes", "10115", float("inf")), (None, float("nan"), True)]`;
    const eighths = `[8 * predict(dict(zip(["FLAG ", "zip", "amount"], row)))["probabilities"]["yes"]
      for row in ${rows}]`;
    assert.deepEqual(evaluate(typedModel(), eighths), [7, 2, 4, 1]);
  });

  it('reads dates, times and zones', () => {
    const tree = sketchedTree({ threshold: Date.UTC(2020, 0, 5, 12), missingRight: true, left: [1, 0], right: [0, 1] });
    const model = modelOf([numberInput('at', [], { type: 'date' }).feature], [tree]);
    const early = `date(2020, 1, 5), "2020-01", "2020-01-05T12:00Z",
      datetime(2020, 1, 5, 14, tzinfo=timezone(timedelta(hours=2)))`;
    const late = `datetime(2020, 1, 5, 12, 0, 0, 1000), "2020-01-05 07:01-05:00", None, "NaT"`;
    assert.deepEqual(
      evaluate(
        model,
        `[{predict({"at": at})["prediction"] for at in dates} == {label}
          for label, dates in [("no", [${early}]), ("yes", [${late}])]]`,
      ),
      [true, true],
    );
    assert.throws(() => evaluate(model, 'predict({"at": "05/01/2020"})'), /Column 'at': cannot read '05\/01\/2020'/);
  });

  it('reads clock times', async () => {
    const { source, times, expected } = await clockCase('python');
    assert.deepEqual(evaluate(source, '[predict({"at": at})["prediction"] for at in rows]', times), expected);
  });

  it('names an absent column and a number that it cannot read', () => {
    assert.throws(() => evaluate(typedModel(), 'predict({"flag": "No", "zip": 1})'), /lacks the column 'amount'/);
    assert.throws(() => evaluate(typedModel(), 'predict({"flag": "No", "zip": 1, "amount": "1,5"})'), /read '1,5'/);
  });

  it('writes a small tree as if statements', () => {
    const model = typedModel();
    assert.match(
      exportPython({ columns: model.features, ...model }),
      /\n {4}if x\["flag"\] not in \["Yes"\]:\n {8}if x\["zip"\]/,
    );
  });

  it('refuses a forest that is too large', () => {
    const model = modelOf([numberInput('x', []).feature], Array(1000).fill(sketchedTree(fullSketch(10))));
    assert.throws(() => exportPython(model), {
      name: 'InputError',
      message: /1,024,000 leaves is too large for Python/,
    });
  });
});
