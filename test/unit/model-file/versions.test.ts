import assert from 'node:assert/strict';
import { computeMetrics } from '../../../src/core/evaluate/metrics';
import { redrawBags } from '../../../src/core/model/bags';
import { positionsWhere } from '../../../src/core/table/cells';
import { levelAt } from '../../../src/core/table/levels';
import { fingerprintOf } from '../../../src/runtime/fingerprint';
import { openModel } from '../../../src/jobs/saved/model-file';
import { readAs } from '../../support/read-as';
import { serialRunner } from '../../support/serial-runner';
import { fileSource, openSession, textSource } from '../../support/session';
import { clockTimes } from './clock-times';
import { longNumbers } from './long-numbers';
import { fixture, penguins, predictWith } from './models';

// These files stand for those on users' disks. When a test here fails, mend the reader: never save them again.
describe('files of every format version', () => {
  const files = [
    { name: 'v1-forest.coppice', trees: 5, measures: ['accuracy', 'auc'], rowSets: ['test', 'outOfBag'] },
    { name: 'v1-regression-tree.coppice', trees: 1, measures: ['rmse', 'mae'], rowSets: ['test'] },
    { name: 'v2-forest.coppice', trees: 5, measures: ['accuracy', 'auc'], rowSets: ['test', 'outOfBag'] },
    {
      name: 'v2-long-numbers.coppice',
      trees: 10,
      measures: ['rmse'],
      rowSets: ['test', 'outOfBag'],
      source: textSource(longNumbers),
    },
    {
      name: 'v2-times-as-labels.coppice',
      trees: 1,
      measures: ['rmse'],
      rowSets: ['test'],
      source: textSource(clockTimes),
    },
    { name: 'v3-clock-times.coppice', trees: 1, measures: ['rmse'], rowSets: ['test'], source: textSource(clockTimes) },
    { name: 'v4-forest.coppice', trees: 5, measures: ['rmse'], rowSets: ['test', 'outOfBag'] },
    // Three rounds of six members for three classes.
    { name: 'v4-boosted.coppice', trees: 54, measures: ['accuracy', 'brier'], rowSets: ['test'] },
  ];
  for (const { name, trees, measures, rowSets, source = fileSource(penguins) } of files) {
    it(`${name} opens whole, knows its data, and scores as it did when it was saved`, async () => {
      const { model, columns, data, trainingRows, summary, intervals, recipe } = await openModel(fixture(name));
      const { target, decision } = model;
      assert.equal(model.trees.length, trees);
      assert.ok(summary.report.evaluation);
      assert.equal(recipe.rows.train, trainingRows.length);
      assert.equal(intervals !== null, target.task === 'regression');
      const table = await readAs(source, columns, {}, serialRunner());
      assert.equal(fingerprintOf(table, columns), data.fingerprint);

      const { report } = await openSession(source).job('predictFile', { modelPath: fixture(name), dialect: {} });
      assert.equal(report.scoredAs.test, summary.result.rows.test);

      const { values, codes, levels } = table.columns.at(-1);
      const truthAt = (row) => (values ? values[row] : target.classes.indexOf(levelAt(levels, codes[row] - 1)));
      const testRows = positionsWhere(data.rows, (row) => !trainingRows.includes(row) && !Number.isNaN(truthAt(row)));
      for (const rowSet of rowSets) {
        const rows = rowSet === 'test' ? testRows : trainingRows;
        const bags = rowSet === 'test' ? null : redrawBags(model.settings, rows.length);
        const predictions = await predictWith(model, { columns: table.columns.slice(0, -1), rows }, bags);
        const metrics = computeMetrics({ target, decision, y: Float64Array.from(rows, truthAt), predictions });
        for (const measure of measures) {
          assert.ok(Math.abs(metrics[measure] - summary.result.metrics[rowSet][measure]) < 1e-9, measure);
        }
      }
    });
  }
});
