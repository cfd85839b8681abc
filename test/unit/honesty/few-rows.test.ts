import assert from 'node:assert/strict';
import { codesOf, coin, generate, noise, problemOf } from '../prepare/problems';

const tableOf = (count) => generate(count, { x: noise, part: (index) => (index < 3 ? 'test' : 'train'), y: coin });
const outcome = (problem) => [
  problem.train.rows.length,
  problem.test.rows.length,
  codesOf(problem).includes('too-few-test-rows'),
];

describe('under ten test rows', () => {
  it('trains on every row, and says so', async () => {
    assert.deepEqual(outcome(await problemOf(tableOf(36))), [36, 0, true]);
    assert.deepEqual(outcome(await problemOf(tableOf(37))), [27, 10, false]);
    assert.deepEqual(outcome(await problemOf(tableOf(20), { splitBy: 'time', splitColumn: 'x' })), [20, 0, true]);
  });

  it('leaves alone what the user chose', async () => {
    assert.deepEqual(outcome(await problemOf(tableOf(20), { testSize: 0 })), [20, 0, false]);
    assert.deepEqual(outcome(await problemOf(tableOf(20), { splitBy: 'marker', splitColumn: 'part' })), [17, 3, false]);
  });
});
