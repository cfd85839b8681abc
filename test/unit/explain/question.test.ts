import assert from 'node:assert/strict';
import fc from 'fast-check';
import { describeQuestion } from '../../../src/core/explain/questions/question';
import { categoryInput, contextOf, numberInput, sketchedTree } from './sketched-tree';

const LEAVES = { left: [3, 1], right: [1, 3] };
const ask = (input, split) => describeQuestion(contextOf(input), sketchedTree({ ...LEAVES, ...split }), 0, []);
const labels = ({ answers }) => answers.map(({ label }) => label);
const words = ({ answers }) => answers.map((answer) => answer.words);

describe('a question about a number', () => {
  const between = (low, high, others = []) =>
    ask(numberInput('x', [high, NaN, low, ...others]), { threshold: (low + high) / 2 });

  it('prints a midpoint without float noise', () => {
    assert.deepEqual(words(between(0.1, 0.2)), ['x is at most 0.15', 'x is above 0.15']);
    assert.deepEqual(labels(between(16.5, 16.6)), ['≤ 16.55', '> 16.55']);
    assert.deepEqual(labels(between(3875, 3900)), ['≤ 3,887.5', '> 3,887.5']);
  });

  it('shortens a long midpoint only as far as the data allow', () => {
    assert.equal(labels(between(0.123456789, 0.2))[0], '≤ 0.1617');
    assert.equal(labels(between(0.123456781, 0.123456783))[0], '≤ 0.123456782');
    assert.equal(labels(between(123456789, 123456799))[0], '≤ 123,456,794');
  });

  it('says "below" where noise puts the threshold just under a value of another row', () => {
    assert.ok((0.1 + 0.7) / 2 < 0.4);
    assert.deepEqual(labels(between(0.1, 0.7, [0.4])), ['< 0.4', '≥ 0.4']);
  });

  it('sends every value of the column the way that the tree does', () => {
    const value = fc.oneof(
      fc.double({ min: -1e20, max: 1e20, noNaN: true }),
      fc.integer({ min: -30, max: 30 }).map((tenths) => tenths / 10),
    );
    const property = fc.property(fc.array(value, { minLength: 2 }), ([first, second, ...others]) => {
      const [sign, printed] = labels(between(first, second, others))[0]
        .replaceAll(',', '')
        .split(' ');
      for (const x of [first, second, ...others]) {
        assert.equal(sign === '<' ? x < Number(printed) : x <= Number(printed), x <= (first + second) / 2);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 1000 });
  });

  it('says where missing values go, kept or filled', () => {
    const kept = ask(numberInput('age', [6, 7, NaN], { hasMissing: true }), { threshold: 6.5, missingRight: true });
    assert.deepEqual(words(kept), ['age is at most 6.5', 'age is above 6.5, or is missing']);
    const filled = ask(numberInput('age', [6, 7, NaN], { fill: 28.5 }), { threshold: 6.5 });
    assert.deepEqual(filled.notes, ['A missing value is filled with 28.5, and so goes to "> 6.5".']);
    const only = ask(numberInput('age', [6, NaN], { hasMissing: true }), { threshold: Infinity, missingRight: true });
    assert.deepEqual(words(only), ['age is not missing', 'age is missing']);
  });

  it("keeps the file's units, and notes the prepared threshold", () => {
    const question = ask(numberInput('x', [10, 20], { center: 5, scale: 4 }), { threshold: 15 });
    assert.equal(labels(question)[0], '≤ 15');
    assert.deepEqual(question.notes, ['On the centred and scaled column the threshold is 2.5.']);
  });

  it('names a date of the file, not the noon between two', () => {
    const days = [Date.UTC(2008, 10, 9), Date.UTC(2008, 10, 10)];
    const question = ask(numberInput('laid', days, { type: 'date' }), { threshold: (days[0] + days[1]) / 2 });
    assert.deepEqual(words(question), ['laid is 2008-11-09 or earlier', 'laid is after 2008-11-09']);
  });

  it('names a clock time of the file', () => {
    const question = ask(numberInput('at', [7.25, 7.5], { isClock: true }), { threshold: 7.375 });
    assert.deepEqual(words(question), ['at is at most 7:15', 'at is above 7:15']);
  });
});

describe('a question about a category', () => {
  const letters = [...'abcdefg'];

  it('names both sides while they are short, else the shorter', () => {
    assert.deepEqual(labels(ask(categoryInput('sex', ['female', 'male']), { rightLevels: [1] })), ['female', 'male']);
    const question = ask(categoryInput('k', letters), { rightLevels: [1, 4] });
    assert.deepEqual(words(question), ['k is none of b or e', 'k is b or e']);
    assert.deepEqual(labels(question), ['the other 5', 'b, e']);
  });

  it('calls pooled levels "other"', () => {
    const question = ask(categoryInput('k', ['a', 'b'], { pooled: 40 }), { rightLevels: [1, 2] });
    assert.deepEqual(words(question), ['k is a', 'k is b or other']);
    assert.match(question.notes[0], /40 rare values/);
  });

  it('leaves out levels and missing values that an earlier question sent elsewhere', () => {
    const left = { rightLevels: [1], ...LEAVES };
    const tree = sketchedTree({ rightLevels: [2, 3, 4, 5, 6], missingRight: true, left, right: [2, 2] });
    const context = contextOf(categoryInput('k', letters, { hasMissing: true }));
    assert.deepEqual(words(describeQuestion(context, tree, 1, [{ node: 0, child: 1 }])), ['k is a', 'k is b']);
  });

  it('asks only whether the value is missing where every level goes one way', () => {
    const question = ask(categoryInput('k', letters, { hasMissing: true }), { rightLevels: [], missingRight: true });
    assert.deepEqual(labels(question), ['not missing', 'missing']);
  });
});
