import assert from 'node:assert/strict';
import manifest from '../../../package.json' with { type: 'json' };
import { experimentSchema } from '../../../src/core/experiment';

describe('the manifest', () => {
  it('has the same defaults as the command line', () => {
    const defaults = experimentSchema.parse({ target: 'y' });
    for (const [id, setting] of Object.entries(manifest.contributes.configuration.properties)) {
      if (!id.startsWith('coppice.defaults.')) continue;
      const key = id.replace('coppice.defaults.', '');
      assert.ok(key in experimentSchema.shape, id);
      assert.equal(setting.default, defaults[key] ?? null, id);
    }
  });
});
