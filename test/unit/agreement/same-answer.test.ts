import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import { askedFeatures } from '../../../src/core/export/scoring-model';
import { predictInOnnx } from '../../support/onnx-runner';
import { canUsePandas, predictInPython } from '../../support/python-runner';
import { randomStream } from '../../support/random-table';
import { serialRunner } from '../../support/serial-runner';
import { fileSource, openSession } from '../../support/session';
import { describeWithSharedData, sharedFile } from '../../support/shared-data';
import { runSql } from '../../support/sql-runner';
import { MESSY_FILES, messyRows } from './messy-files';
import { PART_FILES, partRows } from './part-files';

const TRAINING_ROWS = 300;
const NEW_ROWS = 200;

/** A row's predicted number, or its probabilities, for each new row. A route may leave gaps where it skips rows. */
type Answers = number[][];

const answersOf = (results): Answers =>
  results.map(({ prediction, probabilities }) => (probabilities.length > 0 ? probabilities : [prediction]).map(Number));

/** Trains a small forest on some rows, and gives each way to have it predict the others. */
async function routesFor(
  folder: string,
  [header, ...rows]: string[][],
  delimiter: string,
  settings: object,
  trainingRows = TRAINING_ROWS,
) {
  const write = (name: string, part: string[][]) => {
    writeFileSync(join(folder, name), stringify([header, ...part], { delimiter }));
    return join(folder, name);
  };
  const cut = Math.min(trainingRows, Math.ceil(0.6 * rows.length));
  const fresh = rows.slice(cut, cut + NEW_ROWS);
  const path = write('new.csv', fresh);
  const training = openSession(fileSource(write('training.csv', rows.slice(0, cut))));
  const experiment = { model: 'forest', trees: 3, maxDepth: 7, testFile: 'new.csv', ...settings } as never;
  const run = await training.run(experiment, serialRunner());
  const modelPath = (await training.job('save', { experiment, path: join(folder, 'model.coppice') })).path;
  const saved = openSession(fileSource(modelPath));
  const exported = (format) => saved.job('export', { experiment: null, format }) as Promise<never>;
  const width = run.problem.target.classes.length || 1;

  async function form() {
    const { fields } = await saved.job('form', { experiment: null });
    const places = fields.map(({ name }) => run.problem.table.columns.find((column) => column.name === name).field);
    const typed = (row) => saved.job('formPrediction', { experiment: null, texts: places.map((at) => row[at]) });
    return answersOf(await Promise.all(fresh.map(typed)));
  }

  const routes: Record<string, () => Promise<Answers>> = {
    async predict() {
      const out = { path: join(folder, 'predicted.csv'), force: true };
      await openSession(fileSource(path)).job('predictFile', { modelPath, out, dialect: {} });
      const [names, ...lines] = parse(readFileSync(out.path), { delimiter, bom: true, relax_column_count: true });
      const places = names.flatMap((name, at) => (name.startsWith('probability_') ? [at] : []));
      const answers: Answers = [];
      lines.forEach((cells, row) => {
        // A row that repeats a training row gets that row's held-out prediction.
        if (!/^(new|test|)$/.test(cells[names.indexOf('scored_as')] ?? '')) return;
        const wanted = width > 1 ? places : [names.indexOf('prediction')];
        answers[row] = wanted.map((at) => Number(cells[at].replace(',', '.')));
      });
      return answers;
    },
    async 'a test file'() {
      const values = await run.predictions('test', serialRunner());
      const answers: Answers = [];
      run.problem.test.rows.forEach((row, at) => {
        // A run predicts rates.
        const exposure = run.problem.test.exposure?.[at] ?? 1;
        answers[row - run.problem.testFile.firstRow] = Array.from(
          values.slice(at * width, (at + 1) * width),
          (value) => value * exposure,
        );
      });
      return answers;
    },
  };
  for (const engine of ['SQLite', 'DuckDB']) {
    for (const typed of [false, true]) {
      routes[`SQL in ${engine}, ${typed ? 'typed' : 'as text'}`] = async () =>
        answersOf(await runSql(await exported('sql'), header, fresh, { engine, typed }));
    }
  }
  for (const loader of canUsePandas() ? (['csv', 'pandas'] as const) : (['csv'] as const)) {
    const file = { path, delimiter, loader };
    routes[`Python with ${loader}`] = async () => answersOf(predictInPython(await exported('python'), file));
    routes[`ONNX with ${loader}`] = async () => answersOf(await predictInOnnx(await exported('onnx'), file));
  }
  const asked = askedFeatures(run.model()).map((index) => run.features[index]);
  return { features: run.features, asked, expected: await form(), routes };
}

/** What is wrong with each route. Only those in `refusals` may fail, and they must. */
async function disagreements({ expected, routes }, refusals?: { routes: RegExp; column: string }) {
  assert.ok(new Set(expected.map(String)).size > 2, 'The model tells too few rows apart.');
  const isClose = (a: number, b: number) => Math.abs(a - b) <= 1e-9 * Math.max(1, Math.abs(b));
  const found: string[] = [];
  for (const [name, route] of Object.entries<() => Promise<Answers>>(routes)) {
    const answers = await route().catch((error: Error) => error);
    if (refusals?.routes.test(name)) {
      if (!(answers instanceof Error && answers.message.includes(refusals.column))) found.push(`${name}: no refusal`);
    } else if (answers instanceof Error) found.push(`${name}: ${answers.message.slice(-300)}`);
    else {
      const given = Object.keys(answers).map(Number);
      const wrong = given.filter((row) => !expected[row].every((value, at) => isClose(answers[row][at], value)));
      if (given.length < 0.75 * expected.length) found.push(`${name}: only ${given.length} rows`);
      if (wrong.length > 0) found.push(`${name}: ${wrong.length} rows differ from the form, first row ${wrong[0]}`);
    }
  }
  return found;
}

describe('the form, predict, a test file, SQL, Python and ONNX', function () {
  this.timeout(600_000);
  let folder: string;
  beforeEach(() => (folder = mkdtempSync(join(tmpdir(), 'coppice-'))));
  afterEach(() => rmSync(folder, { recursive: true }));
  if (!canUsePandas()) it.skip('agree on rows that pandas loads (skipped: pandas needs micromamba)');

  for (const [title, file] of Object.entries(MESSY_FILES)) {
    it(`agree on a file of ${title}`, async () => {
      const settings = { target: 'y', features: Object.keys(file.columns), ...file.settings };
      const trained = await routesFor(folder, messyRows(file), file.delimiter ?? ',', settings);
      const labels = trained.features.filter(({ type, part }) => type === 'category' && !part).map(({ name }) => name);
      assert.deepEqual(labels.sort(), file.labels ?? []);
      assert.deepEqual(await disagreements(trained, file.refusals), []);
    });
  }

  for (const [title, file] of Object.entries(PART_FILES)) {
    it(`agree on ${title}`, async () => {
      const settings = { target: 'y', features: [file.name ?? 'cell', 'x'], ...file.settings };
      const trained = await routesFor(folder, partRows(file), ',', settings, 1500);
      assert.deepEqual([...new Set(trained.asked.flatMap(({ part }) => part?.kind ?? []))].sort(), file.kinds);
      assert.deepEqual(await disagreements(trained, file.refusals), []);
    });
  }

  it('agree on boosted counts over an exposure', async () => {
    const random = randomStream(1);
    const rows = Array.from({ length: 400 }, (_, row) => {
      const [x, years] = [random(), 1 + (row % 4)];
      return [x.toFixed(3), 'abc'[row % 3], years, Math.floor(years * (3 * x + (row % 3)) * random())].map(String);
    });
    const settings = { model: 'boosted', maxLeaves: 4, target: 'y', features: ['x', 'zone'], exposure: 'years' };
    assert.deepEqual(
      await disagreements(await routesFor(folder, [['x', 'zone', 'years', 'y'], ...rows], ',', settings)),
      [],
    );
  });

  describeWithSharedData('on public data', () => {
    for (const { file, target, task, exclude } of JSON.parse(readFileSync(sharedFile('tasks.json'), 'utf8'))) {
      it(`agree on ${file}`, async () => {
        const text = readFileSync(sharedFile(file), 'utf8');
        const delimiter = /^.*;/.test(text) ? ';' : ',';
        const [header, ...lines] = text.trimEnd().split(/\r?\n/);
        // Many files are sorted by their target.
        const random = randomStream(1);
        const drawn = lines.map((line) => ({ line, key: random() })).sort((a, b) => a.key - b.key);
        const sample = [header, ...drawn.slice(0, TRAINING_ROWS + NEW_ROWS).map(({ line }) => line)].join('\n');
        const cells = parse(sample, { delimiter, bom: true, relax_column_count: true });
        const rows = cells.map((row) => row.slice(0, cells[1].length));
        assert.deepEqual(await disagreements(await routesFor(folder, rows, delimiter, { target, task, exclude })), []);
      });
    }
  });
});
