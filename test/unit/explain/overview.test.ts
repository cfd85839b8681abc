import assert from 'node:assert/strict';
import { AVERAGE } from '../../../src/core/model/ensemble';
import { TreeBuilder } from '../../../src/core/model/tree-builder';
import { targetDistribution } from '../../../src/core/describe/target-distribution';
import { formatMean } from '../../../src/core/explain/nodes/outcome-words';
import { visibleTree } from '../../../src/core/explain/nodes/visible-tree';
import { cautions, scoreSentence, treeSentences, typicalTree } from '../../../src/core/explain/sentences';
import { formatShare } from '../../../src/core/numbers';
import { categoryInput, contextOf, numberInput, sketchedTree } from './sketched-tree';

const context = contextOf(numberInput('age', [6, 7]), categoryInput('sex', ['female', 'male']));
const boys = { threshold: 6.5, left: [0, 2], right: [80, 18] };
const tree = sketchedTree({ feature: 1, rightLevels: [1], left: [10, 30], right: boys });
const top = (of) => visibleTree(context, of, { room: { levels: 3, ends: 8 } });

describe('the overview', () => {
  it('says what a tree asks and finds', () => {
    const [size, start] = treeSentences(context.features, tree, top(tree));
    assert.match(size, /3 groups with at most 2 questions about sex and age/);
    assert.match(start, /sex is female, 75% .*survived = 1.*sex is male, 20% /);
  });

  it('says so when a tree has no split', () => {
    const stump = sketchedTree([5, 2]);
    assert.match(treeSentences(context.features, stump, top(stump))[0], /no split.*survived = 0/);
    assert.deepEqual(cautions('tree', stump), []);
  });

  it('picks the first tree that starts as most do', () => {
    const startingWith = (feature) => {
      const builder = new TreeBuilder(3, 0);
      if (feature !== null) builder.splitOrdered(0, 0, feature, false, 0);
      return builder.finish();
    };
    const forestOf = (features) => ({ trees: features.map(startingWith), combination: AVERAGE });
    assert.equal(typicalTree(forestOf([null, 0, 1, 1])), 2);
    assert.equal(typicalTree(forestOf([null, null])), 0);
  });

  it('warns of leaves with one or two rows only where there are any', () => {
    assert.match(cautions('tree', tree)[0].message, /^1 of this tree's 3 leaves describes only one or two rows/);
    const sound = sketchedTree({ threshold: 6.5, left: [0, 3], right: [3, 0] });
    assert.ok(cautions('tree', sound).every(({ severity }) => severity === 'info'));
  });

  it('scores on test rows, and admits it when there are none', () => {
    const metrics = { train: { accuracy: 0.9 }, test: { accuracy: 0.8 }, baseline: { accuracy: 0.6 } };
    const summary = { target: 'y', rows: { train: 30, test: 10 }, metrics };
    assert.match(scoreSentence(summary), /10 test rows.*80\.0%.*60\.0%/);
    assert.match(
      scoreSentence({ ...summary, metrics: { ...metrics, test: null } }),
      /too optimistic.*30 training.*90\.0%/,
    );
  });

  it('never rounds a share to none or all', () => {
    const shares = [0, 1, 500, 999, 1000].map((part) => formatShare(part, 1000));
    assert.deepEqual(shares, ['0%', '<1%', '50%', '>99%', '100%']);
  });

  it('gives a mean more digits where its spread is small', () => {
    assert.equal(formatMean({ mean: 789.71, spread: 240 }), '790');
    assert.equal(formatMean({ mean: 2007.4213, spread: 0.8 }), '2,007.42');
    assert.equal(formatMean({ mean: 5118.4, spread: 498 }), '5,118');
    assert.equal(formatMean({ mean: 0, spread: 0 }), '0');
  });

  it('counts classes, and bins numbers over the range of both sets of rows', () => {
    const classes = targetDistribution(context.target, { y: Float64Array.of(0, 1, 1) }, { y: new Float64Array() });
    assert.deepEqual(classes, { kind: 'classes', train: [1, 2], test: null });
    const numbers = targetDistribution(
      { task: 'regression' },
      { y: Float64Array.of(9, 0, 1, 2) },
      { y: Float64Array.of(10) },
    );
    assert.deepEqual(numbers.train, { min: 0, median: 1.5, mean: 3, max: 9, bins: [3, 1] });
    assert.deepEqual([numbers.from, numbers.to, numbers.test.bins], [0, 10, [0, 1]]);
  });
});
