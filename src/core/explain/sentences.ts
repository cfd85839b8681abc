import { formatMetric, type Metrics } from '../evaluate/metrics';
import type { Repetition, RowSet } from '../evaluate/row-sets';
import { baselineGuess, leadingScores } from '../evaluate/score-words';
import type { ModelKind } from '../kinds';
import type { Ensemble } from '../model/ensemble';
import type { Model } from '../model/model';
import { featureOf, isLeaf, leafCount, type Tree } from '../model/tree';
import { formatCount, formatPercent, formatShare } from '../numbers';
import type { Feature } from '../prepare/features/features';
import { sourceOf } from '../table/part';
import { classInWords, listOf, plural } from '../words';
import { sourcesOf, sumByColumn } from './columns';
import { leaderSentences } from './leaders/leaders';
import { formatMean, perUnit, predictionInWords } from './nodes/outcome-words';
import { TINY_LEAF_ROWS, type VisibleNode, type VisibleTree } from './nodes/visible-tree';

const COLUMNS_NAMED = 4;

/** Features by index, with the largest total first; those with none are left out. */
function ranked(totals: number[]): number[] {
  return [...totals.keys()].filter((index) => totals[index] > 0).sort((a, b) => totals[b] - totals[a]);
}

/** How the rows differ on the two sides of the first question. The root must be open. */
function firstContrast({ target, nodes }: VisibleTree): string {
  const finding = ({ outcome, rows }: VisibleNode) => {
    if (outcome.kind === 'number') return `${target.name} averages ${formatMean(outcome)}${perUnit(target)}`;
    const shown = target.positive ?? outcome.counts.indexOf(Math.max(...outcome.counts));
    const name = classInWords(target.name, target.classes[shown]);
    const share = formatShare(outcome.counts[shown], rows);
    if (target.positive === null) return `the most common class is ${target.classes[shown]} (${share})`;
    return `${share} of training rows ${name === target.classes[shown] ? 'are' : 'have'} ${name}`;
  };
  const sides = nodes.filter((node) => node.path.length === 1);
  return sides.map((node) => `where ${node.answer?.words}, ${finding(node)}`).join('; ');
}

export function treeSentences(features: Feature[], tree: Tree, visible: VisibleTree): string[] {
  const [root] = visible.nodes;
  if (!root.question) {
    return [`The tree makes no split, so it gives every row one answer: ${predictionInWords(visible.target, root)}.`];
  }
  const rowsAsked = features.map(() => 0);
  for (let node = 0; node < tree.size; node++) {
    if (!isLeaf(tree, node)) rowsAsked[featureOf(tree, node)] += tree.weight[node];
  }
  const names = ranked([...sumByColumn(sourcesOf(features), rowsAsked)]).map((index) => features[index].name);
  const questions = tree.depth === 1 ? 'one question' : `at most ${tree.depth} questions`;
  return [
    `The tree sorts rows into ${formatCount(leafCount(tree))} groups with ${questions} about ` +
      `${listOf(names, 'and', names.length > COLUMNS_NAMED + 1 ? COLUMNS_NAMED : Infinity)}.`,
    `It starts with ${sourceOf(features[featureOf(tree, 0)])}: ${firstContrast(visible)}.`,
  ];
}

/** The feature of a tree's first question, or null where it asks none. */
export const firstFeature = (tree: Tree): number | null => (isLeaf(tree, 0) ? null : featureOf(tree, 0));

/** The first tree whose root splits on the forest's most common root feature. For boosted trees, tree 0. */
export function typicalTree({ trees, combination }: Ensemble): number {
  if (combination.members !== null) return 0;
  const firstFeatures = trees.map(firstFeature);
  const starts = new Map<number, number>();
  for (const feature of firstFeatures) if (feature !== null) starts.set(feature, (starts.get(feature) ?? 0) + 1);
  const most = Math.max(...starts.values());
  return Math.max(
    0,
    firstFeatures.findIndex((feature) => feature !== null && starts.get(feature) === most),
  );
}

export function forestSentences(
  model: Pick<Model, 'trees' | 'combination' | 'features' | 'target' | 'settings'>,
): string[] {
  const { bootstrap, trees, maxDepth } = model.settings;
  const rows = bootstrap ? 'its own bootstrap sample of the training rows' : 'all training rows';
  const averages = `The forest averages ${plural(trees, 'tree')}, each grown on ${rows}`;
  if (model.trees.every((tree) => isLeaf(tree, 0))) return [`${averages}, but no tree makes a split.`];
  return [...leaderSentences(model, maxDepth ?? Infinity), `${averages}.`];
}

export function boostedSentences(model: Parameters<typeof forestSentences>[0]): string[] {
  const members = model.combination.members ?? 1;
  const rounds = `${plural(model.settings.trees, 'round')} of small trees, each correcting those before it`;
  const adds = members > 1 ? `The model averages ${members} sequences of ${rounds}` : `The model adds up ${rounds}`;
  if (model.trees.every((tree) => isLeaf(tree, 0))) return [`${adds}, but no tree makes a split.`];
  return [...leaderSentences(model), `${adds}.`];
}

interface Scores {
  target: string;
  rows: { train: number; test: number };
  metrics: Record<RowSet, Metrics | null> & { baseline: Metrics };
  repetition?: Repetition | null;
}

/** The score and its baseline, on held-out rows if there are any. */
export function scoreSentence(scores: Scores): string {
  const { target, rows } = scores;
  const { rowSet, metrics: scored, baseline } = leadingScores(scores);
  const where = {
    test: `On ${plural(rows.test, 'test row')} that it never saw,`,
    crossValidated: `In cross-validation on ${plural(scored.rows, 'row')},`,
    outOfBag: `On ${plural(rows.train, 'row')}, each predicted by the trees that never saw it,`,
    train: `No rows are held out, so this score is too optimistic: on its own ${plural(rows.train, 'training row')}`,
  }[rowSet];
  if ('accuracy' in scored && 'accuracy' in baseline) {
    return (
      `${where} it is right ${formatMetric('accuracy', scored.accuracy)} of the time, against ` +
      `${formatMetric('accuracy', baseline.accuracy)} for always guessing the most common class.`
    );
  }
  if ('devianceExplained' in scored) {
    const explained = scored.devianceExplained ?? 0;
    return (
      `${where} it explains ${explained > 0 ? formatPercent(explained) : 'none'} of the deviance of ${target}, ` +
      'which is the error of guessing one rate for all rows.'
    );
  }
  const miss = (of: Metrics) => formatMetric('mae', 'mae' in of ? of.mae : null);
  return (
    `${where} it misses ${target} by ${miss(scored)} on average, against ` +
    `${miss(baseline)} for always guessing the ${baselineGuess(scored)}.`
  );
}

export interface Caution {
  severity: 'info' | 'warning';
  message: string;
}

const ADVICE: Record<ModelKind, { severity: Caution['severity']; onTinyLeaves: string; tryIt: string }> = {
  tree: {
    severity: 'warning',
    onTinyLeaves: ': that is memorising, not a pattern. A lower depth leaves fewer.',
    tryIt: 'Try another seed in the settings.',
  },
  forest: {
    severity: 'info',
    onTinyLeaves: '. A forest relies on averaging such leaves, not on any one.',
    tryIt: "Compare the forest's trees in the Tree tab.",
  },
  boosted: {
    severity: 'info',
    onTinyLeaves: '. Each boosted tree takes only a small step.',
    tryIt: 'Compare the rounds in the Tree tab.',
  },
};

/** Warnings against common misreadings of the list of splits. */
export function cautions(kind: ModelKind, tree: Tree): Caution[] {
  if (isLeaf(tree, 0)) return [];
  let tiny = 0;
  for (let node = 0; node < tree.size; node++) if (isLeaf(tree, node) && tree.weight[node] <= TINY_LEAF_ROWS) tiny++;
  const tinyLeaves =
    `${formatCount(tiny)} of this tree's ${formatCount(leafCount(tree))} leaves ` +
    `${tiny === 1 ? 'describes' : 'describe'} only one or two rows`;
  const { severity, onTinyLeaves, tryIt } = ADVICE[kind];
  return [
    ...(tiny > 0 ? [{ severity, message: tinyLeaves + onTinyLeaves }] : []),
    { severity: 'info', message: `The first split can change with the sample of rows. ${tryIt}` },
    {
      severity: 'info',
      message: 'A split is not a cause: it shows what goes together in this file, not what a change would bring about.',
    },
  ];
}
