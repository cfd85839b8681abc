import type { RepeatedScores } from '../evaluate/row-sets';
import type { Verdict } from '../evaluate/verdict';
import type { Experiment, Tuning } from '../experiment';
import type { PermutationImportance } from '../explain/importance/permutation';
import { editsInForce } from '../explain/nodes/edits-in-force';
import { KINDS } from '../kinds';
import { preparationFor } from '../learn/settings';
import type { ModelSettings } from '../model/model';
import type { Notice } from '../notice';
import { countClasses } from '../prepare/count-classes';
import type { LeftOut } from '../prepare/problem';
import { foldsFor } from '../prepare/split/folds';
import { summarizeSplit, withResolvedSplit } from '../prepare/split/split-rule';
import type { Target } from '../prepare/target/target';
import { type Part, withoutParts } from '../table/part';
import { sampleSize } from '../table/table';
import type { Run } from '../train/run';
import { topColumnsInForce } from '../train/top-columns';
import { tuningBasis } from '../train/tune/basis';
import type { ReportScores } from './scores';

/** The facts for a report's methods. They are plain JSON, so they can be stored and worded without the data. */
export interface Methods {
  file: string;
  /** The name of a separate file of test rows. */
  testFile: string | null;
  experiment: Experiment;
  target: Target;
  rows: { read: number; train: number; test: number; sampledFrom?: number };
  /** Why the rows were split as they were, where that was chosen automatically. */
  splitReason?: string | null;
  /** Training and test rows together, by class. */
  classRows: number[];
  /** In the file's order. */
  features: string[];
  /** Set if any column has derived features: the kinds for each column, and the total number of features. */
  derived?: { columns: { name: string; kinds: Part['kind'][] }[]; features: number };
  leftOut: LeftOut[];
  /** Columns that the user left out. */
  unchosen: string[];
  /** Set if the `unchosen` columns were left out for their low importance. */
  topColumns?: Experiment['topColumns'] | null;
  /** The features with values to impute or keep missing, those whose rare levels are pooled, and any binning. */
  preparation: { incomplete: string[]; pooled: string[]; binned: boolean };
  settings: ModelSettings;
  /** The settings that the learner chose for itself. */
  piloted: (keyof ModelSettings)[];
  /** For boosted trees: how many sequences are averaged, and how many folds validated them. */
  boosting?: { members: number; folds: number | null };
  /** Null once any tuned setting has been changed. */
  tuning: Tuning | null;
  /** Whether the tuning may have been done on other training rows or settings than the present ones. */
  isTuningDated: boolean;
  /** How many folds chose a tree's depth; null if it was not cross-validated. */
  depthFolds: number | null;
  /** How many nodes the user forced or pruned. */
  editedNodes: number;
  depth: number;
  leaves: number;
  notices: Notice[];
}

export interface Facts extends Methods {
  scores: ReportScores;
  repeated?: RepeatedScores | null;
  verdict?: Verdict | null;
  importance: PermutationImportance | null;
}

function tuningInForce(experiment: Experiment): Tuning | null {
  const { tuning } = experiment;
  if (!tuning) return null;
  const found = Object.entries({ ...tuning.held, ...tuning.settings });
  return found.every(([key, value]) => experiment[key as keyof Experiment] === value) ? tuning : null;
}

export function methodsOf(run: Run, file: string): Methods {
  const { experiment, problem, features, settings, fit, depth, leaves } = run;
  const { table, target, train, test, leftOut, splitRule } = problem;
  const used = withoutParts(train.columns)
    .toSorted((a, b) => a.field - b.field)
    .map(({ name }) => name);
  const accounted = new Set([target.name, splitRule.column?.name, ...used, ...leftOut.map(({ column }) => column)]);
  const [inTrain, inTest] = [train, test].map(({ y }) =>
    target.task === 'regression' ? [] : [...countClasses(y, target.classes.length)],
  );
  const { binned, impute } = preparationFor(experiment, problem);
  const incomplete = withoutParts(features).filter(({ hasMissing }, at) =>
    impute ? train.columns[at].missing > 0 : hasMissing,
  );
  const parts = features.flatMap(({ part }) => part ?? []);
  const kindsOf = (name: string) => [...new Set(parts.filter(({ column }) => column === name).map(({ kind }) => kind))];
  const derived = {
    columns: used.map((name) => ({ name, kinds: kindsOf(name) })).filter(({ kinds }) => kinds.length > 0),
    features: features.filter(({ isIdle }) => !isIdle).length,
  };
  const tuning = tuningInForce(experiment);
  const choseDepth = KINDS[settings.kind].choosesDepth && experiment.maxDepth === 'auto' && fit.depth > 1;
  const { members } = fit.forest.combination;
  const split = summarizeSplit(splitRule);
  return {
    file,
    testFile: problem.testFile?.name ?? null,
    experiment: withResolvedSplit(experiment, problem.splitRule),
    target,
    rows: {
      read: problem.testFile?.firstRow ?? table.rowCount,
      train: train.rows.length,
      test: test.rows.length,
      ...sampleSize(table),
    },
    splitReason: split.isAutomatic ? split.reason : null,
    classRows: inTrain.map((count, index) => count + inTest[index]),
    features: used,
    ...(parts.length > 0 && { derived }),
    leftOut,
    unchosen: table.columns.map(({ name }) => name).filter((name) => !accounted.has(name)),
    topColumns: topColumnsInForce(experiment, train),
    preparation: {
      incomplete: incomplete.map(({ name }) => name),
      pooled: features
        .filter((feature) => feature.type === 'category' && feature.pooled > 0 && !feature.isIdle)
        .map(({ name }) => name),
      binned: binned && features.some(({ type }) => type !== 'category'),
    },
    settings,
    piloted: Object.keys(fit.pilot) as (keyof ModelSettings)[],
    ...(members !== null && { boosting: { members, folds: fit.forest.heldOut?.folds ?? null } }),
    tuning,
    isTuningDated: tuning !== null && tuning.basis !== tuningBasis(experiment, problem, tuning.metric),
    depthFolds: choseDepth ? foldsFor(experiment, problem).count : null,
    editedNodes: editsInForce(run).length,
    depth,
    leaves,
    notices: problem.notices,
  };
}
