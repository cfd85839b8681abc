import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { mock } from 'node:test';
import * as vscode from 'vscode';
import { remove } from '../../src/extension/models/manage';
import { runHistory } from '../../src/extension/runs/run-history';
import { memoryFiles } from './memory-files';
import { createFile } from './workspace';

describe('deleting a file and a run together', () => {
  let questions;
  let removeRuns;

  /** Agrees to the first `count` questions. */
  function removeAgreeing(count, uri) {
    questions = [];
    mock.method(vscode.window, 'showWarningMessage', async (message, _, button) =>
      questions.push(message) <= count ? button : undefined,
    );
    removeRuns = mock.method(runHistory, 'remove', () => {}).mock;
    return remove([
      { kind: 'run', run: { id: 'first', name: 'mine' } },
      { kind: 'broken', uri },
    ]);
  }

  afterEach(() => mock.reset());

  it('loses nothing when the question is cancelled', async () => {
    const uri = createFile('spared.coppice', '');
    await removeAgreeing(0, uri);
    assert.deepEqual(questions, ['Delete "mine" and "spared.coppice"?']);
    assert.ok(existsSync(uri.fsPath));
    assert.equal(removeRuns.callCount(), 0);
  });

  it("uses the desktop's trash without a second question", async () => {
    const uri = createFile('trashed.coppice', '');
    await removeAgreeing(2, uri);
    assert.ok(!existsSync(uri.fsPath));
    assert.deepEqual(removeRuns.calls[0].arguments, [['first']]);
    // A Linux machine may have no trash.
    if (!vscode.env.remoteName && process.platform !== 'linux') assert.equal(questions.length, 1);
  });

  it('asks again where there is no trash, and loses nothing when that is cancelled', async () => {
    const memory = memoryFiles();
    try {
      const uri = memory.put('/old.coppice', '');
      await assert.rejects(removeAgreeing(1, uri), { name: 'Cancelled' });
      assert.equal(questions[1], '"old.coppice" cannot be moved to the trash. Delete permanently?');
      assert.deepEqual([memory.paths(), removeRuns.callCount()], [['/old.coppice'], 0]);
      await removeAgreeing(2, uri);
      assert.deepEqual([memory.paths(), removeRuns.callCount()], [[], 1]);
    } finally {
      memory.dispose();
    }
  });
});
