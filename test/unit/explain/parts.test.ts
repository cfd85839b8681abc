import { methodsOf } from '../../../src/core/report/facts';
import { modelSentences } from '../../../src/core/report/model-sentences';
import assert from 'node:assert/strict';
import { impurityImportance } from '../../../src/core/explain/importance/impurity-importance';
import { permutationImportance } from '../../../src/core/explain/importance/permutation';
import { leaderSentences } from '../../../src/core/explain/leaders/leaders';
import { describeQuestion } from '../../../src/core/explain/questions/question';
import { ruleOf } from '../../../src/core/explain/questions/rule';
import { partialDependence } from '../../../src/core/explain/regions/dependence';
import { explainRow } from '../../../src/core/explain/shap/reasons';
import { exportRules } from '../../../src/core/export/rules/rules';
import { matrixReader } from '../../../src/core/prepare/features/matrix';
import { randomStream } from '../../support/random-table';
import { serialRunner } from '../../support/serial-runner';
import { toCsv, trainOn } from '../../support/session';

/** A tree on one column that decides y, and one of noise. */
function treeOn(name, cellAndY, rowCount = 1500) {
  const random = randomStream(7);
  const rows = Array.from({ length: rowCount }, (_, row) => [random(), ...cellAndY(row, random)]);
  const settings = { target: 'y', features: ['noise', name], task: 'regression', splitBy: 'random', maxDepth: 2 };
  return trainOn(toCsv(['noise', name, 'y'], rows), settings);
}
const inputsOf = ({ features, problem }) => ({ features, columns: problem.train.columns });
const firstAnswers = (run) => describeQuestion(inputsOf(run), run.tree(0), 0, []).answers.map(({ words }) => words);
const firstRule = (run) => ruleOf(inputsOf(run), run.tree(0), [{ node: 0, child: 2 }])[0];

/** 1 January 2021 was a Friday, and no leap day follows for three years. */
const dayAt = (row) => new Date(Date.UTC(2021, 0, 1 + (row % 1095)));
const onDates = (y) => treeOn('day', (row) => [dayAt(row).toISOString().slice(0, 10), y(dayAt(row))], 2190);
const isWeekend = (date) => Number(date.getUTCDay() % 6 === 0);

describe('the parts of a column', () => {
  it('ask about weekdays and seasons by name', async () => {
    assert.deepEqual(firstAnswers(await onDates(isWeekend)).sort(), [
      'the weekday (from day) is Mon, Tue, Wed, Thu or Fri',
      'the weekday (from day) is Sat or Sun',
    ]);
    const seasons = await onDates((date) => Number(date.getUTCMonth() > 2));
    assert.equal(firstRule(seasons), 'the day of year (from day) is after 31 March');
    assert.match(exportRules(seasons.model()), /"day of year of day" > 90\b/);
  });

  it('ask whether a text contains a word', async () => {
    const words = 'we you go home late soon call me now then see the big red bus today'.split(' ');
    const run = await treeOn('note', (row, random) => {
      const filler = Array.from({ length: 9 }, () => words[Math.floor(random() * words.length)]);
      return [[...filler, row % 3 ? 'later' : 'prize'].join(' ').replace('later', filler[0]), Number(row % 3 === 0)];
    });
    assert.deepEqual(firstAnswers(run), ["note does not contain 'prize'", "note contains 'prize'"]);
    assert.equal(firstRule(run), "note contains 'prize'");
    assert.match(exportRules(run.model()), /if "note" contains "prize"/);
    assert.equal(leaderSentences(run.model())[1], "Predicted y is higher where note contains 'prize'.");
  });

  it("give examples of a large category's levels", async () => {
    const run = await treeOn('town', (row, random) => [
      `${row % 2 ? 'rich' : 'poor'}${row % 150}`,
      (row % 2) + random() / 9,
    ]);
    const [low, high] = firstAnswers(run);
    assert.match(low, /^town is one where y is low, such as poor\d+, poor\d+ or poor\d+$/);
    assert.match(high, /^town is one where y is high, such as rich\d+, rich\d+ or rich\d+$/);
    const { column, labels, means } = await partialDependence(run, 'mean y by town', 0, serialRunner());
    assert.equal(column, 'town');
    assert.deepEqual(
      means[0].map(Math.floor),
      labels.map((label) => Number(label.startsWith('rich'))),
    );
  });

  it('are named in the methods', async () => {
    const methods = modelSentences(methodsOf(await onDates(isWeekend), 'days.csv')).join(' ');
    assert.match(methods, /derived from "day" \(weekday, day of the month, day of the year\)/);
  });

  it('are credited to their column, which opens into them', async () => {
    const run = await onDates(isWeekend);
    const runner = serialRunner();
    const { columns } = await permutationImportance(run, runner);
    assert.deepEqual(
      columns.map(({ name }) => name),
      ['day', 'noise'],
    );
    // Shuffling all that decides y raises the squared error by twice the variance.
    assert.ok(Math.abs(columns[0].mean - 2) < 0.2);
    assert.equal(columns[0].parts[0].name, 'weekday of day');
    assert.equal((await impurityImportance(run.model(), runner))[0].mean, 1);

    const saturday = matrixReader(run.features, run.problem.train.columns)(Uint32Array.of(1));
    const { contributions, baseline } = await explainRow(run.model(), saturday, ['', ''], runner);
    assert.deepEqual(
      contributions.map(({ name }) => name),
      ['day', 'noise'],
    );
    assert.ok(Math.abs(baseline + contributions[0].value - 1) < 1e-12);
    assert.deepEqual(contributions[0].parts[0], { name: 'weekday of day', text: 'Sat', value: contributions[0].value });
  });
});
