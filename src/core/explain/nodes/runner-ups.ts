import type { Run } from '../../train/run';
import { directionsOf } from '../../learn/constraints';
import { growForest } from '../../learn/forest/forest';
import { Grower } from '../../learn/tree/grower';
import { nodeImpurity } from '../../model/impurity';
import type { ModelSettings } from '../../model/model';
import { rankNumbers } from '../../table/ranks';
import {
  categoryColumn,
  type CodedColumn,
  monotoneOf,
  orderedColumn,
  type TrainingSet,
} from '../../prepare/features/training-set';
import { classCounts, featureOf, isLeaf, type Tree } from '../../model/tree';
import type { Runner, Task } from '../../parallel';
import type { Feature } from '../../prepare/features/features';
import type { Sample } from '../../prepare/problem';
import { sharedCodes } from '../../shared-arrays';
import { allPositions, featureValues } from './node-rows';
import { arrivalTest, describeSplit, OTHER_LEVELS, type Step } from '../questions/question';

/** The best split that one column offers in a node. */
export interface CandidateSplit {
  column: string;
  /** One of its sides, without the column: "≤ 16.55". */
  label: string;
  /** The impurity of the two sides, weighted by their size. */
  impurity: number;
  /** The number of resamples in which this column gave the best split. Null until the resampling is done. */
  wins: number | null;
}

export interface RunnerUps {
  /** Best first: the leading columns, any other that often wins, and the one that the node asks about. */
  candidates: CandidateSplit[];
  /** How many columns can split the node. */
  columns: number;
  /** Whether the model has derived features, which count as columns here. */
  hasParts: boolean;
  resamples: number;
}

const LEADERS = 5;
const RESAMPLES = { least: 20, most: 100 };
/** The number of cells to read over all resamples. It keeps a large node to a fraction of a second. */
const CELL_BUDGET = 1e8;

function codedColumn(feature: Feature, values: Float64Array, positions: Uint32Array): CodedColumn {
  if (feature.type !== 'category') return orderedColumn(rankNumbers(values, positions), false);
  const largest = feature.levels.length + 1;
  const codes = sharedCodes(values.length, largest);
  for (let i = 0; i < values.length; i++) codes[i] = Number.isNaN(values[i]) ? 0 : values[i] + 1;
  return categoryColumn(codes, largest);
}

interface StumpInput {
  features: Feature[];
  sample: Sample;
  set: Omit<TrainingSet, 'columns'>;
  settings: ModelSettings;
}

/** Encodes one column of a node's rows, and grows a stump on that column alone. */
export const stumpTask: Task<StumpInput, { coded: CodedColumn; stump: Tree }> = {
  name: 'stump',
  start({ features, sample, set, settings }, cancelled) {
    const positions = allPositions(sample);
    return (index) => {
      const values = featureValues({ features, columns: sample.columns }, index, sample.rows);
      const coded = codedColumn(features[index], values, positions);
      const monotone = set.monotone?.subarray(index, index + 1);
      const grower = new Grower({ ...set, columns: [coded], monotone }, { ...settings, maxFeatures: 1 }, cancelled);
      return { coded, stump: grower.grow(0).finish() };
    };
  },
};

function impurityAfter({ problem, settings, decision: { classWeights } }: Run, stump: Tree): number {
  const classCount = problem.target.classes.length;
  const weight = (node: number) =>
    classWeights
      ? classCounts(stump, node, classCount).reduce((sum, count, index) => sum + count * classWeights[index], 0)
      : stump.weight[node];
  const part = (node: number) => weight(node) * nodeImpurity(stump, node, settings.criterion, classCount, classWeights);
  return (part(1) + part(2)) / weight(0);
}

export interface NodeInTree {
  tree: Tree;
  node: number;
  trail: Step[];
  sample: Sample;
}

/** Every column's best split of a node, and how often each is the best on a bootstrap resample of the node's rows. */
export async function runnerUps(
  run: Run,
  { tree, node, trail, sample }: NodeInTree,
  runner: Runner,
  onRanked: (early: RunnerUps) => void,
): Promise<RunnerUps> {
  const { features, problem, decision } = run;
  const set = {
    y: sample.y,
    weights: sample.weights,
    classCount: problem.target.classes.length,
    binned: false,
    monotone: monotoneOf(features, directionsOf(run.settings, problem.target)),
    classWeights: decision.classWeights ?? undefined,
  };
  const settings: ModelSettings = {
    ...run.settings,
    kind: 'tree',
    splitter: 'best',
    maxDepth: 1,
    minSplit: 2,
    maxFeatures: features.length,
    bootstrap: false,
  };
  const grown = await runner.map(stumpTask, { features, sample, set, settings }, features.length, {
    label: 'Trying each column',
  });
  const ranked = grown
    .flatMap(({ stump }, index) => (isLeaf(stump, 0) ? [] : { index, stump, impurity: impurityAfter(run, stump) }))
    .sort((a, b) => a.impurity - b.impurity);
  const affordable = Math.floor(CELL_BUDGET / (sample.rows.length * features.length));
  const resamples = Math.max(RESAMPLES.least, Math.min(RESAMPLES.most, affordable));
  const asked = isLeaf(tree, node) ? -1 : featureOf(tree, node);

  const listed = (wins: number[] | null): RunnerUps => ({
    candidates: ranked
      .filter(({ index }, place) => place < LEADERS || index === asked || (wins?.[index] ?? 0) >= resamples / 10)
      .map(({ index, stump, impurity }) => {
        const arrives = arrivalTest(tree, index, trail);
        const { column, answers } = describeSplit(features[index], sample.columns[index], stump, 0, arrives);
        // Show the side that lists a category's levels, or the side that contains a word.
        const { label } =
          answers[Number(answers[0].label.startsWith(OTHER_LEVELS) || features[index].part?.kind === 'word')];
        return { column, label, impurity, wins: wins && wins[index] };
      }),
    columns: ranked.length,
    hasParts: features.some(({ part }) => part),
    resamples,
  });
  if (ranked.length === 0) return listed(null);
  onRanked(listed(null));

  const columns = grown.map(({ coded }) => coded);
  const resampling = { ...settings, bootstrap: true, trees: resamples };
  const { trees } = await growForest({ ...set, columns }, resampling, runner, 'Resampling');
  const wins = features.map(() => 0);
  for (const stump of trees) if (!isLeaf(stump, 0)) wins[featureOf(stump, 0)]++;
  return listed(wins);
}
