import assert from 'node:assert/strict';
import { InputError } from '../../../src/core/errors';
import { trainOn } from '../../support/session';
import { coin, generate, noise, problemOf } from './problems';

describe('numbers at the ends of the range', () => {
  it('are imputed, centred and scaled like any others', async () => {
    for (const unit of [1e307, 1e-200]) {
      const text = generate(40, { x: (row) => (row % 2 ? 17 : 15) * unit, y: coin });
      const settings = { features: ['x'], testSize: 0, missing: 'impute', center: true, scale: true };
      const [{ fill, center, scale }] = (await trainOn(text, { target: 'y', ...settings })).features;
      assert.deepEqual(
        [fill, center, scale].map((value) => (value / unit).toFixed(9)),
        ['16.000000000', '16.000000000', '1.000000000'],
      );
    }
  });

  it('are refused as a target whose squared errors would be infinite or zero', async () => {
    const problem = (y) => problemOf(generate(40, { x: noise, y }));
    const refusal = (pattern) => (error) => error instanceof InputError && pattern.test(error.message);
    await assert.rejects(
      problem((row, _, random) => (row === 9 ? -1e308 : random)),
      refusal(/1e\+308, too large/),
    );
    await assert.rejects(
      problem((_, __, random) => random * 1e-200),
      refusal(/too small/),
    );
    assert.equal((await problem((_, __, random) => random * 1e100)).target.task, 'regression');
  });
});
