import type { Model } from '../learn/model';
import { isLeaf, leftChild, type Tree } from '../learn/tree';
import { formatCount } from '../words';
import { type Branches, branchesOf, type Test } from './branches';
import { lengthGuard, requireLeaves, tooLarge } from './scoring-model';
import { sqlDouble } from './sql-dialects';

/** Past this, DuckDB and Spark spend minutes on planning. */
const MOST_CASES = 100_000;

/** For each node, the one value of all the leaves under it, or NaN where they differ. */
function settledValues(tree: Tree, output: number): Float64Array {
  const values = new Float64Array(tree.size);
  for (let node = tree.size - 1; node >= 0; node--) {
    const left = leftChild(tree, node);
    if (!isLeaf(tree, node)) values[node] = values[left] === values[left + 1] ? values[left] : NaN;
    else if (tree.value.length > 0) values[node] = tree.value[node];
    else {
      for (let entry = tree.countStart[node]; entry < tree.countStart[node + 1]; entry++) {
        if (tree.countClass[entry] === output) values[node] = tree.countRows[entry] / tree.rows[node];
      }
    }
  }
  return values;
}

/**
 * For each number that the trees vote on, one CASE for each tree. A CASE gives one number, so with more than two
 * classes each class has its own copy of a tree, without the branches in which its share does not change.
 */
export function sqlTrees(model: Model, condition: (test: Test) => string): string[][] {
  requireLeaves(model, 'SQL', MOST_CASES);
  const classCount = model.target.classes.length;
  let caseCount = 0;
  const outputs = Array.from({ length: classCount > 2 ? classCount : 1 }, (_, output) =>
    model.trees.map((tree) => {
      const values = settledValues(tree, output);
      for (const value of values) if (Number.isNaN(value)) caseCount++;
      if (caseCount > MOST_CASES) {
        throw tooLarge(model, 'SQL', `${formatCount(MOST_CASES)} questions, counted once for each class`);
      }
      return { tree, values };
    }),
  );

  const guard = lengthGuard(model, 'SQL');
  const write = ({ cases, otherwise }: Branches, values: Float64Array, indent: string): string => {
    const last = sqlDouble(values[otherwise]);
    if (cases.length === 0) return last;
    const inner = `${indent}  `;
    const lines = cases.map(({ test, then }) => `WHEN ${guard(condition(test))} THEN ${write(then, values, inner)}`);
    return `CASE${[...lines, `ELSE ${last}`].map((line) => `\n${inner}${line}`).join('')}\n${indent}END`;
  };
  return outputs.map((trees) =>
    trees.map(({ tree, values }) => {
      const branches = branchesOf(model.features, tree, (node) => !Number.isNaN(values[node]));
      return write(branches, values, '    ');
    }),
  );
}
