import assert from 'node:assert/strict';
import { experimentSchema } from '../../../src/core/experiment';
import { columnPatch, keepColumnsPatch, renamePatch, targetPatch } from '../../../webview/settings/patches';

const experiment = (settings) => experimentSchema.parse({ target: 'y', ...settings });

describe('changes in the settings', () => {
  it('a new target drops what belonged to the old one, and keeps the rest', () => {
    const before = experiment({
      task: 'classification',
      positive: 'a',
      rename: [{ from: 'b', to: 'c' }],
      criterion: 'entropy',
      classWeight: 'balanced',
      threshold: 0.3,
      maxDepth: 3,
      include: ['leak'],
      features: ['x', 'z'],
      seed: 7,
    });
    const after = JSON.parse(JSON.stringify({ ...before, ...targetPatch(before, 'z') }));
    assert.deepEqual(after, experiment({ target: 'z', features: ['x'], seed: 7 }));
  });

  it('a column is never both included and excluded', () => {
    assert.deepEqual(columnPatch(experiment({ exclude: ['a', 'b'] }), 'a', true), { include: ['a'], exclude: ['b'] });
    assert.deepEqual(columnPatch(experiment({ include: ['a'] }), 'a', false), { include: [], exclude: ['a'] });
    assert.deepEqual(columnPatch(experiment({ features: ['a', 'b'] }), 'a', false).features, ['b']);
  });

  it("keeping the top columns drops the edits on and below a dropped column's derived features", () => {
    const used = ['sold', 'note', 'zip', 'price of sold'];
    for (const column of ['sold', 'weekday of sold', "note contains 'late'", 'length of note', 'mean y by zip']) {
      // The kept column's name only looks like a derived feature of "sold".
      const staying = [{ path: '', column: 'price of sold', threshold: 5 }, { path: 'R' }];
      const before = experiment({ edits: [...staying, { path: 'L', column }, { path: 'LR' }] });
      assert.deepEqual(JSON.parse(JSON.stringify(keepColumnsPatch(before, used, ['price of sold']).edits)), staying);
      assert.equal(keepColumnsPatch(before, used, ['sold', 'note', 'zip']).edits?.length, 0);
      assert.equal(keepColumnsPatch(before, [...used, 'other'], used).edits?.length, 4);
    }
  });

  it('the positive class follows its new name, and a blank name restores the old', () => {
    const classes = ['a', 'b', 'c'];
    const named = renamePatch(experiment({ positive: 'a' }), classes, 'a', ' first ');
    assert.deepEqual(named, { rename: [{ from: 'a', to: 'first' }], positive: 'first' });
    assert.deepEqual(renamePatch(experiment(named), classes, 'a', ''), { rename: [], positive: 'a' });
    assert.equal(renamePatch(experiment({ positive: 'b' }), classes, 'a', 'first').positive, 'b');
    assert.equal(renamePatch(experiment({ positive: 'B' }), classes, 'a', 'first').positive, 'B');
    assert.deepEqual(renamePatch(experiment({ dropClasses: ['a'] }), classes, 'a', 'first').dropClasses, ['first']);
  });
});
