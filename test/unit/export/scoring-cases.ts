import assert from 'node:assert/strict';
import { stringify } from 'csv-stringify/sync';
import { AVERAGE, treesPerRound } from '../../../src/core/model/ensemble';
import { decideClass } from '../../../src/core/model/model';
import { predictStages } from '../../../src/core/model/predict/predict';
import { TreeBuilder } from '../../../src/core/model/tree-builder';
import { withParts } from '../../../src/core/prepare/features/parts/part-columns';
import { withoutParts } from '../../../src/core/table/part';
import { randomStream } from '../../support/random-table';
import { readAs } from '../../support/read-as';
import { serialRunner } from '../../support/serial-runner';
import { openSession, textSource, trainOn } from '../../support/session';
import { categoryInput, numberInput, sketchedTree } from '../explain/sketched-tree';

const COLUMNS = [
  { name: 'size "mm" \\', type: 'number' },
  { name: "owner's\n`kind`", type: 'category' },
  { name: 'select', type: 'date' },
  { name: 'town', type: 'category' },
  { name: 'grade', type: 'category' },
  { name: '__proto__', type: 'number' },
];
const KINDS = [
  "it's",
  'say "hi"',
  'back\\',
  'two\nlines',
  "'); DROP TABLE data; --",
  '"""',
  'Émile',
  '${env:HOME}',
  'NA',
];
const GRADES = ['A', 'a', 'None', 'Good one'];
const CLASSES = ["o'k\\", 'no\n"way"', '🌳 $x', '__proto__'];

function drawRows(seed, count, { unseen }) {
  const random = randomStream(seed);
  const below = (limit) => Math.floor(random() * limit);
  return Array.from({ length: count }, () => {
    const [size, kind, day, town, grade] = [below(400), below(9), below(90), below(1 + below(70)), below(4)];
    const date = new Date(Date.UTC(2020, 0, day, below(3) * 6)).toISOString();
    const cells = [
      String((size - 100) / (unseen ? 20 : 10)),
      KINDS[kind],
      date.includes('T00') ? date.slice(0, 10) : date.slice(0, 19).replace('T', unseen && below(2) ? 'T' : ' '),
      `Town ${town}`,
      GRADES[grade],
      `${below(50)}e-9`,
    ].map((cell, column) => {
      const chance = random();
      const isLabel = COLUMNS[column].type === 'category';
      if (chance < 0.08) return ['', '', 'NaN', '?', '#N/A', isLabel ? '\\N' : 'NA'][below(6)];
      if (!unseen || !isLabel || chance > 0.3) return cell;
      return ['new', ` ${cell} `, cell.replace(/[a-z]/g, (letter) => letter.toUpperCase()), 'na'][below(4)];
    });
    const lacksSize = Number(Number.isNaN(parseFloat(cells[0])));
    const signal = size / 200 + (kind % 3) + day / 45 + (town % 2) + (grade % 2) + 2 * lacksSize + random();
    return { cells, signal };
  });
}

/** What the model itself makes of rows of text cells, read as a file is. */
export async function ownPredictions(model, header, rows) {
  const { features, trees, combination, target, decision } = model;
  const expected = withoutParts(features).map(({ name, type, levels }) => ({ name, type, labels: levels }));
  const text = stringify([['id', ...header], ...rows.map((row, id) => [id, ...row])]);
  const { columns } = await readAs(textSource(text), expected, { header: true }, serialRunner());
  const classCount = target.classes.length;
  const stages = [{ trees: trees.length / treesPerRound(combination), maxDepth: Infinity, minSplit: 0 }];
  const request = {
    features,
    trees,
    combination,
    classCount,
    columns: withParts(features, columns),
    rows: Uint32Array.from(rows.keys()),
    stages,
    bags: null,
  };
  const [values] = await predictStages(request, serialRunner());
  return rows.map((_, row) => {
    if (classCount === 0) return { prediction: values[row], probabilities: [] };
    const probabilities = [...values.subarray(row * classCount, (row + 1) * classCount)];
    return { prediction: target.classes[decideClass(target, decision, probabilities)], probabilities };
  });
}

const caseOf = async (model, header, rows) => ({
  model,
  header,
  rows,
  expected: await ownPredictions(model, header, rows),
});

/** A model of awkward names, labels and gaps, with new rows that also have unseen and respelled labels. */
export async function awkwardCase(classCount, settings = {}) {
  const header = COLUMNS.map(({ name }) => name);
  const training = drawRows(1, 600, { unseen: false }).map(({ cells, signal }) => [
    ...cells,
    classCount === 0 ? signal * 1e3 : CLASSES[Math.floor(signal / 1.7) % classCount],
  ]);
  const experiment = { target: 'y', features: header, columns: COLUMNS, testSize: 0, maxDepth: 'none', ...settings };
  const run = await trainOn(stringify([[...header, 'y'], ...training]), experiment);
  const rows = drawRows(2, 300, { unseen: true }).map(({ cells }) => cells);
  return caseOf(run.model(), header, [...rows, rows[0], header.map(() => '')]);
}

const forest = (trees) => ({ model: 'forest', trees, maxFeatures: 2, minSplit: 2 });

/** One model where the rate is given, and else the mean of several. */
export const boosted = (trees, learningRate?) => ({ model: 'boosted', trees, maxLeaves: 6, learningRate });

export const modelOf = (features, trees) => ({
  target: { name: 'y', task: 'classification', classes: ['no', 'yes'], positive: 1 },
  decision: { classWeights: null, threshold: null },
  features,
  trees,
  combination: AVERAGE,
});

/** A tree whose every question has a leaf on one side, left and right in turn. */
function deepCase(depth) {
  const builder = new TreeBuilder(2 * depth + 1, 2);
  let node = 0;
  for (let level = 0; level < depth; level++) {
    builder.setCounts(node, 2, [0, 1], [1, 1], 2);
    const threshold = level % 2 ? depth - level / 2 : level / 2 + 0.5;
    const left = builder.splitOrdered(node, level, 0, level % 2 === 0, threshold);
    builder.setCounts(left + (level % 2), 7, [0, 1], [7 - (level % 7), level % 7], 2);
    node = left + 1 - (level % 2);
  }
  builder.setCounts(node, 2, [0, 1], [1, 1], 2);
  const rows = [[''], ...Array.from({ length: 101 }, (_, step) => [String((step * depth) / 100)])];
  return caseOf(modelOf([numberInput('x', []).feature], [builder.finish()]), ['x'], rows);
}

export const CASES = Object.entries({
  'a small tree of two classes': () => awkwardCase(2, { maxDepth: 5 }),
  'a full tree of four classes': () => awkwardCase(4),
  'a full regression tree': () => awkwardCase(0),
  'a tree with imputation and scaling': () => awkwardCase(0, { maxDepth: 7, missing: 'impute', scale: true }),
  'a tree with balanced weights': () => awkwardCase(3, { maxDepth: 4, classWeight: 'balanced' }),
  'a forest with a threshold that votes hit': () => awkwardCase(2, { ...forest(10), threshold: 0.3 }),
  'a forest with a threshold for its first class': () =>
    awkwardCase(2, { ...forest(5), threshold: 0.6, positive: CLASSES[1] }),
  'a forest with tied votes': () => awkwardCase(4, forest(4)),
  'a balanced forest with imputation': () =>
    awkwardCase(3, { ...forest(6), classWeight: 'balanced', missing: 'impute' }),
  'a regression forest': () => awkwardCase(0, forest(7)),
  'a forest of many shallow trees': () => awkwardCase(3, { ...forest(45), maxDepth: 2 }),
  'a boosted regression': () => awkwardCase(0, boosted(3)),
  'one boosted tree of absolute error': () => awkwardCase(0, { ...boosted(1, 0.5), criterion: 'absolute-error' }),
  'boosted counts': () => awkwardCase(0, { ...boosted(4, 0.5), criterion: 'poisson' }),
  'two boosted classes with a threshold': () => awkwardCase(2, { ...boosted(4, 0.5), threshold: 0.4 }),
  'three boosted classes with balanced weights': () => awkwardCase(3, { ...boosted(4), classWeight: 'balanced' }),
  'a tree 1,500 questions deep': () => deepCase(1500),
  'a tree of one leaf': () =>
    caseOf(modelOf([numberInput('x', []).feature], [sketchedTree([1, 3])]), ['x'], [['1'], ['']]),
});

/** Exports a tree that gives each quarter of an hour its number in the day, with times in several spellings. */
export async function clockCase(format) {
  const quarters = Array.from({ length: 96 }, (_, quarter) => [
    `${quarter >> 2}:${15 * (quarter % 4) || '00'}`,
    quarter,
  ]);
  const text = stringify([['at', 'y'], ...quarters, ['', -1]]);
  const experiment = {
    target: 'y',
    features: ['at'],
    task: 'regression',
    testSize: 0,
    maxDepth: 'none',
    minLeaf: 1,
    minSplit: 2,
  };
  const source = await openSession(textSource(text)).job('export', { experiment, format });
  const times = ['14:30', ' 2:30 PM', '12:15 a. m.', '09:07:29', '9:07:30,5', '9:07:31 pm', '100:00', 'NA'];
  return { source, times, expected: [58, 58, 1, 36, 37, 85, 95, -1] };
}

/** One question for each of a flag, a code and a number, whose answers are the bits of the count of "yes" in 8. */
export function typedModel() {
  const features = [
    categoryInput('flag', ['No', 'Yes']).feature,
    categoryInput('zip', ['08123', '10115']).feature,
    numberInput('amount', []).feature,
  ];
  const leaf = (yes) => [8 - yes, yes];
  const amount = (yes) => ({ feature: 2, threshold: 0.5, left: leaf(yes), right: leaf(yes + 1) });
  const zip = (yes) => ({ feature: 1, rightLevels: [0], left: amount(yes), right: amount(yes + 2) });
  return modelOf(features, [sketchedTree({ feature: 0, rightLevels: [1], left: zip(0), right: zip(4) })]);
}

export function assertSamePredictions(actual, expected) {
  assert.equal(actual.length, expected.length);
  const isClose = (a, b) => a === b || Math.abs(a - b) <= 1e-12 * Math.max(1, Math.abs(b));
  expected.forEach((wanted, row) => {
    const [got, want] = [actual[row], wanted].map(({ prediction, probabilities }) => [prediction, ...probabilities]);
    const same = got.length === want.length && got.every((value, index) => isClose(value, want[index]));
    assert.ok(same, `Row ${row} gave ${JSON.stringify(got)} instead of ${JSON.stringify(want)}.`);
  });
}
