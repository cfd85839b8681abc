import assert from 'node:assert/strict';
import fc from 'fast-check';
import { exportSql as writeSql } from '../../../src/core/export/sql/sql';
import { sqlOffer } from '../../../src/core/export/sql/sql-forest';
import { randomTable } from '../../support/random-table';
import { trainOn } from '../../support/session';
import { predictionsOf, runSql, SQL_ENGINES, tableOf } from '../../support/sql-runner';
import { fullSketch, numberInput, sketchedTree } from '../explain/sketched-tree';
import {
  assertSamePredictions,
  awkwardCase,
  boosted,
  CASES,
  clockCase,
  modelOf,
  ownPredictions,
  typedModel,
} from './scoring-cases';

/** Sketched models have no columns of their own. */
const exportSql = (model, options?) =>
  writeSql({ columns: model.features.map(({ name, type }) => ({ name, type })), ...model }, options);

const x = numberInput('x', []).feature;
const stump = sketchedTree({ threshold: 1, left: [3, 1], right: [1, 3] });

describe('the SQL export', () => {
  for (const [engine, run] of Object.entries(SQL_ENGINES)) {
    describe(`in ${engine}`, () => {
      for (const [title, make] of CASES) {
        it(`reproduces ${title}`, async () => {
          const { model, header, rows, expected } = await make();
          const result = await run(tableOf(header, rows), exportSql(model));
          const probabilities = model.target.classes.map((label) => `probability_${label}`);
          assert.deepEqual(result.columns, ['row_order', ...header, 'prediction', ...probabilities]);
          assertSamePredictions(predictionsOf(result, header), expected);
        });
      }

      it('reads columns of numbers and timestamps, with NULL', async () => {
        const { model, header, rows, expected } = await awkwardCase(0);
        const types = ['DECIMAL(9, 2)', 'TEXT', 'TIMESTAMP', 'TEXT', 'TEXT', 'DOUBLE'];
        const isMissing = (cell, column) => (types[column] === 'TEXT' ? cell === '' : !/\d/.test(cell));
        const typed = rows.map((row) => row.map((cell, column) => (isMissing(cell, column) ? null : cell)));
        const result = await run(tableOf(header, typed, types), exportSql(model));
        assertSamePredictions(predictionsOf(result, header), expected);
      });

      it('matches booleans and numbers to labels, and takes infinity for missing', async () => {
        for (const zipType of ['INTEGER', 'DOUBLE']) {
          const setUp = `CREATE TABLE data (flag BOOLEAN, zip ${zipType}, amount DOUBLE); INSERT INTO data VALUES
            (TRUE, 8123, 1), (FALSE, 8123, 0), (TRUE, 10115, CAST('9e999' AS DOUBLE)), (NULL, 5, 2)`;
          const { values } = await run(setUp, exportSql(typedModel()));
          assert.deepEqual(values.map((row) => 8 * row.at(-1)).sort(), [1, 2, 4, 7]);
        }
      });

      it('reads clock times', async () => {
        const { source, times, expected } = await clockCase('sql');
        const result = await run(
          tableOf(
            ['at'],
            times.map((time) => [time]),
          ),
          source,
        );
        assert.deepEqual(
          predictionsOf(result, ['at']).map(({ prediction }) => prediction),
          expected,
        );
      });

      it('runs a forest of the most trees', async () => {
        const model = modelOf([x], Array(500).fill(stump));
        assert.deepEqual((await run(tableOf(['x'], [['2']]), exportSql(model))).values, [[0, '2', 'yes', 0.25, 0.75]]);
      });

      it('reads the table that it is given, and fails where a column is absent', async () => {
        const query = exportSql(modelOf([x], [stump]), { table: 'main.my "rows"' });
        const table = 'CREATE TABLE "my ""rows""" AS SELECT 1 AS';
        assert.equal((await run(`${table} x`, query)).values[0][2], 0.75);
        await assert.rejects(run(`${table} z`, query), /column/);
      });
    });
  }

  it('reproduces forests of random tables', async () => {
    const tables = fc.constantFrom(0, 2, 3).chain((classes) => randomTable({ classes }));
    const property = fc.asyncProperty(tables, async ({ data, text, experiment }) => {
      const model = (await trainOn(text, { ...experiment, model: 'forest', trees: 3 })).model();
      const header = ['a', 'b', 'c', 'd'];
      // Cells from different rows meet at nodes whose training rows had no such label or gap.
      const rows = data.map((_, row) =>
        header.map((_, column) => data[(row + column) % data.length][column]?.toString() ?? null),
      );
      const result = await SQL_ENGINES.SQLite(tableOf(header, rows), exportSql(model));
      assertSamePredictions(predictionsOf(result, header), await ownPredictions(model, header, rows));
    });
    await fc.assert(property, { seed: 1, numRuns: 25 });
  });

  it("quotes as Spark does, and keeps users' text from its variables", () => {
    const model = modelOf([{ ...x, name: 'a`b' }], [stump]);
    model.target.classes = ["it's\\", 'yes'];
    const query = exportSql(model, { dialect: 'spark' });
    assert.ok(query.includes('source.`a``b`') && query.includes(String.raw`'it\'s\\'`));
    assert.throws(() => exportSql(model, { dialect: 'spark', table: '${env:HOME}' }), /as a variable; rename it/);
  });

  it('offers the first trees of a forest that is too large, and writes only those', async () => {
    const large = modelOf([x], Array(300).fill(sketchedTree(fullSketch(10))));
    const scores = { trees: 97, metric: 'accuracy', rows: 'test', part: 0.8, whole: 0.85 } as const;
    // 97 trees of 1,024 leaves are the most under 100,000.
    assert.match(
      sqlOffer(large, scores).message,
      /first 97 trees fit, .*80\.0% on the test rows against 85\.0% for all 300/,
    );
    assert.match(sqlOffer(large, undefined).message, /first 97 trees fit, but no score is known/);
    const model = modelOf([x], [stump, sketchedTree([1, 0])]);
    assert.equal(sqlOffer(model, undefined), null);
    const [{ probabilities }] = await runSql(exportSql(model, { trees: 1 }), ['x'], [['2']]);
    assert.deepEqual(probabilities, [0.25, 0.75]);
    assert.throws(() => exportSql(model, { trees: 3 }), /from 1 to 2/);
  });

  it('offers and writes whole rounds of a boosted model', async () => {
    const { model, header, rows } = await awkwardCase(3, boosted(2));
    const round = model.trees.slice(0, 3 * model.combination.members);
    const expected = await ownPredictions({ ...model, trees: round }, header, rows);
    assertSamePredictions(await runSql(exportSql(model, { trees: 1 }), header, rows), expected);
    assert.throws(() => exportSql(model, { trees: 3 }), /has 2 rounds.*from 1 to 2/);
    // Six members put 498 trees into each class's sum in 83 rounds.
    const long = { ...model, combination: { ...model.combination, members: 6 }, trees: Array(1800).fill(round[0]) };
    assert.match(sqlOffer(long, undefined).message, /boosted model of 100 rounds .* first 83 rounds fit/);
  });

  it('refuses what the engines would not take, with the size and the way out', () => {
    const forest = (trees, depth) => modelOf([x], Array(trees).fill(sketchedTree(fullSketch(depth))));
    assert.throws(() => exportSql(forest(300, 10)), {
      name: 'InputError',
      message: /forest of 300 trees with 307,200 leaves is too large for SQL.*grow fewer or shallower trees/,
    });
    assert.throws(() => exportSql(forest(501, 1)), /limit is 500 trees; grow fewer trees/);
    assert.throws(() => exportSql(forest(1, 1), { table: 'sales.' }), /not the name of a table/);
  });
});
