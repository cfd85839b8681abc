import type { Part } from '../table/part';
import { LOSSES, lossOf } from '../criteria';
import { formatMetric, metricInfo, type MetricName } from '../evaluate/metrics';
import { metricInSentence, ROW_SET_NAMES } from '../evaluate/score-words';
import { thresholdChoiceInForce } from '../evaluate/threshold-choice';
import { hasManyTrees } from '../kinds';
import type { ModelSettings } from '../model/model';
import { formatCount, formatDecisionThreshold, formatNumber } from '../numbers';
import { listOf, plural, quoted } from '../words';
import type { Methods } from './facts';

const SETTINGS = new Map([
  ['maxFeatures', 'the number of variables tried per split'],
  ['minSplit', 'the minimum node size to split'],
  ['minLeaf', 'the minimum leaf size'],
  ['maxDepth', 'the maximum depth'],
  ['trees', 'the number of trees'],
  ['criterion', 'the split criterion'],
  ['splitter', 'the way of finding thresholds'],
  ['learningRate', 'the learning rate'],
  ['maxLeaves', 'the maximum number of leaves'],
  ['ccpAlpha', 'the cost-complexity penalty'],
]);

const RULES = {
  best: 'the best',
  'one-se': 'the simplest within one standard error of the best',
  picked: 'one chosen by hand',
};

const isMetric = (name: string): name is MetricName => Object.hasOwn(metricInfo, name);

function chosenIn(settings: string[], hasRounds: boolean): string {
  const names = listOf(
    settings.map((key) => (hasRounds && key === 'trees' ? 'the number of rounds' : (SETTINGS.get(key) ?? key))),
  );
  return `${names.replace(/^t/, 'T')} ${settings.length === 1 ? 'was' : 'were'} chosen`;
}

function choices({ tuning, isTuningDated, piloted, depthFolds, target, boosting }: Methods): string[] {
  const chosen = (settings: string[]) => chosenIn(settings, boosting !== undefined);
  const sentences: string[] = [];
  if (tuning && isTuningDated) {
    sentences.push(
      `${chosen(Object.keys(tuning.settings))} by cross-validation in an earlier run, whose scores are not known to hold for the present data and settings.`,
    );
  } else if (tuning && isMetric(tuning.metric)) {
    const { metric, folds, candidates, rule, score } = tuning;
    const name = metricInSentence(metric);
    sentences.push(
      `${chosen(Object.keys(tuning.settings))} by ${folds}-fold cross-validated ${name} on the training rows; ` +
        `of ${plural(candidates, 'candidate')}, ${RULES[rule]} (${name} ${formatMetric(metric, score)}) was refitted to all training rows.`,
    );
    if (tuning.dropped) {
      sentences.push(
        `The search dropped ${plural(tuning.dropped, 'candidate')} early, by paired t-tests against the leader on the first folds (racing).`,
      );
    }
  }
  const loss = target.task === 'regression' ? lossOf(target.task, target.loss).words : 'Brier score';
  if (piloted.length > 0 && boosting) {
    const own = target.task === 'regression' ? loss : 'log loss';
    sentences.push(`${chosen(piloted)} by ${boosting.folds}-fold cross-validated ${own} on the training rows.`);
  } else if (piloted.length > 0) sentences.push(`${chosen(piloted)} by the out-of-bag ${loss} of small trial forests.`);
  if (depthFolds !== null) {
    sentences.push(`${chosen(['maxDepth'])} by ${depthFolds}-fold cross-validated ${loss} on the training rows.`);
  }
  return sentences;
}

const PART_WORDS: Record<Part['kind'], string> = {
  'time-of-day': 'time of day',
  weekday: 'weekday',
  'day-of-month': 'day of the month',
  'day-of-year': 'day of the year',
  word: 'words',
  length: 'length',
  mean: "levels' cross-fitted target means",
};

function derivation({ derived }: Methods): string[] {
  const sources = (derived?.columns ?? []).map(
    ({ name, kinds }) => `${quoted(name)} (${kinds.map((kind) => PART_WORDS[kind]).join(', ')})`,
  );
  return sources.length > 0
    ? [`Features were derived from ${listOf(sources, 'and', 6)}, as fitted on the training rows.`]
    : [];
}

function boostedShape({ trees }: ModelSettings, members = 1): string {
  const rounds = plural(trees, 'round');
  return members > 1
    ? `The model averaged ${members} sequences of gradient-boosted trees, each grown without one of ${members} folds of the training rows, in ${rounds}`
    : `Gradient-boosted trees were grown on all training rows in ${rounds}`;
}

function model({ settings, target, features, derived, depth, leaves, preparation, boosting }: Methods): string {
  const { learningRate, maxLeaves, rowShare = 1, ridge = 0 } = settings;
  const { kind, trees, bootstrap, maxFeatures, minSplit, minLeaf, maxDepth, ccpAlpha } = settings;
  const shape = {
    tree: `The tree (${plural(leaves, 'leaf', 'leaves')}${depth === maxDepth ? '' : `, depth ${depth}`}) was grown`,
    forest: `The forest had ${plural(trees, 'tree')}, each grown on ${bootstrap ? 'a bootstrap sample' : 'all training rows'}`,
    boosted: boostedShape(settings, boosting?.members),
  }[kind];
  const width = derived?.features ?? features.length;
  const details = [
    learningRate !== undefined && `a learning rate of ${formatNumber(learningRate)}`,
    maxLeaves !== undefined && `at most ${plural(maxLeaves, 'leaf', 'leaves')} per tree`,
    rowShare < 1 && `${formatNumber(100 * rowShare)}% of the rows drawn per round`,
    ridge > 0 && `an L2 penalty of ${formatNumber(ridge)} on leaf values`,
    (hasManyTrees(kind) || maxFeatures < width) &&
      `${formatCount(maxFeatures)} of ${plural(width, derived ? 'feature' : 'variable')} tried per split`,
    settings.splitter === 'random' && 'thresholds drawn at random',
    boosting
      ? 'thresholds between at most 255 bins of each variable'
      : preparation.binned && 'thresholds at about 256 quantiles per node',
    `at least ${plural(minSplit, 'row')} to split a node`,
    `at least ${plural(minLeaf, 'row')} per leaf`,
    maxDepth === null ? 'no depth limit' : `a maximum depth of ${maxDepth}`,
    ccpAlpha > 0 && `cost-complexity pruning at α = ${formatNumber(ccpAlpha)}`,
    settings.classWeight === 'balanced' && 'classes weighted to count equally',
    !!settings.increasing && `predictions that may only rise with ${listOf(settings.increasing.map(quoted))}`,
    !!settings.decreasing && `predictions that may only fall with ${listOf(settings.decreasing.map(quoted))}`,
  ].filter((detail) => detail !== false);
  const loss = boosting && target.task === 'classification' ? 'log loss' : LOSSES[settings.criterion].words;
  return `${shape} to minimise ${loss}, with ${listOf(details)}.`;
}

const edits = ({ editedNodes }: Methods): string[] =>
  editedNodes > 0 ? [`At ${plural(editedNodes, 'node')}, the split was forced or pruned by hand.`] : [];

function threshold({ experiment }: Methods): string[] {
  if (experiment.threshold === undefined) return [];
  const cut = `The positive class was predicted above a probability of ${formatDecisionThreshold(experiment.threshold)}`;
  const choice = thresholdChoiceInForce(experiment);
  if (!choice) return [`${cut}, a threshold set by hand.`];
  const { missCost, falseAlarmCost, top } = choice.aims;
  const aim = {
    f1: 'for the highest F1',
    youden: "for the highest Youden's J",
    cost: `for the lowest cost (${formatNumber(missCost)} for a miss and ${formatNumber(falseAlarmCost)} for a false alarm)`,
    top: `to pick the top ${formatNumber(top)}% of rows`,
  }[choice.rule];
  return [`${cut}, a threshold chosen ${aim} on ${ROW_SET_NAMES[choice.rowSet]} predictions of the training rows.`];
}

/** How the settings were found, and what they were. */
export const modelSentences = (methods: Methods): string[] => [
  ...derivation(methods),
  ...choices(methods),
  model(methods),
  ...edits(methods),
  ...threshold(methods),
];
