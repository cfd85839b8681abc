export interface Case {
  name: string;
  /** A public file within the data folder, or a data set that peers/generate.py makes. */
  data: { file: string } | { generator: 'continuous' | 'friedman'; rows: number };
  target: string;
  task: 'classification' | 'regression';
  delimiter?: string;
  exclude?: string[];
  /** Use these columns alone, on the rows that have them all. */
  complete?: string[];
  /** The share of test rows; a fifth by default. */
  testSize?: number;
  /** Features per split in a forest. */
  maxFeatures: number;
  /** The share of the trees to grow, where the peers would take many minutes over all of them. */
  treeShare?: number;
  /** Timed only when asked for. */
  extra?: true;
}

const diamonds = { file: 'course/diamonds.csv' };
const continuous = (rows: number) =>
  ({ data: { generator: 'continuous', rows }, target: 'y', task: 'classification', maxFeatures: 5 }) as const;
const realClasses = (name: string, target: string, maxFeatures: number, exclude: string[] = []): Case => ({
  name,
  data: { file: `real/${name}.csv` },
  target,
  task: 'classification',
  exclude,
  maxFeatures,
  extra: true,
});

export const cases: Case[] = [
  { name: 'diamonds-price', data: diamonds, target: 'price', task: 'regression', maxFeatures: 3 },
  { name: 'diamonds-cut', data: diamonds, target: 'cut', task: 'classification', maxFeatures: 3 },
  { name: 'continuous', ...continuous(125_000) },
  { name: 'friedman', data: { generator: 'friedman', rows: 62_500 }, target: 'y', task: 'regression', maxFeatures: 4 },
  realClasses('letter', 'letter', 4),
  realClasses('adult', 'income', 3),
  realClasses('diabetic_data', 'readmitted', 6, ['encounter_id', 'patient_nbr']),
  realClasses('tissue_gene_expression', 'y', 22, ['rownames']),
  { name: 'million', ...continuous(1_250_000), treeShare: 0.1, extra: true },
  // This case is never profiled, which checks that optimisations carry over to other data.
  { ...realClasses('bank-full', 'y', 4), delimiter: ';' },
  { ...realClasses('winequality-white', 'quality', 3), task: 'regression', delimiter: ';' },
];
