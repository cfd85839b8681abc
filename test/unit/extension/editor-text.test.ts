import assert from 'node:assert/strict';
import fc from 'fast-check';
import { encodingLabel } from '../../../src/extension/editor-source';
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

describe("the editor's names of encodings", () => {
  it('become labels that a decoder knows', () => {
    const names = ['utf16le', 'utf16be', 'windows1250', 'iso885915', 'shiftjis', 'cp950', 'koi8u', 'cp866', 'gb2312'];
    assert.deepEqual(
      names.map((name) => new TextDecoder(encodingLabel(name)).encoding),
      ['utf-16le', 'utf-16be', 'windows-1250', 'iso-8859-15', 'shift_jis', 'big5', 'koi8-u', 'ibm866', 'gbk'],
    );
  });

  it('leave UTF-8 to the reader', () => {
    assert.deepEqual(['utf8', 'utf8bom'].map(encodingLabel), [undefined, undefined]);
  });
});
