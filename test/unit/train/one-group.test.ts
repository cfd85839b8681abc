import assert from 'node:assert/strict';
import { openSession, textSource, toCsv } from '../../support/session';

describe('training rows of one group', () => {
  const rows = Array.from({ length: 80 }, (_, row) => [
    `g${row % 2}`,
    (row * 7) % 23,
    ((row * 7) % 23) + (row % 3) / 2,
  ]);
  const train = (settings) =>
    openSession(textSource(toCsv(['site', 'x', 'y'], rows))).job('train', {
      experiment: { target: 'y', splitBy: 'group', splitColumn: 'site', testSize: 0.5, ...settings },
    });

  for (const [model, advice, settings] of [
    ['tree', /set --max-depth or/, { maxDepth: 2 }],
    ['boosted', /set --trees, --learning-rate and --max-leaves, or/, { trees: 5, learningRate: 0.1, maxLeaves: 4 }],
  ]) {
    it(`get advice that helps, for ${model}`, async () => {
      await assert.rejects(train({ model }), advice);
      assert.equal((await train({ model, ...settings })).rows.train, 40);
    });
  }

  it('need no advice for a forest', async () => {
    assert.equal((await train({ model: 'forest', trees: 5 })).rows.train, 40);
  });
});
