import { type Combination, outputsPerRow, type Predictions, scatterRows } from '../../model/ensemble';
import { type BoostedSettings, boostedSettings, type ModelSettings } from '../../model/model';
import { predictStages } from '../../model/predict/predict';
import type { Tree } from '../../model/tree';
import type { Runner } from '../../parallel';
import type { TrainingSet } from '../../prepare/features/training-set';
import { foldPositions, foldsFor } from '../../prepare/split/folds';
import { branchKey } from '../../random';
import { shared, sharedCopy } from '../../shared-arrays';
import { firstPositions } from '../../table/cells';
import type { FitRequest } from '../fit-request';
import { forestFrom } from '../forest/forest';
import type { Learner } from '../learner';
import { binRows, MOST_BINS } from './bins';
import { Booster, newMember } from './booster';
import { chooseShape } from './choose-shape';
import { boostedDefaults, isPlain, membersFor, PLAIN_SETTINGS } from './defaults';
import { type Boosted, boostTogether } from './lockstep';
import { boostedLoss } from './losses';

type Rows = ReturnType<typeof foldPositions>;

const everyRow = ({ y }: TrainingSet): Rows => ({ kept: firstPositions(y.length), heldOut: new Uint32Array() });

/** Small tables get fewer bins: more would add no accuracy, and a search's cost grows with their number. */
const binsFor = ({ y }: TrainingSet): number => Math.min(MOST_BINS, Math.max(32, Math.round(y.length / 8)));

function combinationOf(set: TrainingSet, { criterion }: ModelSettings, members: number): Combination {
  const loss = boostedLoss(criterion, set.classCount);
  return { base: loss.base(set), link: loss.link, members };
}

/** Each member's training and held-out rows. These folds respect groups and time, as the split does. */
function memberRows({ experiment, problem }: FitRequest): Rows[] {
  const folds = foldsFor({ ...experiment, folds: membersFor(problem) }, problem, PLAIN_SETTINGS);
  return Array.from({ length: folds.count }, (_, fold) => {
    const { kept, heldOut } = foldPositions(folds, fold);
    return { kept: sharedCopy(Uint32Array, kept), heldOut: sharedCopy(Uint32Array, heldOut) };
  });
}

/** Each training row's prediction by the member that held it out; NaN where none did. */
async function heldOutPredictions(request: FitRequest, parts: Rows[], trees: Tree[][][], runner: Runner) {
  const { features, set } = request.prepared;
  const { columns, rows } = request.problem.train;
  const width = outputsPerRow(set.classCount);
  const all: Predictions = shared(Float64Array, rows.length * width).fill(NaN);
  for (const [member, { heldOut }] of parts.entries()) {
    const [predictions] = await predictStages(
      {
        features,
        trees: trees.flatMap((round) => round[member]),
        combination: combinationOf(set, request.settings, 1),
        classCount: set.classCount,
        columns,
        rows: heldOut.map((position) => rows[position]),
        stages: [{ trees: trees.length, maxDepth: Infinity, minSplit: 0 }],
        bags: null,
      },
      runner,
    );
    scatterRows(predictions, heldOut, all);
  }
  return all;
}

export const boostedLearner: Learner = {
  defaults: boostedDefaults,
  leastBinnedRows: 10_000,
  async fit(request, runner) {
    const { experiment, prepared, problem, onDraft } = request;
    const { set, features } = prepared;
    const binned = binRows(set.columns, binsFor(set));
    const { base } = combinationOf(set, request.settings, 1);
    const boost = (settings: BoostedSettings, parts: Rows[], rounds: number | undefined, label: string) => {
      const members = parts.map((rows, index) => newMember(branchKey(settings.seed, index), rows, base, set.y.length));
      return boostTogether({ set, binned, settings, members }, rounds, runner, label, (soFar) => {
        const trees = soFar.trees.length;
        onDraft?.({ features, settings: { ...settings, trees }, forest: () => forestOf(soFar, trees) });
      });
    };
    const forestOf = ({ trees }: Boosted, rounds: number) => ({
      ...forestFrom(trees.slice(0, rounds).flat(2)),
      combination: combinationOf(set, request.settings, trees[0].length),
    });
    const settings = boostedSettings(request.settings);
    if (isPlain(experiment)) {
      const plain = await boost(settings, [everyRow(set)], settings.trees, 'Boosting');
      const forestAt = async (rounds: number) => forestOf(plain, rounds);
      const rounds = { grown: settings.trees, best: null, forestAt };
      return { forest: forestOf(plain, settings.trees), rounds, chosen: {} };
    }

    const parts = memberRows(request);
    const trial = (other: BoostedSettings) => boost(other, parts, undefined, 'Choosing settings');
    const chosen = await chooseShape(request, trial);
    const folded = await boost({ ...settings, ...chosen }, parts, experiment.trees, 'Boosting');
    const rounds = experiment.trees ?? folded.bestRounds;
    // In a split by time, members train only on earlier rows, so a single final model is boosted on all rows.
    const final =
      problem.splitRule.by === 'time'
        ? await boost({ ...settings, ...chosen }, [everyRow(set)], rounds, 'Boosting on all training rows')
        : folded;
    const forestAt = async (count: number, by: Runner) => {
      const predictions = await heldOutPredictions(request, parts, folded.trees.slice(0, count), by);
      return { ...forestOf(final, count), heldOut: { predictions, losses: folded.losses, folds: parts.length } };
    };
    return {
      forest: await forestAt(rounds, runner),
      rounds: { grown: final.trees.length, best: folded.bestRounds, forestAt },
      chosen: { ...chosen, ...(experiment.trees === undefined && { trees: rounds }) },
    };
  },
  growFold(set, settings) {
    const combination = combinationOf(set, settings, 1);
    const booster = new Booster(set, binRows(set.columns, binsFor(set)), boostedSettings(settings));
    const member = newMember(branchKey(settings.seed, 0), everyRow(set), combination.base, set.y.length);
    return { combination, round: (index) => booster.addRound(member, index) };
  },
  tuning: {
    searched: () => ['maxLeaves', 'minLeaf', 'learningRate', 'trees'],
    automatic: ['maxLeaves', 'minLeaf', 'learningRate', 'maxFeatures', 'trees'],
    nested: ['trees'],
    shallowest: () => 2,
  },
};
