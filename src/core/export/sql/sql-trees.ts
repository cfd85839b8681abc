import { outputOf, treesPerRound } from '../../model/ensemble';
import type { Model } from '../../model/model';
import { isLeaf, leafCount, leftChild, type Tree } from '../../model/tree';
import { formatCount } from '../../numbers';
import { type Branches, branchesOf, type Test } from '../branches';
import { isBoosted, lengthGuard, requireLeaves, roundCount, tooLarge } from '../scoring-model';
import { sqlDouble } from './sql-dialects';

/** Past this, DuckDB and Spark spend minutes on planning. */
const MOST_CASES = 100_000;
/** The most trees in one sum. Every few trees need another step, and every step copies the rows. */
const MOST_TREES = 500;

/** For each node, the value that all the leaves under it share, or NaN if they differ. */
function settledValues(tree: Tree, output: number): Float64Array {
  const values = new Float64Array(tree.size);
  for (let node = tree.size - 1; node >= 0; node--) {
    const left = leftChild(tree, node);
    if (!isLeaf(tree, node)) values[node] = values[left] === values[left + 1] ? values[left] : NaN;
    else if (tree.value.length > 0) values[node] = tree.value[node];
    else {
      for (let entry = tree.countStart[node]; entry < tree.countStart[node + 1]; entry++) {
        if (tree.countClass[entry] === output) values[node] = tree.countWeight[entry] / tree.weight[node];
      }
    }
  }
  return values;
}

const outputsOf = ({ target: { classes } }: Model): number[] => (classes.length > 2 ? [...classes.keys()] : [0]);

/** A forest's tree adds to every sum, and a boosted tree to one. */
const addsTo = (model: Model, tree: number, output: number): boolean =>
  !isBoosted(model) || outputOf(model.combination, tree) === output;

const mostTrees = ({ combination }: Model): number => MOST_TREES * combination.base.length;

/** How many of a model's rounds, from the first on, one query can hold. */
export function roundsThatFit(model: Model): number {
  let [leaves, cases] = [0, 0];
  const first = model.trees.findIndex((tree, index) => {
    leaves += leafCount(tree);
    if (index === mostTrees(model) || leaves > MOST_CASES) return true;
    return outputsOf(model).some((output) => {
      if (addsTo(model, index, output)) cases += settledValues(tree, output).filter(Number.isNaN).length;
      return cases > MOST_CASES;
    });
  });
  return first < 0 ? roundCount(model) : Math.floor(first / treesPerRound(model.combination));
}

/**
 * For each number that the trees vote on, one CASE for each tree. A CASE gives one number, so with more than two
 * classes each class has its own copy of a forest's tree, without the branches in which its share does not change.
 */
export function sqlTrees(model: Model, condition: (test: Test) => string): string[][] {
  if (model.trees.length > mostTrees(model))
    throw tooLarge(model, 'SQL', `${formatCount(mostTrees(model))} trees`, 'grow fewer trees');
  requireLeaves(model, 'SQL', MOST_CASES);
  if (roundsThatFit(model) < roundCount(model)) {
    throw tooLarge(model, 'SQL', `${formatCount(MOST_CASES)} questions, counted once for each class`);
  }

  const guard = lengthGuard(model, 'SQL');
  const write = ({ cases, otherwise }: Branches, values: Float64Array, indent: string): string => {
    const last = sqlDouble(values[otherwise]);
    if (cases.length === 0) return last;
    const inner = `${indent}  `;
    const lines = cases.map(({ test, then }) => `WHEN ${guard(condition(test))} THEN ${write(then, values, inner)}`);
    return `CASE${[...lines, `ELSE ${last}`].map((line) => `\n${inner}${line}`).join('')}\n${indent}END`;
  };
  return outputsOf(model).map((output) =>
    model.trees
      .filter((_, index) => addsTo(model, index, output))
      .map((tree) => {
        const values = settledValues(tree, output);
        const branches = branchesOf(model.features, tree, (node) => !Number.isNaN(values[node]));
        return write(branches, values, '    ');
      }),
  );
}
