import assert from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { AVERAGE, treesPerRound } from '../../../src/core/model/ensemble';
import { predictStages } from '../../../src/core/model/predict/predict';
import {
  asksCategory,
  classCounts,
  featureOf,
  leftChild,
  levelGoesRight,
  missingGoesRight,
  thresholdOf,
} from '../../../src/core/model/tree';
import { decodeModel, encodeModel } from '../../../src/jobs/saved/model-file';
import { savedModelOf } from '../../../src/jobs/saved/save';
import { serialRunner } from '../../support/serial-runner';
import { openSession } from '../../support/session';

export const penguins = join(import.meta.dirname, '../../../media/sample/penguins.csv');
export const fixture = (name) => join(import.meta.dirname, '../../fixtures/models', name);

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'coppice-store-'));
  after(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** A run, and its model after saving and opening. */
export async function roundTrip(source, experiment) {
  const [session, runner] = [openSession(source), serialRunner()];
  const run = await session.run(experiment, runner);
  const bytes = await encodeModel(await savedModelOf(experiment, { session, runner }), runner);
  return { run, bytes, opened: await decodeModel(bytes, 'model') };
}

export async function predictWith({ features, trees, target, combination = AVERAGE }, { columns, rows }, bags = null) {
  const stages = [{ trees: trees.length / treesPerRound(combination), maxDepth: Infinity, minSplit: 0, ccpAlpha: 0 }];
  const request = {
    features,
    trees,
    combination,
    classCount: target.classes.length,
    columns,
    rows,
    stages,
    bags,
  };
  return (await predictStages(request, serialRunner()))[0];
}

export function assertSameBits(actual, expected) {
  const bytes = (numbers) => Buffer.from(numbers.buffer, numbers.byteOffset, numbers.byteLength);
  assert.ok(expected.length > 0 && bytes(actual).equals(bytes(expected)), 'the numbers differ');
}

function questionAt(tree, node, features) {
  const feature = featureOf(tree, node);
  const answers = asksCategory(tree, node)
    ? [...features[feature].levels, 'other'].map((_, level) => levelGoesRight(tree, node, level))
    : thresholdOf(tree, node);
  return [feature, missingGoesRight(tree, node), answers];
}

/** Questions, counts and leaves must be equal, and inner means equal but for rounding. A forest rounds its variances. */
export function assertSameTrees(actual, { trees, features, target }) {
  const classCount = target.classes.length;
  assert.equal(actual.trees.length, trees.length);
  trees.forEach((tree, index) => {
    const copy = actual.trees[index];
    assert.deepEqual([copy.size, copy.depth], [tree.size, tree.depth]);
    assert.ok(copy.words.buffer instanceof SharedArrayBuffer);
    const visit = (node, twin) => {
      const left = leftChild(tree, node);
      assert.equal(copy.weight[twin], tree.weight[node]);
      if (classCount > 0) assert.deepEqual(classCounts(copy, twin, classCount), classCounts(tree, node, classCount));
      else {
        const slack = left === 0 ? 0 : 1;
        assert.ok(Math.abs(copy.value[twin] - tree.value[node]) <= slack * 1e-10);
        assert.ok(
          Math.abs(copy.variance[twin] - tree.variance[node]) <=
            (trees.length > 1 ? 2 ** (1 / 32) - 1 + 1e-6 : slack * 1e-6) * tree.variance[node],
        );
      }
      if (left === 0) return assert.equal(leftChild(copy, twin), 0);
      assert.deepEqual(questionAt(copy, twin, features), questionAt(tree, node, features));
      for (const side of [0, 1]) visit(left + side, leftChild(copy, twin) + side);
    };
    visit(0, 0);
  });
}
