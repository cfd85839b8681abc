/** The label of each setting's field in the panel. Messages and the settings form both take theirs from here. */
export const settingLabels = {
  sheet: 'Sheet',
  target: 'Predict',
  task: 'Task',
  positive: 'Positive class',
  exposure: 'Exposure',
  weight: 'Weight column',
  splitBy: 'Test on',
  splitColumn: 'Split column',
  testValue: 'Test row marker',
  testFile: 'Test file',
  testSheet: 'Test sheet',
  testSize: 'Test rows (%)',
  sample: 'Sample of rows',
  seed: 'Seed',
  folds: 'Folds',
  repeats: 'Repeats',
  stratify: 'Stratify by class',
  dropRepeats: 'Do not test on repeated rows',
  missing: 'Missing values',
  missingCode: 'Missing-value codes',
  center: 'Centre numbers',
  scale: 'Scale numbers',
  trees: 'Trees',
  criterion: 'Criterion',
  splitter: 'Splitter',
  maxDepth: 'Max depth',
  minSplit: 'Min rows to split',
  minLeaf: 'Min rows in a leaf',
  maxFeatures: 'Features per split',
  ccpAlpha: 'Pruning (α)',
  increasing: 'Only rises with',
  decreasing: 'Only falls with',
  learningRate: 'Learning rate',
  maxLeaves: 'Max leaves',
  threshold: 'Threshold',
  bootstrap: 'Bootstrap rows',
  classWeight: 'Balance class weights',
};

export type LabelledSetting = keyof typeof settingLabels;

export const isLabelled = (key: string): key is LabelledSetting => Object.hasOwn(settingLabels, key);

/** A setting as the command line spells it: maxDepth is max-depth. */
export const settingName = (key: string): string => key.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);

export const settingKey = (name: string): string => name.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());

export const CONSTRAINT_KEYS = ['increasing', 'decreasing'] as const;

export const constrainedNames = (settings: { increasing?: string[]; decreasing?: string[] }): string[] =>
  CONSTRAINT_KEYS.flatMap((key) => settings[key] ?? []);
