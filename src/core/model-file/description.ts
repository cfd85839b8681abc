import * as z from 'zod';
import { CRITERION_NAMES, TARGET_LOSSES } from '../criteria';
import { experimentSchema } from '../experiment';
import { recipeSchema } from '../export/scripts/recipe';
import { hasManyTrees, KINDS, MODEL_KINDS, type ModelKind } from '../kinds';
import { AVERAGE, type Combination, type Link, LINKS, sumsPerRow } from '../model/ensemble';
import { NOTATIONS } from '../numbers';
import { withoutParts } from '../table/part';
import { Damaged, expect } from './damage';

// The schema of the file format. It is written out here, not derived from the engine's types, so that a change in the
// engine fails to compile instead of changing what files mean. Unknown keys are ignored.

const count = z.int().min(0);
const share = z.number().min(0).max(1);
const texts = z.array(z.string());

const column = z.object({
  name: z.string(),
  type: z.enum(['number', 'date', 'category', 'text']),
  labels: texts.readonly().optional(),
  range: z.tuple([z.number(), z.number()]).optional(),
  isWhole: z.boolean().optional(),
  hasUnknownUnit: z.boolean().optional(),
  format: z
    .object({
      decimal: z.enum(['point', 'comma']).optional(),
      dateOrder: z.enum(['dmy', 'mdy']).optional(),
      clock: z.boolean().optional(),
      unit: z.string().optional(),
      missingCodes: texts.optional(),
      gapWords: texts.optional(),
      shapes: texts.optional(),
      strayShapes: texts.optional(),
    })
    .optional(),
});

const target = z.object({
  name: z.string(),
  task: z.enum(['classification', 'regression']),
  classes: texts.max(2 ** 16),
  positive: count.max(1).nullable(),
  loss: z.enum(TARGET_LOSSES).optional(),
  exposure: column.optional(),
  notation: z.enum(NOTATIONS).optional(),
});

const part = z.intersection(
  z.object({ column: z.string() }),
  z.union([
    z.object({ kind: z.enum(['time-of-day', 'weekday', 'day-of-month', 'day-of-year', 'length']) }),
    z.object({ kind: z.literal('word'), word: z.string() }),
    z
      .object({
        kind: z.literal('mean'),
        of: z.string(),
        classIndex: count.nullable(),
        levels: texts,
        means: z.array(z.number()),
        prior: z.number(),
      })
      .refine(({ levels, means }) => levels.length === means.length),
  ]),
);

const named = {
  part: part.optional(),
  isIdle: z.boolean().optional(),
  name: z.string(),
  heading: z.string().optional(),
  hasMissing: z.boolean(),
};
const feature = z.union([
  z.object({
    ...named,
    type: z.enum(['number', 'date']),
    isClock: z.boolean().optional(),
    isUngrouped: z.boolean().optional(),
    fill: z.number().nullable(),
    center: z.number(),
    scale: z.number().positive(),
  }),
  z
    .object({ ...named, type: z.literal('category'), fill: count.nullable(), levels: texts, pooled: count })
    .refine(({ fill, levels }) => (fill ?? 0) <= levels.length && new Set(levels).size === levels.length),
]);

const settings = z.object({
  kind: z.enum(MODEL_KINDS),
  criterion: z.enum(CRITERION_NAMES),
  splitter: z.enum(['best', 'random']),
  maxDepth: count.nullable(),
  minSplit: count,
  minLeaf: count,
  ccpAlpha: z.number().min(0),
  maxFeatures: count,
  trees: count.min(1).max(100_000),
  bootstrap: z.boolean(),
  classWeight: z.enum(['none', 'balanced']),
  seed: count,
  learningRate: share.optional(),
  maxLeaves: count.optional(),
  rowShare: share.optional(),
  ridge: z.number().min(0).optional(),
  increasing: texts.optional(),
  decreasing: texts.optional(),
});

const profile = z.object({
  typical: z.union([z.number(), z.string()]).nullable(),
  range: z.tuple([z.number(), z.number()]).nullable(),
});

const bounds = z.array(z.tuple([z.number(), z.number()]));
const limit = z.number().nullable();
const intervalLevel = z.union([
  z.object({ level: share, lower: bounds, upper: bounds, coverage: share.nullable() }),
  // Formats 1 to 3 had only distances from the prediction.
  z
    .object({ level: share, below: z.array(z.number()), above: z.array(z.number()), coverage: share.nullable() })
    .transform(({ below, above, ...rest }) => ({
      ...rest,
      lower: below.map((distance): [number, number] => [1, -distance]),
      upper: above.map((distance): [number, number] => [1, distance]),
    })),
]);

const intervals = z
  .object({
    rowSet: z.enum(['outOfBag', 'crossValidated']),
    rows: count,
    testRows: count,
    limits: z.tuple([limit, limit]).default([null, null]),
    edges: z.array(z.number()),
    levels: z.array(intervalLevel),
  })
  .refine(({ edges, levels }) =>
    levels.every(({ lower, upper }) => lower.length === edges.length + 1 && upper.length === lower.length),
  );

const descriptionSchema = z.object({
  target,
  /** Trees refer to features by index. The file's own columns come first, then the parts derived from them. */
  features: z.array(feature).min(1),
  /** The settings used, with every automatic one resolved. For boosted trees, `trees` counts rounds. */
  settings,
  /** Formats 1 to 3 lack this, and always average their trees. */
  combination: z
    .object({ base: z.array(z.number()).min(1), members: count.min(1).nullable(), link: z.enum(LINKS) })
    .default(AVERAGE),
  decision: z.object({ classWeights: z.array(z.number().min(0)).nullable(), threshold: share.nullable() }),
  /** How each input column, and then the target, is read. */
  columns: z.array(column),
  /** The target's classes before renaming and merging. */
  sourceClasses: texts,
  /** Each feature's typical value and range in the training rows. */
  profiles: z.array(profile),
  intervals: intervals.nullable(),
  /** The settings as they were given. */
  experiment: z.object(experimentSchema.shape),
  /** Only exported scripts need it, so one that cannot be read does not stop the model from opening. */
  recipe: recipeSchema.nullable().catch(null),
  data: z.object({
    name: z.string(),
    rows: count,
    /** The file's full row count, if those rows are a random sample. */
    sampledFrom: count.optional(),
    hasHeader: z.boolean(),
    fingerprint: z.string(),
    /** Held-out predictions are not stored. Bootstrap samples are redrawn from the seed, and folds are retrained. */
    heldOut: z.enum(['outOfBag', 'crossValidated']).nullable(),
  }),
});

/** Everything in a saved model except its trees, its training rows and its summary. */
export type Description = z.output<typeof descriptionSchema>;

function suits({ base, members, link }: Combination, kind: ModelKind, classCount: number): boolean {
  if (!KINDS[kind].hasRounds) return members === null && link === 'identity' && String(base) === '0';
  const links: Link[] = classCount === 0 ? ['identity', 'log'] : [classCount === 2 ? 'logit' : 'softmax'];
  return members !== null && links.includes(link) && base.length === sumsPerRow(classCount);
}

export function checkDescription(json: unknown): Description {
  const parsed = descriptionSchema.safeParse(json);
  if (!parsed.success)
    throw new Damaged(`its ${String(parsed.error.issues[0].path[0] ?? 'description')} cannot be read`);
  const { target, features, settings, combination, decision, columns, profiles } = parsed.data;
  const classCount = target.classes.length;
  const inputs = withoutParts(features);
  expect(
    (target.task === 'regression' ? classCount === 0 : classCount >= 2) &&
      new Set(target.classes).size === classCount &&
      (target.positive !== null) === (classCount === 2),
    'its classes do not suit its task',
  );
  expect(
    (decision.classWeights?.length ?? classCount) === classCount && (decision.threshold === null || classCount === 2),
    'its decision does not suit its classes',
  );
  expect(suits(combination, settings.kind, classCount), 'its way of combining trees does not suit its target');
  expect(hasManyTrees(settings.kind) || settings.trees === 1, 'its settings contradict each other');
  expect(
    profiles.length === features.length &&
      columns.length === inputs.length + 1 &&
      features.slice(inputs.length).every(({ part }) => inputs.some(({ name }) => name === part?.column)) &&
      new Set(columns.map(({ name }) => name)).size === columns.length &&
      columns[inputs.length].name === target.name &&
      inputs.every(({ name, type }, index) => {
        const column = columns[index];
        return column.name === name && (column.type === 'text' ? 'category' : column.type) === type;
      }),
    'its columns do not match its features',
  );
  // Formats 1 to 3 stored neither the range nor the unit of a number column.
  columns.forEach((column, index) => {
    if (column.type !== 'number' || column.range) return;
    Object.assign(column, { range: profiles.at(index)?.range ?? undefined, hasUnknownUnit: true });
  });
  return parsed.data;
}
