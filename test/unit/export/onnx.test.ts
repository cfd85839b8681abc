import assert from 'node:assert/strict';
import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import { env, InferenceSession, Tensor } from 'onnxruntime-web';
import { exportOnnx } from '../../../src/core/export/onnx/onnx';
import { decideClass } from '../../../src/core/model/model';
import { cellText } from '../../../src/core/table/cell-text';
import { withoutParts } from '../../../src/core/table/part';
import { trainedColumn } from '../../../src/core/table/trained-column';
import { randomStream, randomTable } from '../../support/random-table';
import { serialRunner } from '../../support/serial-runner';
import { trainOn } from '../../support/session';
import { boosted } from './scoring-cases';

env.wasm.numThreads = 1;

const HEADER = ['it\'s "size"', 'back\\slash', 'prediction', 'Concat_9', 'day', 'y'];
const LABELS = ['a "quoted" one', 'C:\\new\\', 'two\nlines', "l'été 🌳"];

/** Every column has gaps. Test rows hold unseen labels, and the town has enough levels for rare ones to be pooled. */
function awkwardCsv(classes) {
  const random = randomStream(classes + 1);
  const gappy = (cell) => (random() < 0.12 ? '' : cell);
  const rows = Array.from({ length: 1200 }, (_, row) => {
    const [size, label, town, day] = [1, 4, 45, 28].map((range) => range * random());
    const signal = size + (Math.floor(label) % 2) / 2 + (Math.floor(town) % 3) / 4 + day / 60 + random() / 2;
    return [
      // These differ by less than single precision tells apart.
      gappy((1000 + size / 1e5).toFixed(9)),
      gappy(row % 40 === 0 ? `new ${row}` : LABELS[Math.floor(label)]),
      gappy(row % 15 === 0 ? `hamlet ${row}` : `town ${Math.floor(town)}`),
      gappy(random().toFixed(2)),
      gappy(`2024-03-${String(1 + Math.floor(day)).padStart(2, '0')}`),
      classes === 0 ? signal.toFixed(3) : LABELS[Math.floor(signal * 1.1) % classes],
    ];
  });
  return stringify([HEADER, ...rows]);
}

const scoringModelOf = (run) => ({ ...run.model(), columns: run.problem.train.columns.map(trainedColumn) });

async function assertReproduced(run, rowSet) {
  const model = scoringModelOf(run);
  const { columns, rows } = run.problem[rowSet];
  const session = await InferenceSession.create(exportOnnx(model));
  const taken = columns.filter(({ part, name }) => !part || session.inputNames.includes(name));
  const feeds = taken.map((column, index) => [
    session.inputNames[index],
    'values' in column
      ? new Tensor(
          'float64',
          Float64Array.from(rows, (row) => column.values[row]),
        )
      : new Tensor(
          'string',
          Array.from(rows, (row) => cellText(column, row)),
        ),
  ]);
  const { prediction, probabilities } = await session.run(Object.fromEntries(feeds));
  const { inputNames } = session;
  await session.release();

  const expected = await run.predictions(rowSet, serialRunner());
  const { classes } = model.target;
  const numbers = classes.length > 0 ? probabilities : prediction;
  assert.deepEqual(numbers.dims, classes.length > 0 ? [rows.length, classes.length] : [rows.length]);
  expected.forEach((value, at) => assert.ok(Math.abs(Number(numbers.data[at]) - value) < 1e-12, `entry ${at}`));
  if (classes.length > 0) {
    const decide = (_, row) => classes[decideClass(model.target, model.decision, expected, row * classes.length)];
    assert.deepEqual(prediction.data, Array.from(rows, decide));
  }
  return inputNames.slice(0, withoutParts(columns).length);
}

describe('ONNX export, run in onnxruntime', function () {
  this.timeout(60_000);
  const base = { target: 'y', features: HEADER.slice(0, -1), maxDepth: 7 };
  const forest = { model: 'forest', trees: 12 };
  const cases = [
    ...[0, 2, 4].flatMap((classes) =>
      [{}, forest, { ...forest, missing: 'impute', center: true, scale: true }].map((settings) => ({
        classes,
        settings,
      })),
    ),
    { classes: 2, settings: { ...forest, threshold: 0.3, positive: LABELS[0] } },
    { classes: 2, settings: { ...forest, threshold: 0.7, positive: LABELS[1], classWeight: 'balanced' } },
    { classes: 2, settings: { classWeight: 'balanced' } },
    { classes: 4, settings: { ...forest, classWeight: 'balanced' } },
    { classes: 4, settings: { ...forest, maxDepth: 'none' } },
    { classes: 4, settings: { edits: [{ path: '' }] } },
    { classes: 0, settings: { edits: [{ path: '' }] } },
    { classes: 0, settings: boosted(3) },
    { classes: 0, settings: { ...boosted(3, 0.5), criterion: 'absolute-error' } },
    { classes: 0, settings: { ...boosted(3, 0.5), criterion: 'poisson' } },
    { classes: 2, settings: { ...boosted(4, 0.5), threshold: 0.4 } },
    { classes: 4, settings: { ...boosted(3), classWeight: 'balanced' } },
  ];
  for (const { classes, settings } of cases) {
    it(`reproduces ${classes ? `${classes} classes` : 'a regression'} with ${JSON.stringify(settings)}`, async () => {
      await assertReproduced(await trainOn(awkwardCsv(classes), { ...base, ...settings }), 'test');
    });
  }

  it('names inputs after their columns, apart from one that has the name of an output', async () => {
    const run = await trainOn(awkwardCsv(2), base);
    assert.ok(run.features.some((feature) => feature.type === 'category' && feature.pooled > 0));
    const names = await assertReproduced(run, 'test');
    assert.deepEqual(names, ['back\\slash', 'Concat_9', 'day', 'it\'s "size"', 'prediction_']);
  });

  it('reproduces forests on any small table', async () => {
    const tables = fc.constantFrom(0, 2, 5).chain((classes) => randomTable({ classes, rows: 80 }));
    const property = fc.asyncProperty(tables, async ({ text, experiment }) => {
      await assertReproduced(await trainOn(text, { ...experiment, ...forest, minLeaf: 2 }), 'train');
    });
    await fc.assert(property, { seed: 1, numRuns: 40 });
  });

  it('refuses a model that would pass the limit, by an estimate that is not below its size', async () => {
    const model = scoringModelOf(await trainOn(awkwardCsv(4), { ...base, ...forest }));
    const many = { ...model, trees: Array.from({ length: 30 }, () => model.trees).flat() };
    const { length } = exportOnnx(many);
    assert.throws(() => exportOnnx(many, length), /360 trees would take about \d+ MB.*; train it with fewer trees/);
    assert.equal(exportOnnx(many, 2 * length).length, length);
  });
});
