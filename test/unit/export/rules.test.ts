import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { exportRules } from '../../../src/core/export/rules/rules';
import { toCsv, trainOn } from '../../support/session';
import { categoryInput, fullSketch, numberInput, sketchedTree } from '../explain/sketched-tree';
import { awkwardCase, modelOf, ownPredictions } from './scoring-cases';

const require = createRequire(import.meta.url);
const [oniguruma, textmate] = [require('vscode-oniguruma'), require('vscode-textmate')];
const root = join(import.meta.dirname, '../../..');
const STRING = /"(?:[^"\\]|\\.)*"/g;

/** Whether a row meets one condition, going by the text alone. */
function meets(condition, row) {
  const [name, ...labels] = condition.match(STRING).map((text) => JSON.parse(text));
  const shape = condition.replace(STRING, '$');
  const cell = row.get(name);
  if (cell === '') return /(is|or) missing|anything/.test(shape);
  if (/is missing/.test(shape)) return false;
  if (/not missing|anything/.test(shape)) return true;
  if (labels.length > 0) return labels.includes(cell) !== shape.includes('not');
  const value = (text) => {
    if (/^\d+:/.test(text)) return Date.parse(`1970-01-01 ${text} UTC`);
    return /^\d{4}-/.test(text) ? Date.parse(`${text} UTC`) : Number(text.replaceAll(',', ''));
  };
  const parts = shape
    .replace(' or missing', '')
    .replace('$', cell)
    .split(/ ([<>]=?) /);
  const holds = (a, sign, b) => (a === b ? sign.endsWith('=') : a < b === sign.startsWith('<'));
  return [1, 3].every((at) => !parts[at] || holds(value(parts[at - 1]), parts[at], value(parts[at + 1])));
}

describe('the rules export', () => {
  const features = [numberInput('age', []).feature, categoryInput('port', ['C', 'Q', 'S']).feature];
  const port = { feature: 1, rightLevels: [0, 1], left: [9, 1], right: [0, 10] };
  const sketch = { threshold: 30, left: { threshold: 16.549999999999997, left: [1, 4], right: port }, right: [15, 0] };

  it('merges the conditions on a column, and gives coverage and accuracy', () => {
    const rules = exportRules(modelOf(features, [sketchedTree(sketch)])).split('\n\n');
    assert.equal(rules.length, 5);
    assert.match(rules[1], /if "age" < 16.55 or missing\n/);
    assert.deepEqual(rules[2].split('\n  '), [
      'rule 2',
      'if 16.55 <= "age" <= 30',
      'and "port" not in ("C", "Q") or missing',
      'then "no"',
      'coverage 10 of 40 (25.0%)',
      'accuracy 9 of 10 (90.0%)',
      'shares "no" 90.0%, "yes" 10.0%',
    ]);
  });

  it('gives the mean and spread of a number', async () => {
    const rows = [1, 3, 1, 3, 20, 30, 20, 30].map((y) => [y > 9 ? 'big' : 'small', y]);
    const run = await trainOn(toCsv(['x', 'y'], rows), {
      target: 'y',
      task: 'regression',
      features: ['x'],
      testSize: 0,
      maxDepth: 1,
    });
    assert.match(exportRules(run.model()), /then 25\n {2}coverage 4 of 8 \(50.0%\)\n {2}spread 5\n/);
  });

  for (const settings of [{}, { missing: 'impute', classWeight: 'balanced', maxDepth: 7 }]) {
    it(`has one rule for any row, with the tree's prediction, under ${JSON.stringify(settings)}`, async () => {
      const { model, header, rows } = await awkwardCase(3, settings);
      const typeOf = (column) => model.features.find(({ name, heading = name }) => heading === header[column]);
      const plain = rows.map((row) =>
        row.map((cell, column) => {
          const { levels } = typeOf(column);
          if (levels) return levels.includes(cell) || cell === '' ? cell : 'unseen';
          return /\d/.test(cell) ? cell.replace('T', ' ') : '';
        }),
      );
      const rules = exportRules(model)
        .split('\n\n')
        .slice(1)
        .map((rule) => ({
          conditions: [...rule.matchAll(/^ {2}(?:if|and) (.*)$/gm)].map((match) => match[1]),
          then: JSON.parse(/^ {2}then (.*)$/m.exec(rule)[1]),
        }));
      const expected = await ownPredictions(model, header, plain);
      plain.forEach((cells, index) => {
        const row = new Map(header.map((_, column) => [typeOf(column).name, cells[column]]));
        const date = new Date(`${row.get('select')} UTC`);
        const parts = {
          'time of day': date.toUTCString().slice(17, 25),
          weekday: date.toUTCString().slice(0, 3),
          'day of month': String(date.getUTCDate()),
        };
        for (const [name, cell] of Object.entries(parts)) row.set(`${name} of select`, row.get('select') && cell);
        const met = rules.filter(({ conditions }) => conditions.every((condition) => meets(condition, row)));
        assert.deepEqual(
          met.map(({ then }) => then),
          [expected[index].prediction],
        );
      });
    });
  }

  it("lists a forest's trees, and refuses one that is too large", () => {
    const forest = (trees, tree) => modelOf(features, Array(trees).fill(sketchedTree(tree)));
    assert.deepEqual(exportRules(forest(2, [1, 2])).match(/^(tree.*|rule.*| {2}always)$/gm), [
      'tree 1',
      'rule 1',
      '  always',
      'tree 2',
      'rule 1',
      '  always',
    ]);
    assert.throws(() => exportRules(forest(300, fullSketch(10))), /307,200 leaves is too large for rules/);
  });

  it("is wholly covered by the manifest's grammar, which keeps users' text as text", async () => {
    const { contributes } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
    const { scopeName, path } = contributes.grammars.find(({ language }) => language === 'coppice-rules');
    await oniguruma.loadWASM(readFileSync(require.resolve('vscode-oniguruma/release/onig.wasm')));
    const grammar = await new textmate.Registry({
      onigLib: Promise.resolve(oniguruma),
      loadGrammar: async () => JSON.parse(readFileSync(join(root, path), 'utf8')),
    }).loadGrammar(scopeName);
    const tokensOf = (line) =>
      grammar
        .tokenizeLine(line, textmate.INITIAL)
        .tokens.map(({ startIndex, endIndex, scopes }) => [line.slice(startIndex, endIndex), scopes[1]?.split('.')[0]]);

    assert.deepEqual(
      tokensOf('  if "then \\" # 1" is "and" or missing')
        .filter(([, scope]) => scope)
        .map((token) => token.join(' ')),
      [
        'if keyword',
        '"then \\" # 1" variable',
        'is keyword',
        '" string',
        'and string',
        '" string',
        'or keyword',
        'missing constant',
      ],
    );
    const cases = [awkwardCase(0, { maxDepth: 5 }), awkwardCase(2, { maxDepth: 5, threshold: 0.3 })];
    for (const { model } of await Promise.all(cases)) {
      const unscoped = exportRules(model)
        .split('\n')
        .flatMap(tokensOf)
        .filter(([, scope]) => !scope);
      assert.match(unscoped.map(([text]) => text).join(''), /^[ (),]+$/);
    }
  });
});
