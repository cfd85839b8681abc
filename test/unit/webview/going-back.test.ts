import assert from 'node:assert/strict';
import { experimentSchema } from '../../../src/core/experiment';
import { goBackPatch, narrowing, stepsTo } from '../../../webview/tabs/explain/narrowing';
import { afterEdit, afterRemoval, afterUndo, historyOf } from '../../../webview/tabs/tree/inspector/edit-history';

describe("undoing a tree's edits", () => {
  const start = historyOf({ edits: [], maxDepth: 'auto' }, []);
  const edited = afterEdit(afterEdit(start, { path: 'LR', column: 'x' }, 2), { path: 'R' }, 2);

  it('returns to the automatic depth, step by step or at once', () => {
    assert.equal(edited.shape.maxDepth, 3);
    assert.deepEqual(afterUndo(edited).shape, { edits: [{ path: 'LR', column: 'x' }], maxDepth: 3 });
    assert.deepEqual(afterUndo(afterUndo(edited)), start);
    assert.deepEqual(afterRemoval(edited, '').shape, start.shape);
  });

  it('keeps a depth that the user has set since', () => {
    const deeper = historyOf({ ...edited.shape, maxDepth: 5 }, edited.steps);
    assert.deepEqual(afterUndo(afterUndo(deeper)).shape, { edits: [], maxDepth: 5 });
  });
});

describe('going back from the top columns', () => {
  const all = experimentSchema.parse({ target: 'y', increasing: ['d'], maxFeatures: 4, exclude: ['leak'] });
  const first = narrowing(all, [...'abcd'], [...'abc']);
  const second = narrowing(first.after, [...'abc'], ['a']);
  const back = (experiment) => ({
    ...experiment,
    ...goBackPatch(experiment, stepsTo(experiment, [first, second]).at(-1)),
  });
  const plain = (experiment) => JSON.parse(JSON.stringify(experiment));

  it('retraces every step, with the settings that each took away', () => {
    assert.deepEqual(plain(back(second.after)), plain(first.after));
    assert.deepEqual(plain(back(back(second.after))), all);
    assert.deepEqual(stepsTo(all, [first, second]), []);
  });

  it('keeps what the user has set since, and is not offered for other columns', () => {
    assert.equal(back({ ...first.after, maxFeatures: 2 }).maxFeatures, 2);
    assert.deepEqual(stepsTo({ ...first.after, exclude: ['renamed', 'd'] }, [first]), []);
  });
});
