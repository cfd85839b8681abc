import * as z from 'zod';
import { CRITERION_NAMES } from './criteria';
import { MODEL_KINDS } from './kinds';

export const wholeNumber = (least: number, most = 2 ** 31 - 1) => {
  const error = most === 2 ** 31 - 1 ? `a whole number, ${least} or more` : `a whole number from ${least} to ${most}`;
  return z.int({ error }).min(least, { error }).max(most, { error });
};

const oneOf = <const Values extends readonly [string, ...string[]]>(...values: Values) =>
  z.enum(values, { error: `one of ${values.join(', ')}` });

const share = (error: string) => z.number({ error }).min(0, { error }).max(1, { error });
const text = z.string({ error: 'text' });
const names = z.array(text, { error: 'a list of column names' });
const flag = z.boolean({ error: 'true or false' });

/** The maximum number of rows of a table. */
export const MOST_ROWS = 50_000_000;

const TEST_SIZE = 'a share from 0 up to but not including 1, such as 0.25';

/** How the file is read. Column names are stored as values, never as keys, so that `__proto__` is safe. */
export const readingSchema = z.strictObject({
  encoding: text.optional().describe('The encoding of the file (default: UTF-8).'),
  delimiter: text.optional().describe('The character between cells (default: detected from the content).'),
  header: flag.optional().describe('Whether the file names its columns (default: detected from the content).'),
  sheet: text.optional().describe("A workbook's sheet (default: the only one that holds a table)."),
  columns: z
    .array(
      z.strictObject({
        name: text,
        type: oneOf('number', 'category', 'date', 'text').optional(),
        decimal: oneOf('point', 'comma').optional(),
        dateOrder: oneOf('dmy', 'mdy').optional(),
      }),
    )
    .default([])
    .describe('Types and formats that override what is detected from the content.'),
  missingCode: z
    .array(text, { error: 'a list of texts, such as ["-999"]' })
    .optional()
    .describe('Also read these cells as missing, such as -999. Repeatable.'),
  keepCodes: names.optional().describe('In these columns, keep numbers such as -999 that seem to stand for missing.'),
  sample: wholeNumber(1, MOST_ROWS)
    .optional()
    .describe('Read only this many rows, sampled at random from a file of any size.'),
});

/** What is predicted, from which rows and columns. */
export const problemSchema = z.strictObject({
  target: z.string({ error: 'the name of the column to predict' }).describe('The column to predict.'),
  task: oneOf('classification', 'regression').optional().describe('The kind of prediction (default: from the target).'),
  features: names.optional().describe('Use these columns and no others.'),
  exclude: names.default([]).describe('Leave these columns out.'),
  include: names.default([]).describe('Use these columns even where they would be left out by default.'),
  weight: text.optional().describe('The column that weights the rows, in training and in every score.'),
  positive: text.optional().describe('The positive class; with more than two classes, that class against the rest.'),
  exposure: text
    .optional()
    .describe("A count's exposure, such as years at risk. The model learns a rate per unit of it."),
  rename: z
    .array(z.strictObject({ from: text, to: text.min(1, { error: 'a name that is not blank' }) }))
    .default([])
    .describe('New names for classes; classes given the same name are merged.'),
  dropClasses: z
    .array(text, { error: 'a list of classes' })
    .default([])
    .describe('Treat these classes as missing, which leaves their rows out.'),
  splitBy: oneOf('auto', 'random', 'group', 'time', 'marker')
    .default('auto')
    .describe('Test on random rows, whole groups, the latest rows or marked rows; auto judges from the data.'),
  splitColumn: text.optional().describe('The column of groups, times or marks.'),
  testValue: text.optional().describe('The value that marks a test row (default: test, true, yes or 1).'),
  testFile: text
    .optional()
    .describe("Test on this file's rows and train on all the data. In an experiment, relative to the data file."),
  testEncoding: text.optional().describe("The encoding of the test file (default: the data file's)."),
  testSheet: text.optional().describe("The test file's sheet (default: the only one that holds a table)."),
  dropRepeats: flag.default(false).describe('Leave out test rows that equal a training row in every feature.'),
  testSize: share(TEST_SIZE)
    .lt(1, { error: TEST_SIZE })
    .default(0.25)
    .describe('The share of rows held out for testing.'),
  stratify: flag
    .default(true)
    .describe('Keep the shares of the classes equal in the training rows, test rows and folds.'),
  seed: wholeNumber(0, 2 ** 32 - 1)
    .default(0)
    .describe('The seed of the sample, of the split and of the model.'),
  missing: oneOf('keep', 'impute', 'drop', 'drop-any')
    .default('keep')
    .describe(
      'Keep missing values, impute the training median or mode, or drop rows incomplete in used or any columns.',
    ),
  center: flag.default(false).describe("Subtract each number column's training mean."),
  scale: flag.default(false).describe('Divide each number column by its training standard deviation.'),
});

/** Everything that determines a table: how the file is read, and the seed that draws a sample. */
export const tableSchema = readingSchema.extend({ seed: problemSchema.shape.seed });

const editSchema = z.strictObject({
  path: text.regex(/^[LR]*$/, { error: 'L and R for each step from the root, such as "LR"' }),
  column: text.optional(),
  threshold: z.number({ error: 'a number' }).optional(),
  levels: z.array(text, { error: 'a list of levels' }).optional(),
});

/** How the model is grown. */
export const modelSchema = z.strictObject({
  model: oneOf(...MODEL_KINDS)
    .default('tree')
    .describe('One decision tree, a random forest or boosted trees.'),
  criterion: oneOf(...CRITERION_NAMES)
    .optional()
    .describe('The impurity that a split reduces (default: gini, or squared-error for regression).'),
  splitter: oneOf('best', 'random')
    .optional()
    .describe(
      'Try every threshold of a column, or one at random (default: best, unless small trial forests do better with random).',
    ),
  maxDepth: z
    .union([wholeNumber(1), z.enum(['none', 'auto'])], { error: 'a whole number from 1 up, none or auto' })
    .default('auto')
    .describe(
      'The maximum number of splits from the root to a leaf; auto is by cross-validation for a tree, and none for a forest.',
    ),
  minSplit: wholeNumber(2).optional().describe('The minimum number of rows that a node needs to be split.'),
  minLeaf: wholeNumber(1).optional().describe('The minimum number of rows in a leaf.'),
  ccpAlpha: z
    .number({ error: 'a number, 0 or more' })
    .min(0, { error: 'a number, 0 or more' })
    .optional()
    .describe("Prune a tree's branches that gain less than this for each leaf (default: 0)."),
  maxFeatures: wholeNumber(1).optional().describe('How many randomly chosen features each split considers.'),
  trees: wholeNumber(1, 100_000)
    .optional()
    .describe(
      'Trees in a forest (default: 300, down to 100 on large data), or rounds of boosting (default: by early stopping).',
    ),
  learningRate: z
    .number({ error: 'a number above 0, up to 1' })
    .gt(0, { error: 'a number above 0, up to 1' })
    .max(1, { error: 'a number above 0, up to 1' })
    .optional()
    .describe('How much each boosted tree contributes (default: chosen from the number of rows).'),
  maxLeaves: wholeNumber(2, 1024)
    .optional()
    .describe('The maximum number of leaves in a boosted tree (default: chosen by short trials).'),
  bootstrap: flag.default(true).describe("Grow each of a forest's trees on rows drawn with replacement."),
  classWeight: oneOf('none', 'balanced').default('none').describe('With balanced, every class counts equally.'),
  increasing: names
    .optional()
    .describe("The prediction, or the positive class's probability, may only rise with these columns."),
  decreasing: names
    .optional()
    .describe("The prediction, or the positive class's probability, may only fall with these columns."),
  edits: z
    .array(editSchema)
    .default([])
    .describe(
      "A single tree's forced splits: a column, with a threshold or the levels that go right. No column prunes.",
    ),
  folds: wholeNumber(2, 1000).default(10).describe('The number of cross-validation folds.'),
});

/** The settings that can be tuned, validated as they are in an experiment. */
export const tunedSchema = z
  .strictObject({
    maxFeatures: modelSchema.shape.maxFeatures,
    minSplit: modelSchema.shape.minSplit,
    minLeaf: modelSchema.shape.minLeaf,
    maxDepth: z.union([wholeNumber(1), z.literal('none')], { error: 'a whole number from 1 up, or none' }),
    trees: modelSchema.shape.trees,
    criterion: modelSchema.shape.criterion,
    ccpAlpha: modelSchema.shape.ccpAlpha,
    learningRate: modelSchema.shape.learningRate,
    maxLeaves: modelSchema.shape.maxLeaves,
  })
  .partial();

/** How tuning found some of the settings. A record only: it has no flag, and changes no result. */
export const tuningSchema = z.strictObject({
  metric: text,
  folds: wholeNumber(2),
  candidates: wholeNumber(1),
  /** How many candidates were dropped before the last fold. */
  dropped: wholeNumber(1).optional(),
  rule: oneOf('best', 'one-se', 'picked'),
  score: z.number(),
  settings: tunedSchema,
  /** The settings that were not tuned, but written out so that the refit is the model that was scored. */
  held: tunedSchema.optional(),
  /** A digest of the training rows and the other settings at the time, which tells whether the score still applies. */
  basis: wholeNumber(0, 2 ** 32 - 1).optional(),
});

/** A record of the suggestion that set the threshold. It applies only while the threshold is unchanged. */
const thresholdChoiceSchema = z.strictObject({
  threshold: z.number(),
  rule: oneOf('f1', 'youden', 'cost', 'top'),
  rowSet: oneOf('outOfBag', 'crossValidated'),
  aims: z.strictObject({ missCost: z.number(), falseAlarmCost: z.number(), top: z.number() }),
});

/** The keys that record how settings were chosen. They have no flags, and change no model. */
export const RECORDS: string[] = ['tuning', 'thresholdChoice', 'topColumns'];

/** Everything that decides a result, apart from the data. Defaults, validation and the CLI's flags come from here. */
export const experimentSchema = z.strictObject({
  ...readingSchema.shape,
  ...problemSchema.shape,
  ...modelSchema.shape,
  threshold: share('a probability from 0 to 1')
    .optional()
    .describe('With two classes, predict the positive one above this probability (default: 0.5).'),
  repeats: wholeNumber(1, 100)
    .optional()
    .describe('Score by this many repeats of the cross-validation (default: up to 10, where test rows are few).'),
  tuning: tuningSchema.optional(),
  thresholdChoice: thresholdChoiceSchema.optional(),
  /** The columns that were kept for their importance, and how many were ranked. */
  topColumns: z.strictObject({ kept: names, of: wholeNumber(1) }).optional(),
});

/** An experiment whose model may also be `best`. The front ends resolve that to a kind of model first. */
export const askedSchema = experimentSchema.extend({
  model: oneOf(...MODEL_KINDS, 'best')
    .default('tree')
    .describe('One decision tree, a random forest, boosted trees, or the best of these on held-out training rows.'),
});

export type AskedExperiment = z.output<typeof askedSchema>;

export const hasKind = (asked: AskedExperiment): asked is Experiment => asked.model !== 'best';

/** The experiment itself or, with `best`, the experiment for the first kind of model to be compared. */
export const firstTried = (asked: AskedExperiment): Experiment => ({
  ...asked,
  model: asked.model === 'best' ? MODEL_KINDS[0] : asked.model,
});

export type Reading = z.output<typeof readingSchema> & { seed?: number };
export type ProblemSettings = z.output<typeof problemSchema>;
export type Edit = z.output<typeof editSchema>;
export type Tuning = z.output<typeof tuningSchema>;
export type Experiment = z.output<typeof experimentSchema>;
/** An experiment whose defaults may be left out. */
export type ExperimentInput = z.input<typeof experimentSchema>;

/** The part of an experiment that one of the schemas above describes. */
export function settingsOf<Shape extends z.ZodRawShape>(
  schema: z.ZodObject<Shape>,
  experiment: z.output<z.ZodObject<Shape>>,
): z.output<z.ZodObject<Shape>> {
  const keys = Object.keys(schema.shape) as (keyof typeof experiment)[];
  return Object.fromEntries(keys.map((key) => [key, experiment[key]])) as typeof experiment;
}

/** The settings that a table depends on. Without a sample, another seed reads the same table. */
export const tableSettings = (reading: Reading): Reading => ({
  ...settingsOf(readingSchema, reading),
  ...(reading.sample !== undefined && { seed: reading.seed ?? 0 }),
});
