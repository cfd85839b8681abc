import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { comparisonWarnings } from '../../../src/core/compare/differences';
import { experimentSchema } from '../../../src/core/experiment';
import { takePatch } from '../../../src/core/train/tune/choice';
import { randomStream } from '../../support/random-table';
import { serialRunner } from '../../support/serial-runner';
import { openSession, textSource, toCsv, trainOn } from '../../support/session';
import { coppice, fruitCsv, scratchFile } from '../cli/run-cli';
import { fixture } from '../model-file/models';

const HEADER = ['a', 'b', 'unused', 'y'];

function noisyRows(seed, labels = ['no', 'yes']) {
  const random = randomStream(seed);
  return Array.from({ length: 120 }, () => {
    const [a, level] = [random(), Math.floor(3 * random())];
    const y = labels[Math.floor(((a + random()) / 2) ** 0.7 * labels.length)];
    return [a.toFixed(2), `level${level}`, random().toFixed(2), y];
  });
}

const experimentWith = (settings = {}) =>
  experimentSchema.parse({ target: 'y', features: ['a', 'b'], folds: 3, splitBy: 'random', ...settings });
const sessionOn = (rows) => openSession(textSource(toCsv(HEADER, rows)));
const withCell = (rows, at, field, cell) => rows.with(at, rows[at].with(field, cell));

describe('renaming a class', () => {
  it('changes no row, prediction or positive class', async () => {
    const labelSets = fc.constantFrom(['no', 'yes'], ['Yes', 'No'], ['0', '1'], ['cat', 'dog'], ['ant', 'bee', 'pig']);
    const newNames = fc.shuffledSubarray(['yes', 'no', 'A', 'zebra', '10', '9', 'dog'], { minLength: 3, maxLength: 3 });
    const property = fc.asyncProperty(
      fc.nat(1000),
      labelSets,
      newNames,
      fc.constantFrom('tree', 'forest'),
      fc.boolean(),
      async (seed, labels, names, model, isNamed) => {
        const text = toCsv(HEADER, noisyRows(seed, labels));
        const threshold = labels.length === 2 || isNamed ? 0.2 : undefined;
        const settings = { seed, model, threshold, ...(model === 'forest' && { trees: 5 }) };
        const outcome = async (more) => {
          const { problem, fit, depth } = await trainOn(text, experimentWith({ ...settings, ...more }));
          const sets = ['test', 'crossValidated'].map((rows) => fit.predictions(rows, depth, serialRunner()));
          const { target, test } = problem;
          return [target.positive, [...test.rows], [...test.y], (await Promise.all(sets)).map((set) => [...set])];
        };
        const rename = labels.map((from, at) => ({ from, to: names[at] }));
        assert.deepEqual(
          await outcome({ rename, positive: isNamed ? names[1] : undefined }),
          await outcome({ positive: isNamed ? labels[1] : undefined }),
        );
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 30 });
  });

  it('refits nothing, where a merge does', async () => {
    const session = sessionOn(noisyRows(1, ['ant', 'bee', 'pig']));
    const run = (rename) => session.run(experimentWith({ rename }), serialRunner());
    const [plain, renamed] = [await run([]), await run([{ from: 'ant', to: 'zebra' }])];
    assert.equal(renamed.fit.forest, plain.fit.forest);
    assert.deepEqual(renamed.model().target.classes, ['zebra', 'bee', 'pig']);
    assert.notEqual((await run([{ from: 'ant', to: 'bee' }])).fit.forest, plain.fit.forest);
  });

  it('is no reason for a comparison to warn, where a merge is', async () => {
    const session = sessionOn(noisyRows(1, ['ant', 'bee', 'pig']));
    const warnings = async (...sides) => {
      const contenders = [];
      for (const side of sides) {
        contenders.push({
          name: '',
          dataName: '',
          card: await session.job('scorecard', { experiment: experimentWith(side) }),
        });
      }
      return comparisonWarnings(contenders).join(' ');
    };
    const rename = [{ from: 'ant', to: 'zebra' }];
    assert.equal(await warnings({}, { rename }), '');
    assert.equal(await warnings({ positive: 'ant' }, { rename, positive: 'zebra' }), '');
    assert.match(await warnings({}, { rename: [{ from: 'ant', to: 'bee' }] }), /different classes/);
  });

  it('leaves a model of 0.2.0, which sorted the new names, its test rows and its classes', () => {
    const out = scratchFile('renamed-out.csv', '');
    const data = scratchFile('fruit.csv', fruitCsv());
    const { status, stderr } = coppice(
      'predict',
      fixture('v3-renamed-class.coppice'),
      '',
      data,
      '--out',
      out,
      '--force',
    );
    assert.equal(status, 0, stderr);
    const rows = parse(readFileSync(out), { columns: true });
    const count = (mark) => rows.filter(({ scored_as }) => scored_as === mark).length;
    assert.deepEqual([count('test'), count('cross-validated')], [20, 60]);
    for (const { ripe, prediction } of rows) assert.equal(prediction, ripe === 'yes' ? 'edible' : 'no');
  });
});

describe('a search', () => {
  const rows = noisyRows(2);

  async function tuned(metric) {
    const [session, experiment] = [sessionOn(rows), experimentWith()];
    const search = await session.job('tune', { experiment, metric, grid: [{ name: 'min-leaf', values: [2, 9] }] });
    const { train, test } = await session.problem(experiment, serialRunner());
    /** Whether the report quotes the search, which must be when the Tune tab offers it. */
    const holds = async (data, change = {}) => {
      const [session, experiment] = [
        sessionOn(data),
        experimentWith({ ...takePatch(search, search.best, 'best'), ...change }),
      ];
      const isQuoted = /2 candidates/.test(await session.job('reportText', { experiment }));
      assert.equal((await session.job('tuneSpace', { experiment })).bases[metric] === search.basis, isQuoted);
      return isQuoted;
    };
    return { search, holds, trainRow: train.rows[0], testRow: test.rows[0] };
  }

  it('is outdated by a change to a training cell, or to a setting that it rests on', async () => {
    const { holds, trainRow } = await tuned('auc');
    assert.equal(await holds(rows), true);
    assert.equal(await holds(withCell(rows, trainRow, 0, '0.123')), false);
    assert.equal(await holds(withCell(rows, trainRow, 1, 'level7')), false);
    assert.equal(await holds(rows.slice(1)), false);
    for (const change of [{ seed: 1 }, { folds: 4 }, { features: ['a'] }, { classWeight: 'balanced' }]) {
      assert.equal(await holds(rows, change), false, JSON.stringify(change));
    }
  });

  it('outlives a change to a test cell or an unused column, and a new name for a class', async () => {
    const { holds, trainRow, testRow } = await tuned('auc');
    assert.equal(await holds(withCell(rows, testRow, 1, 'another')), true);
    assert.equal(await holds(withCell(rows, trainRow, 2, '5')), true);
    assert.equal(await holds(rows, { rename: [{ from: 'yes', to: 'churned' }] }), true);
  });

  it('is outdated by a threshold only where it scored decisions', async () => {
    for (const metric of ['auc', 'accuracy', 'f1']) {
      assert.equal(await (await tuned(metric)).holds(rows, { threshold: 0.2 }), metric === 'auc', metric);
    }
  });

  it('is not quoted from a record of 0.2.0, whose basis says nothing of the data', async () => {
    const { search } = await tuned('auc');
    const experiment = experimentWith(takePatch({ ...search, basis: 3141592653 }, search.best, 'best'));
    const text = await sessionOn(rows).job('reportText', { experiment });
    assert.match(text, /in an earlier run/);
    assert.doesNotMatch(text, /candidates/);
  });
});

describe('the data behind a scorecard', () => {
  const rows = noisyRows(3);

  it('has changed with a cell of the data or of the test file, but not with its line ends', async () => {
    const sessionOf = (text, testRows) =>
      openSession({ ...textSource(text), testFiles: new Map([['new.csv', textSource(toCsv(HEADER, testRows))]]) });
    const [text, testRows] = [toCsv(HEADER, rows), noisyRows(4)];
    const card = await sessionOf(text, testRows).job('scorecard', {
      experiment: experimentWith({ testFile: 'new.csv' }),
    });
    assert.equal(await sessionOf(text.replaceAll('\n', '\r\n'), testRows).job('hasDataChanged', card), false);
    assert.equal(await sessionOf(toCsv(HEADER, withCell(rows, 0, 0, '9')), testRows).job('hasDataChanged', card), true);
    assert.equal(await sessionOf(text, withCell(testRows, 0, 0, '9')).job('hasDataChanged', card), true);
  });
});
