import type { Part } from '../table/part';
import { LOSSES, lossOf } from '../criteria';
import { formatMetric, metricInfo, type MetricName } from '../evaluate/metrics';
import { metricInSentence, ROW_SET_NAMES } from '../evaluate/score-words';
import { thresholdChoiceInForce } from '../evaluate/threshold-choice';
import { hasManyTrees } from '../kinds';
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
  ['ccpAlpha', 'the cost-complexity penalty'],
]);

const RULES = {
  best: 'the best',
  'one-se': 'the simplest within one standard error of the best',
  picked: 'one chosen by hand',
};

const isMetric = (name: string): name is MetricName => Object.hasOwn(metricInfo, name);

function chosen(settings: string[]): string {
  const names = listOf(settings.map((key) => SETTINGS.get(key) ?? key));
  return `${names.replace(/^t/, 'T')} ${settings.length === 1 ? 'was' : 'were'} chosen`;
}

function choices({ tuning, isTuningDated, piloted, depthFolds, target }: Methods): string[] {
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
  }
  const loss = target.task === 'regression' ? lossOf(target.task, target.loss).words : 'Brier score';
  if (piloted.length > 0) sentences.push(`${chosen(piloted)} by the out-of-bag ${loss} of small pilot forests.`);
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

function model({ settings, features, derived, depth, leaves, preparation }: Methods): string {
  const { kind, trees, bootstrap, maxFeatures, minSplit, minLeaf, maxDepth, ccpAlpha } = settings;
  const shape = {
    tree: `The tree (${plural(leaves, 'leaf', 'leaves')}${depth === maxDepth ? '' : `, depth ${depth}`}) was grown`,
    forest: `The forest had ${plural(trees, 'tree')}, each grown on ${bootstrap ? 'a bootstrap sample' : 'all training rows'}`,
    boosted: `The boosted trees were grown in ${plural(trees, 'round')}`,
  }[kind];
  const width = derived?.features ?? features.length;
  const details = [
    (hasManyTrees(kind) || maxFeatures < width) &&
      `${formatCount(maxFeatures)} of ${plural(width, derived ? 'feature' : 'variable')} tried per split`,
    settings.splitter === 'random' && 'thresholds drawn at random',
    preparation.binned && 'thresholds at about 256 quantiles per node',
    `at least ${plural(minSplit, 'row')} to split a node`,
    `at least ${plural(minLeaf, 'row')} per leaf`,
    maxDepth === null ? 'no depth limit' : `a maximum depth of ${maxDepth}`,
    ccpAlpha > 0 && `cost-complexity pruning at α = ${formatNumber(ccpAlpha)}`,
    settings.classWeight === 'balanced' && 'classes weighted to count equally',
    !!settings.increasing && `predictions that may only rise with ${listOf(settings.increasing.map(quoted))}`,
    !!settings.decreasing && `predictions that may only fall with ${listOf(settings.decreasing.map(quoted))}`,
  ].filter((detail) => detail !== false);
  return `${shape} to minimise ${LOSSES[settings.criterion].words}, with ${listOf(details)}.`;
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
    cost: `for the least cost (${formatNumber(missCost)} for a miss and ${formatNumber(falseAlarmCost)} for a false alarm)`,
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
