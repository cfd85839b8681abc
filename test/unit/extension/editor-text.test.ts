import assert from 'node:assert/strict';
import fc from 'fast-check';
import { plainText } from '../../../src/extension/plain-text';

describe("users' text in the editor", () => {
  it('never forms an icon or a link, and looks the same', () => {
    const unit = fc.constantFrom('$', '(', ')', '[', ']', '\\', 'zap', 'command:x');
    const staysText = (text) => {
      assert.doesNotMatch(plainText(text), /\$\(|\]\(/);
      assert.equal(plainText(text).replaceAll('\u2060', ''), text);
    };
    fc.assert(fc.property(fc.string({ unit }), staysText), { seed: 1 });
  });
});
