import { lackingGoesRight } from '../../explain/questions/conditions';
import type { Combination, Link } from '../../model/ensemble';
import type { Model } from '../../model/model';
import { classCounts, featureOf, isLeaf, leftChild, levelGoesRight, thresholdOf, type Tree } from '../../model/tree';
import type { Feature } from '../../prepare/features/features';
import { formatDate } from '../../cells/dates';
import { plural } from '../../words';
import { type Branches, branchesOf, type Test } from '../branches';
import { pythonString } from './python-text';
import { isBoosted, lengthGuard } from '../scoring-model';

function condition(feature: Feature, test: Test): string {
  const value = `x[${pythonString(feature.name)}]`;
  if (test.kind === 'presence') return `${test.missing ? '' : 'not '}math.isnan(${value})`;
  if (test.kind === 'threshold') {
    const bound = feature.type === 'date' ? `_date("${formatDate(Math.floor(test.threshold))}")` : test.threshold;
    return `${value} ${test.above ? '>' : '<='} ${bound}${test.missing ? ` or math.isnan(${value})` : ''}`;
  }
  const labels = feature.type === 'category' ? test.levels.map((level) => pythonString(feature.levels[level])) : [];
  if (test.missing !== test.negated) labels.push('None');
  return `${value} ${test.negated ? 'not in' : 'in'} [${labels.join(', ')}]`;
}

/** `_score(x)` as if statements: the value, or the probabilities, of a model of one tree. */
export function treeAsCode({ features, target, trees: [tree] }: Model): string {
  const classCount = target.classes.length;
  const outcome = (node: number) => {
    if (classCount === 0) return String(tree.value[node]);
    if (classCount === 2) return `[${1 - tree.value[node]}, ${tree.value[node]}]`;
    const shares = classCounts(tree, node, classCount).map((count) => count / tree.weight[node]);
    return `[${shares.join(', ')}]`;
  };
  const lines = ({ cases, otherwise }: Branches, indent: string): string[] => [
    ...cases.flatMap(({ test, then }) => [
      `${indent}if ${condition(features[test.feature], test)}:`,
      ...lines(then, `${indent}    `),
    ]),
    `${indent}return ${outcome(otherwise)}  # ${plural(tree.weight[otherwise], 'training row')}`,
  ];
  return ['def _score(x):', ...lines(branchesOf(features, tree), '    ')].join('\n');
}

function leafEntry(tree: Tree, node: number): string {
  if (tree.value.length > 0) return `[0,${tree.value[node]}]`;
  const shares = [];
  for (let entry = tree.countStart[node]; entry < tree.countStart[node + 1]; entry++) {
    shares.push(`[${tree.countClass[entry]},${tree.countWeight[entry] / tree.weight[node]}]`);
  }
  return `[0,[${shares.join(',')}]]`;
}

function testEntry(feature: Feature, tree: Tree, node: number): string {
  if (feature.type !== 'category') return String(thresholdOf(tree, node));
  let bits = '';
  for (let level = feature.levels.length; level >= 0; level--) bits += Number(levelGoesRight(tree, node, level));
  return String(BigInt(`0b${bits}`));
}

const LEAF = `def _leaves(x):
    values = []
    for name, read in {**COLUMNS, **PARTS}.items():
        value, levels = x[name], getattr(read, "levels", None)
        if levels is not None:
            value = math.nan if value is None else levels.get(value, len(levels))
        values.append((value, levels is not None))
    for tree in TREES:
        node = tree[0]
        while node[0]:
            left, column, test, missing_right = node
            value, is_level = values[column]
            node = tree[left + (missing_right if value != value else test >> value & 1 if is_level else value > test)]
        yield node[1]`;

/** Adds with `+=` in tree order to round as the model does. Python's `sum` rounds differently from version 3.12 on. */
function vote(classCount: number): string {
  if (classCount > 2) {
    return `def _score(x):
    totals = [0.0] * len(CLASSES)
    for shares in _leaves(x):
        for index, share in shares:
            totals[index] += share
    return [total / len(TREES) for total in totals]`;
  }
  return `def _score(x):
    total = 0.0
    for value in _leaves(x):
        total += value
    return ${classCount === 2 ? '[(len(TREES) - total) / len(TREES), total / len(TREES)]' : 'total / len(TREES)'}`;
}

const LINKED: Record<Link, string> = {
  identity: 'return scores[0]',
  log: 'return math.exp(scores[0])',
  logit: 'return [1 / (1 + math.exp(scores[0])), 1 / (1 + math.exp(-scores[0]))]',
  softmax: `odds = [math.exp(score - max(scores)) for score in scores]
    return [each / sum(odds) for each in odds]`,
};

const boostedSum = ({ base, members, link }: Combination): string => `def _score(x):
    bases, members = [${base.join(', ')}], ${members}
    totals = [0.0] * len(bases)
    for index, value in enumerate(_leaves(x)):
        totals[index % len(bases)] += value
    scores = [base + total / members for base, total in zip(bases, totals)]
    ${LINKED[link]}`;

/** `_score(x)` over a table of nodes. The table is JSON, which loads in far less memory than a Python literal. */
export function treesAsTable(model: Model, names: string[]): string[] {
  const guard = lengthGuard(model, 'Python');
  const columnOf = new Map(names.map((name, column) => [name, column]));
  const entry = (tree: Tree, node: number) => {
    if (isLeaf(tree, node)) return leafEntry(tree, node);
    const feature = model.features[featureOf(tree, node)];
    const missingRight = Number(lackingGoesRight(feature, tree, node));
    return `[${leftChild(tree, node)},${columnOf.get(feature.name)},${testEntry(feature, tree, node)},${missingRight}]`;
  };
  const trees = model.trees.map(
    (tree) => `[${Array.from({ length: tree.size }, (_, node) => guard(entry(tree, node))).join(',')}]`,
  );
  const table = `# One tree a line. A leaf is [0, its vote].
# A question is [left child, column, test, 1 if missing goes right],
# where the test is a threshold or one bit for each level that goes right. The right child follows the left.
TREES = json.loads("""[
${trees.join(',\n')}
]""")`;
  return [isBoosted(model) ? boostedSum(model.combination) : vote(model.target.classes.length), LEAF, table];
}
