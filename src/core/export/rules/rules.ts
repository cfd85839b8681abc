import type { Part } from '../../table/part';
import { formatDate } from '../../cells/dates';
import { sumInWords } from '../../explain/nodes/outcome-words';
import { outcomeOf } from '../../explain/nodes/visible-tree';
import { type Condition, conditionsOf } from '../../explain/questions/conditions';
import type { Step } from '../../explain/questions/question';
import { outputOf, treesPerRound } from '../../model/ensemble';
import type { Model } from '../../model/model';
import { isLeaf, leftChild, type Tree } from '../../model/tree';
import {
  formatCount,
  formatDecisionThreshold,
  formatExact,
  formatFigure,
  formatNumber,
  formatPercent,
} from '../../numbers';
import {
  type CategoryFeature,
  type Feature,
  featureNotation,
  type OrderedFeature,
} from '../../prepare/features/features';
import { lengthGuard, modelInWords, requireLeaves } from '../scoring-model';

const MOST_RULES = 200_000;
const NOISE_FREE_DIGITS = 15;

/** Users' text is always a JSON string, so it can neither end a line nor pass for a keyword. */
const text = (words: string): string =>
  JSON.stringify(words).replace(
    /[\u0085\u2028\u2029]/g,
    (end) => `\\u${end.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

/** One rule for each leaf. A row meets exactly one rule of each tree. */
export function exportRules(model: Model): string {
  requireLeaves(model, 'rules', MOST_RULES);
  const guard = lengthGuard(model, 'rules');
  const blocks = [heading(model)];
  model.trees.forEach((tree, index) => {
    if (model.combination.members) blocks.push(boostedTitle(model, index));
    else if (model.trees.length > 1) blocks.push(`tree ${index + 1}`);
    let number = 0;
    for (const { leaf, trail } of leavesOf(tree)) {
      const conditions = conditionsOf(model.features, tree, trail).map((condition) =>
        clause(model.features[condition.index], condition),
      );
      const premise = conditions.length > 0 ? `if ${conditions.join('\n  and ')}` : 'always';
      blocks.push(guard([`rule ${++number}`, premise, ...conclusion(model, tree, leaf)].join('\n  ')));
    }
  });
  blocks.push(...model.features.flatMap(meanTable));
  return `${blocks.join('\n\n')}\n`;
}

const FROM_SUMS = {
  identity: 'The sum is the prediction.',
  log: 'The prediction is exp(sum).',
  logit: 'The probability is 1 / (1 + exp(-sum)).',
  softmax: "A class's probability is its share of exp(sum) over all classes.",
};

const sumName = ({ target, combination }: Model, output: number) => text(sumInWords(target, combination.link, output));

function boostedTitle(model: Model, index: number): string {
  const round = Math.floor(index / treesPerRound(model.combination)) + 1;
  return `tree ${index + 1} in round ${round} adds to ${sumName(model, outputOf(model.combination, index))}`;
}

function heading(model: Model): string {
  const { target, decision, trees } = model;
  const lines = [
    `# A ${modelInWords(model)}, exported by Coppice.`,
    '# The figures describe the training rows, so expect worse on new ones.',
  ];
  const { members, base, link } = model.combination;
  if (members) {
    lines.push(
      `# A row meets one rule of each tree, which adds to a sum. ${FROM_SUMS[link]}`,
      ...base.map((start, output) => `start ${sumName(model, output)} at ${formatExact({}, start)}`),
    );
  } else if (trees.length > 1) {
    const votes = target.task === 'regression' ? 'values' : 'shares';
    lines.push(`# A row meets one rule of each tree, and the forest averages their ${votes}.`);
  }
  lines.push(`target ${text(target.name)}`);
  if (target.exposure) {
    lines.push(
      '# The rules give rates. A predicted count is the rate times the exposure.',
      `exposure ${text(target.exposure.name)}`,
    );
  }
  if (decision.threshold !== null && target.positive !== null) {
    lines.push(`threshold ${formatDecisionThreshold(decision.threshold)} for ${text(target.classes[target.positive])}`);
  } else if (decision.classWeights) {
    const weights = decision.classWeights.map(
      (weight, index) => `${text(target.classes[index])} ${formatNumber(weight)}`,
    );
    lines.push(`weights ${weights.join(', ')}`);
  }
  return lines.join('\n');
}

/** Yields the leaves from left to right. It avoids recursion, since a tree can be thousands of levels deep. */
function* leavesOf(tree: Tree): Generator<{ leaf: number; trail: readonly Step[] }> {
  const trail: Step[] = [];
  for (let node = 0; ;) {
    while (!isLeaf(tree, node)) {
      trail.push({ node, child: leftChild(tree, node) });
      node = leftChild(tree, node);
    }
    yield { leaf: node, trail };
    trail.length = trail.findLastIndex((step) => step.child === leftChild(tree, step.node)) + 1;
    if (trail.length === 0) return;
    node = ++trail[trail.length - 1].child;
  }
}

function clause(feature: Feature, condition: Condition): string {
  const { part } = feature;
  const name = text(part?.kind === 'word' ? part.column : feature.name);
  const present =
    feature.type === 'category'
      ? levelClause(feature, condition)
      : part?.kind === 'word'
        ? wordClause(part, condition)
        : rangeClause(feature, condition);
  if (present === 'none') return `${name} is missing`;
  if (present === 'all') return condition.missingArrives ? `${name} is anything` : `${name} is not missing`;
  return condition.missingArrives ? `${present} or missing` : present;
}

function wordClause({ column, word }: Part & { kind: 'word' }, { arrives }: Condition): string {
  if (arrives(0) === arrives(1)) return arrives(0) ? 'all' : 'none';
  return `${text(column)} ${arrives(1) ? 'contains' : 'does not contain'} ${text(word)}`;
}

/** The means of a large category's levels are listed once, since a rule would have to name thousands of them. */
function meanTable({ name, part }: Feature): string[] {
  if (part?.kind !== 'mean') return [];
  const entries = part.levels.map((level, at) => `${text(level)} ${formatExact({}, part.means[at])}`);
  return [
    [`table ${text(name)} of ${text(part.column)}`, ...entries, `otherwise ${formatExact({}, part.prior)}`].join(
      '\n  ',
    ),
  ];
}

/** If rare and unseen labels pass, the clause lists the labels that do not. */
function levelClause({ name, levels }: CategoryFeature, { arrives }: Condition): string {
  const othersArrive = arrives(levels.length);
  const listed = levels.filter((_, level) => arrives(level) !== othersArrive).map(text);
  if (listed.length === 0) return othersArrive ? 'all' : 'none';
  if (listed.length === 1) return `${text(name)} is ${othersArrive ? 'not ' : ''}${listed[0]}`;
  return `${text(name)} ${othersArrive ? 'not in' : 'in'} (${listed.join(', ')})`;
}

/** A midpoint such as 16.549999999999997 is printed as 16.55, with the comparison that sends 16.55 the same way. */
function bound(feature: OrderedFeature, threshold: number): { value: string; goesRight: boolean } {
  const written = (value: number) => formatExact(featureNotation(feature), value);
  if (feature.type === 'date') return { value: formatDate(Math.floor(threshold)), goesRight: false };
  // The day is given as a number, since a calendar date would be one day off in a leap year.
  if (feature.part?.kind === 'day-of-year') return { value: String(Math.floor(threshold)), goesRight: false };
  if (feature.isClock) return { value: written(threshold), goesRight: false };
  const value = Number(threshold.toPrecision(NOISE_FREE_DIGITS));
  // If rounding moves the threshold by more than floating-point noise, the data needs all of its digits.
  if (Math.abs(value - threshold) > Math.abs(value) * Number.EPSILON)
    return { value: written(threshold), goesRight: false };
  return { value: written(value), goesRight: value > threshold };
}

function rangeClause(feature: OrderedFeature, { from, to }: Condition): string {
  if (from >= to) return 'none';
  const name = text(feature.name);
  const [lower, upper] = [from, to].map((limit) => (Number.isFinite(limit) ? bound(feature, limit) : null));
  if (!upper) return lower ? `${name} ${lower.goesRight ? '>=' : '>'} ${lower.value}` : 'all';
  const below = `${name} ${upper.goesRight ? '<' : '<='} ${upper.value}`;
  return lower ? `${lower.value} ${lower.goesRight ? '<=' : '<'} ${below}` : below;
}

function conclusion(model: Model, tree: Tree, leaf: number): string[] {
  const rows = tree.weight[leaf];
  const coverage = `coverage ${formatCount(rows)} of ${formatCount(tree.weight[0])} (${formatPercent(rows / tree.weight[0])})`;
  const outcome = outcomeOf(model, tree, leaf);
  if (outcome.kind === 'number' && outcome.adds) return [`then add ${formatExact({}, outcome.mean)}`, coverage];
  if (outcome.kind === 'number') {
    const mean = formatFigure(outcome, outcome.mean, 6);
    return [`then ${mean}`, coverage, `spread ${formatNumber(outcome.spread)}`];
  }
  const { counts, predicted } = outcome;
  const { classes } = model.target;
  const shares = counts.flatMap((count, index) =>
    count > 0 ? `${text(classes[index])} ${formatPercent(count / rows)}` : [],
  );
  return [
    `then ${text(classes[predicted])}`,
    ...(outcome.held ? [`probability held at ${formatPercent(outcome.held[predicted])}`] : []),
    coverage,
    `accuracy ${formatCount(counts[predicted])} of ${formatCount(rows)} (${formatPercent(counts[predicted] / rows)})`,
    ...(shares.length > 1 ? [`shares ${shares.join(', ')}`] : []),
  ];
}
