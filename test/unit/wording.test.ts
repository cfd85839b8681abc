import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { InputError, WrongEncoding } from '../../src/core/errors';
import { experimentSchema } from '../../src/core/experiment';
import { withoutCells } from '../../src/core/notice';
import { settingName } from '../../src/core/setting-names';
import { inEditorWords, linesPhrase, piecesOf, quotingCells, say, setting } from '../../src/core/wording';
import { fromFailure, toFailure } from '../../src/runtime/threads/failure';

const crossed = (error) => fromFailure(structuredClone(toFailure(error)));

/** The text of every string and template in a file, but for what only the terminal says. */
function textsOf(path) {
  const texts = [];
  const visit = (node) => {
    if (ts.isPropertyAssignment(node) && node.name.text === 'terminal') return;
    if (ts.isStringLiteral(node) || ts.isTemplateLiteralToken(node) || ts.isJsxText(node)) texts.push(node.text);
    ts.forEachChild(node, visit);
  };
  visit(ts.createSourceFile(path, readFileSync(path, 'utf8'), ts.ScriptTarget.Latest));
  return texts;
}

describe('the wording of notices and errors', () => {
  it('names a setting by its flag or by its label, also after crossing threads', () => {
    const error = crossed(new InputError(say`Lower ${setting('minLeaf')} to ${3}.`));
    assert.equal(error.message, 'Lower --min-leaf to 3.');
    assert.equal(inEditorWords(error), 'Lower “Min rows in a leaf” to 3.');
  });

  it('tells lines from text that looks like them', () => {
    const pieces = piecesOf(say`"line 4" has ${4} cells on ${linesPhrase([4, 9], 30)}.`, 'editor');
    assert.equal(pieces.join(''), '"line 4" has 4 cells on lines 4, 9 and 28 more.');
    assert.deepEqual(pieces.filter(Number.isInteger), [4, 9]);
  });

  it('keeps cells out of a saved model, however deep they lie', () => {
    const inner = say`"id" has strays${quotingCells(': "secret"')}.`;
    const notice = { code: 'stray-values', severity: 'info', column: null };
    assert.deepEqual(withoutCells({ ...notice, ...say`In it: ${inner}` }), {
      ...notice,
      message: 'In it: "id" has strays.',
    });
  });

  it("names the test file's own flag, whatever the file is called", () => {
    const error = crossed(new WrongEncoding({ line: 2, encoding: 'utf-8', testFile: 'a--encoding.csv' }));
    assert.match(error.message, /"a--encoding.csv": Line 2 is not UTF-8 text; .* with --test-encoding\.$/);
    assert.match(inEditorWords(error), /with Reopen with Encoding/);
  });

  it('leaves no flag or bare setting name in a sentence that the editor may show', () => {
    const names = Object.keys(experimentSchema.shape).map(settingName);
    const bare = names.filter((name) => name.includes('-')).join('|');
    const slip = new RegExp(`(^| )(--[a-z]|(${bare})(?![\\w-]))`);
    const slips = ['src/core', 'src/jobs', 'src/runtime', 'src/extension', 'webview'].flatMap((folder) =>
      readdirSync(folder, { recursive: true })
        .filter((file) => /\.tsx?$/.test(file))
        .flatMap((file) => textsOf(join(folder, file)))
        .filter((text) => text.includes(' ') && slip.test(text)),
    );
    assert.deepEqual(slips, []);
  });
});
