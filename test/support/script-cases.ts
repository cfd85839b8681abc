import { stringify } from 'csv-stringify/sync';
import { recipeOf } from '../../src/core/export/scripts/recipe';
import { randomStream } from './random-table';

export const subjectOf = (run, dataName) => ({
  model: run.model(),
  experiment: run.experiment,
  dataName,
  recipe: recipeOf(run),
});

/** Each would end a literal or a comment, or be run, if it were written into a script as it is. */
export const AWKWARD = {
  size: 'size "cm"); quit() #',
  kind: "kind\\ `x` {1} $y'",
  target: 'outcome """ é',
  labels: ['a "b"', 'C:\\new\\', 'two\nlines', "l'été\u2028🌳"],
};

/** A spreadsheet's export, with a title, semicolons, decimal commas, currencies, day-first dates and gaps. */
export function awkwardSheet(seed = 1, title = 'Sales by clinic\n\n') {
  const random = randomStream(seed);
  const pick = (count) => Math.floor(count * random());
  const rows = Array.from({ length: 600 }, () => {
    const [size, kind, price, day] = [10 * random(), pick(4), 3000 * random(), 1 + pick(28)];
    const signal = size / 5 + (kind % 2) + price / 3000 + random();
    const euros = price
      .toFixed(2)
      .replace('.', ',')
      .replace(/(\d)(\d{3},)/, '$1.$2');
    return [
      size.toFixed(2).replace('.', ','),
      random() < 0.1 ? '' : AWKWARD.labels[kind],
      `${euros} €`,
      `${day}/0${1 + pick(6)}/2024`,
      `clinic ${pick(45)}`,
      ['North', 'North', 'north', 'South'][pick(4)],
      random() < 0.1 ? 'NA' : String(pick(50)),
      random() < 0.3 ? 'test' : 'train',
      (10 * signal).toFixed(1).replace('.', ','),
      random() < 0.03 ? '' : AWKWARD.labels[Math.min(3, Math.floor(signal * 0.85))],
      `${Math.floor(2 * size) % 12 || 12}:${10 + day} ${size < 6 ? 'AM' : 'p. m.'}`,
      `0${1 + Math.floor(price / 400)}.2021`,
    ];
  });
  const header = [
    AWKWARD.size,
    AWKWARD.kind,
    'price',
    'day',
    'clinic',
    'if',
    'возраст',
    'set',
    'sales',
    AWKWARD.target,
    'time',
    'month',
  ];
  return title + stringify([header, ...rows, ...rows.slice(0, 40)], { delimiter: ';' });
}

const numbers = [AWKWARD.size, 'price', 'day'];
const everything = [...numbers, AWKWARD.kind, 'clinic', 'if', 'возраст'];
const classes = { target: AWKWARD.target, features: numbers, maxDepth: 2 };
const sales = { target: 'sales', features: numbers, maxDepth: 3 };
const marked = { splitBy: 'marker', splitColumn: 'set' };
const forest = { model: 'forest', trees: 100, features: everything, maxDepth: 'none', minSplit: 10, maxFeatures: 3 };
const boosted = { model: 'boosted', trees: 20, learningRate: 0.2, maxLeaves: 4, maxDepth: 'none', ...marked };
const [first, second, third, fourth] = AWKWARD.labels;

/** Experiments on that sheet. Those with `isExact` leave a peer no choice, given the same rows. */
export const SCRIPT_CASES = [
  { name: 'stratified', isExact: true, experiment: { ...classes, seed: 3 } },
  // Without the date as a feature, since scikit-learn cannot part a set of weekdays.
  {
    name: 'time',
    isExact: true,
    experiment: {
      ...sales,
      features: [AWKWARD.size, 'price'],
      splitBy: 'time',
      splitColumn: 'day',
      missing: 'drop-any',
    },
  },
  {
    name: 'marker',
    isExact: true,
    experiment: { ...classes, ...marked, positive: third, threshold: 0.3, classWeight: 'balanced', dropRepeats: true },
  },
  {
    name: 'test-file',
    isExact: true,
    experiment: {
      ...classes,
      testFile: 'later.csv',
      criterion: 'entropy',
      rename: [{ from: first, to: second }],
      dropClasses: [fourth],
    },
  },
  {
    name: 'pruned',
    isExact: true,
    experiment: { ...sales, ...marked, features: [...numbers, 'возраст'], missing: 'impute', scale: true, ccpAlpha: 1 },
  },
  { name: 'clock', isExact: true, experiment: { ...sales, ...marked, features: ['time', 'month'] } },
  { name: 'categories', experiment: { ...classes, ...marked, features: everything, maxDepth: 3 } },
  { name: 'forest', experiment: { ...classes, ...marked, ...forest, classWeight: 'balanced' } },
  { name: 'extra-trees', experiment: { ...sales, ...marked, ...forest, splitter: 'random', missing: 'impute' } },
  {
    name: 'boosted',
    experiment: {
      ...classes,
      ...marked,
      model: 'boosted',
      maxDepth: 'none',
      features: everything,
      classWeight: 'balanced',
    },
  },
  {
    name: 'boosted-rising',
    experiment: {
      ...classes,
      ...boosted,
      dropClasses: [first, fourth],
      threshold: 0.4,
      increasing: [AWKWARD.size, 'price'],
    },
  },
  {
    name: 'boosted-median',
    experiment: { ...sales, ...boosted, criterion: 'absolute-error', weight: 'price', features: [AWKWARD.size, 'day'] },
  },
  {
    name: 'boosted-counts',
    experiment: { ...sales, ...boosted, features: everything, criterion: 'poisson', increasing: ['price'] },
  },
  { name: 'groups', experiment: { ...sales, splitBy: 'group', splitColumn: 'clinic', missing: 'drop' } },
  { name: 'folds', experiment: { ...classes, testSize: 0, folds: 3 } },
  { name: 'group-folds', experiment: { ...sales, testSize: 0, folds: 3, splitBy: 'group', splitColumn: 'clinic' } },
  { name: 'time-folds', experiment: { ...sales, testSize: 0, folds: 3, splitBy: 'time', splitColumn: 'day' } },
];

/** A report in Windows-1252, whose header comes again after each page. */
export function pagedReport() {
  const random = randomStream(3);
  const row = (_, at) => {
    const [size, years] = [10 * random(), 1 + (at % 3)];
    return `${size.toFixed(5)},${years},${at % 4 ? 'leçon' : 'contrôle'},${Math.floor(years * size * (0.5 + random()))}\n`;
  };
  const page = () => `size,years,set,claims\n${Array.from({ length: 100 }, row).join('')}`;
  return Buffer.from(`Claims\n\n${[page(), page(), page()].join('\n')}Total,,,9999\n`, 'latin1');
}

/** The same deliveries as written in Europe or in the United States, with a total under them. */
export function deliveries(place: 'europe' | 'states', title = '') {
  const random = randomStream(4);
  const rows = Array.from({ length: 200 }, (_, at) => {
    const [weight, month, day] = [10 * random() + (place === 'europe' ? 0 : 0.5), 1 + (at % 12), 1 + (at % 27)];
    const [kilos, cost] = [weight, weight + month + random()].map((value) => value.toFixed(2));
    return place === 'europe'
      ? [`d${at % 3}`, kilos.replace('.', ','), `${day}/${month}/2024`, cost.replace('.', ',')]
      : [`d${at % 3}`, kilos, `${month}/${day}/2024`, cost];
  });
  const lines = [['depot', 'weight', 'day', 'cost'], ...rows, ['Total', '', '', '9999']];
  return title + stringify(lines, { delimiter: place === 'europe' ? ';' : ',' });
}

const costs = { target: 'cost', features: ['weight', 'day'], maxDepth: 2 };
const claims = {
  target: 'claims',
  features: ['size'],
  maxDepth: 2,
  encoding: 'windows-1252',
  ...marked,
  testValue: 'contrôle',
};
const visits = { features: ['size.cm', '`member`', 'dose'], maxDepth: 3 };
const byTime = { ...visits, target: 'cost', splitBy: 'time', splitColumn: 'seen at' };
const returned = { ...visits, target: 'returned' };

/** Experiments on other files than that sheet. scripts/write-typed-files.py writes the workbooks and Parquet files. */
export const FORMAT_CASES = [
  { name: 'pages', file: 'pages.csv', isExact: true, experiment: claims },
  { name: 'exposure', file: 'pages.csv', experiment: { ...claims, exposure: 'years' }, refusedBy: 'tidymodels' },
  { name: 'workbook', file: 'visits.xlsx', isExact: true, experiment: byTime },
  { name: 'parquet', file: 'visits.parquet', isExact: true, experiment: byTime },
  { name: 'workbook-test', file: 'visits.parquet', isExact: true, experiment: { ...returned, testFile: 'later.xlsx' } },
  { name: 'parquet-test', file: 'visits.xlsx', isExact: true, experiment: { ...returned, testFile: 'later.parquet' } },
  { name: 'states-test', file: 'europe.csv', isExact: true, experiment: { ...costs, testFile: 'states.csv' } },
  { name: 'europe-test', file: 'states.csv', isExact: true, experiment: { ...costs, testFile: 'europe.csv' } },
  {
    name: 'titled-test',
    file: 'europe.csv',
    isExact: true,
    experiment: { ...costs, testFile: 'titled.csv' },
    refusedBy: 'pyspark',
  },
  {
    name: 'packed',
    file: 'sheet.csv.gz',
    isExact: true,
    experiment: { ...sales, ...marked, features: [AWKWARD.size, 'price'] },
  },
  {
    name: 'sample',
    file: 'sheet.csv',
    experiment: { ...sales, ...marked, features: [AWKWARD.size, 'price'], sample: 400 },
  },
];
