import assert from 'node:assert/strict';
import { timingKey } from '../../../src/extension/session/timing-key';

describe('the time that decides whether a save retrains', () => {
  const isKept = (model, change) =>
    timingKey('train', { experiment: { model, target: 'y' } }) ===
    timingKey('train', { experiment: { model, target: 'y', ...change } });

  it('is kept when a slider moves, which fits nothing', () => {
    assert.ok(isKept('tree', { maxDepth: 3 }));
    assert.ok(isKept('boosted', { trees: 20 }));
    assert.ok(isKept('forest', { threshold: 0.3, thresholdChoice: { threshold: 0.3 } }));
  });

  it('is measured again for another model', () => {
    assert.ok(!isKept('forest', { trees: 20 }));
    assert.ok(!isKept('boosted', { learningRate: 0.5 }));
  });

  it('keeps the time of reading when the panel inspects the table again', () => {
    assert.equal(timingKey('inspect', { reading: { seed: 0 } }), timingKey('inspect', { reading: {} }));
  });
});
