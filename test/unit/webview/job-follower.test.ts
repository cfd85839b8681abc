import assert from 'node:assert/strict';
import { setImmediate as settle } from 'node:timers/promises';
import { JobFollower } from '../../../webview/shared/job-follower';

describe('following a job', () => {
  let follower;
  let requests;

  function follow(key, fitKey = key) {
    const ask = (options) => new Promise((resolve, reject) => requests.push({ key, resolve, reject, ...options }));
    follower.follow({ key, fitKey, ask });
  }

  beforeEach(() => {
    follower = new JobFollower(() => {});
    requests = [];
  });

  it('keeps the previous result as stale, then shows partial results', async () => {
    follow('a');
    requests[0].resolve('A');
    await settle();
    follow('b');
    const { result, stale, pending } = follower.status('b');
    assert.deepEqual([result, stale, pending], ['A', true, true]);
    requests[1].onPartial('half of B');
    const partial = follower.status('b');
    assert.deepEqual([partial.result, partial.stale, partial.pending], ['half of B', false, true]);
  });

  it('cancels a superseded request and ignores its late answer', async () => {
    follow('a');
    follow('b');
    requests[1].resolve('B');
    requests[0].resolve('A');
    await settle();
    assert.equal(requests[0].signal.aborted, true);
    assert.equal(follower.status('b').result, 'B');
  });

  it('lets a fit finish while the depth is dragged, then asks for the last depth only', async () => {
    for (let depth = 1; depth <= 200; depth++) follow(`depth ${depth}`, 'fit');
    requests[0].resolve(1);
    await settle();
    assert.equal(requests[0].signal.aborted, false);
    assert.deepEqual(
      requests.map(({ key }) => key),
      ['depth 1', 'depth 200'],
    );
    assert.equal(follower.status('depth 200').stale, true);
  });

  it('stays cancelled or failed until it is retried', async () => {
    follow('a');
    follower.cancel();
    assert.deepEqual([follower.status('a').cancelled, follower.status('a').pending], [true, false]);
    follower.retry();
    requests[1].reject(new Error('No.'));
    await settle();
    assert.deepEqual([follower.status('a').error, follower.status('a').pending, requests.length], ['No.', false, 2]);
  });
});
