import assert from 'node:assert/strict';
import fc from 'fast-check';
import { cutTree } from '../../../src/core/model/cut';
import { AVERAGE } from '../../../src/core/model/ensemble';
import { predictStages } from '../../../src/core/model/predict/predict';
import { leafCount } from '../../../src/core/model/tree';
import { randomTable } from '../../support/random-table';
import { serialRunner } from '../../support/serial-runner';
import { openSession, textSource, toCsv, trainOn } from '../../support/session';

const forests = fc.record({
  model: fc.constant('forest'),
  trees: fc.constant(6),
  minLeaf: fc.integer({ min: 1, max: 2 }),
  minSplit: fc.constant(2),
  splitter: fc.constantFrom('best', 'random'),
  maxFeatures: fc.integer({ min: 1, max: 4 }),
  bootstrap: fc.boolean(),
  seed: fc.nat(),
});
const stages = fc.record({
  trees: fc.integer({ min: 1, max: 6 }),
  maxDepth: fc.integer({ min: 1, max: 6 }),
  minSplit: fc.integer({ min: 2, max: 10 }),
});

for (const classes of [0, 2, 4]) {
  const check = (...parts) =>
    fc.assert(fc.asyncProperty(randomTable({ classes, rows: 60 }), forests, ...parts), { seed: 3, numRuns: 20 });

  describe(`nested models, ${classes || 'no'} classes`, () => {
    it('cuts a grown forest into the forest grown smaller', () =>
      check(stages, async ({ text, experiment }, forest, stage) => {
        const deep = await trainOn(text, { ...experiment, ...forest });
        const small = await trainOn(text, { ...experiment, ...forest, ...stage });
        const cut = deep
          .model()
          .trees.slice(0, stage.trees)
          .map((tree) =>
            cutTree(
              tree,
              deep.features,
              deep.problem.target.classes.length,
              (node, depth) => depth >= stage.maxDepth || tree.weight[node] < stage.minSplit,
            ),
          );
        assert.deepEqual(cut, small.model().trees);
      }));

    it('predicts for many stages at once what each separate fit predicts', () =>
      check(fc.array(stages, { minLength: 1, maxLength: 4 }), async ({ text, experiment }, forest, wanted) => {
        const { fit, features, problem } = await trainOn(text, { ...experiment, ...forest });
        const request = {
          ...problem.train,
          features,
          trees: fit.forest.trees,
          combination: AVERAGE,
          classCount: problem.target.classes.length,
          stages: wanted,
        };
        const together = await predictStages(
          { ...request, bags: forest.bootstrap ? fit.forest.bags : null },
          serialRunner(),
        );
        for (const [index, stage] of wanted.entries()) {
          const separate = await trainOn(text, { ...experiment, ...forest, ...stage });
          assert.deepEqual(
            together[index],
            await separate.predictions(forest.bootstrap ? 'outOfBag' : 'train', serialRunner()),
          );
        }
      }));

    it('reports at a slider depth what a fit of that depth reports', () =>
      check(stages, async ({ text, experiment }, forest, { maxDepth }) => {
        const input = { experiment: { ...experiment, ...forest, maxDepth } };
        const slid = await openSession(textSource(text), { anyDepth: true }).job('train', input);
        const grown = await openSession(textSource(text)).job('train', input);
        assert.deepEqual([slid.metrics, slid.model], [grown.metrics, grown.model]);
        const { trees } = (await trainOn(text, input.experiment)).model();
        assert.equal(
          slid.model.leaves,
          trees.reduce((leaves, tree) => leaves + leafCount(tree), 0),
        );
      }));

    it("is the same model whatever the order of the file's columns", () =>
      check(async ({ data, text, experiment }, forest) => {
        const reversed = toCsv(
          ['y', 'd', 'c', 'b', 'a'],
          data.map((row) => row.toReversed()),
        );
        const [one, other] = await Promise.all(
          [text, reversed].map((content) => trainOn(content, { ...experiment, ...forest })),
        );
        assert.deepEqual(one.model(), other.model());
      }));
  });
}
