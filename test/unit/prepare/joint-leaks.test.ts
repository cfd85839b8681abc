import assert from 'node:assert/strict';
import { featuresOf, generate, noise, problemOf } from './problems';

const leaksOf = (problem) => problem.notices.filter(({ code }) => code === 'leak');
const flag = (share) => (_, __, random) => +(random < share);
const dummies = (levels, write = Number) =>
  Object.fromEntries(levels.map((level) => [`d${level}`, (_, { kind }) => write(kind === level)]));
const kind = (_, __, random) => Math.floor(8 * random);
const graded = (_, { kind }) => 'abcabcab'[kind];

async function assertFixLeaves(text, settings, features) {
  const leaks = leaksOf(await problemOf(text, settings));
  assert.equal(leaks.length, 1);
  const mended = await problemOf(text, { ...settings, ...leaks[0].fixes[0].patch });
  assert.deepEqual([featuresOf(mended), leaksOf(mended)], [features, []]);
}

describe('one-hot columns', () => {
  const settings = { exclude: ['kind'] };
  for (const [what, columns, y] of [
    ['a whole set', dummies([0, 1, 2, 3, 4, 5, 6, 7]), graded],
    ['a set without its first level', dummies([1, 2, 3, 4, 5, 6, 7]), graded],
    ['True and False', dummies([0, 1, 2, 3, 4, 5, 6, 7], (is) => (is ? 'True' : 'False')), graded],
    ['a set that gives a number', dummies([0, 1, 2, 3, 4, 5, 6, 7]), (_, { kind }) => ((kind * 5) % 8) ** 2 + 0.5],
  ]) {
    it(`are a leak together, and are left out together: ${what}`, async () => {
      const { d3, d6, ...others } = columns;
      const text = generate(600, { kind, d6, smoker: flag(0.3), ...others, a: noise, rare: flag(0.05), d3, y });
      await assertFixLeaves(text, settings, ['a', 'rare', 'smoker']);
    });
  }

  it('are no leak where they only predict well', async () => {
    const y = (i, row, random) => (random < 0.1 ? 'c' : graded(i, row));
    const text = generate(600, { kind, ...dummies([0, 1, 2, 3, 4, 5, 6, 7]), a: noise, y });
    assert.deepEqual(leaksOf(await problemOf(text, settings)), []);
  });
});

describe('a column that is empty just where the target is 0', () => {
  const count = (_, __, random) => (random < 0.8 ? 0 : random < 0.9 ? 1 : random < 0.97 ? 2 : 3);
  for (const [what, c, settings] of [
    ['a cost', (_, { y }, random) => y && 1000 * random, {}],
    ['a cost, beside counts as classes', (_, { y }, random) => y && 1000 * random, { task: 'classification' }],
    ['a blank', (_, { y }, random) => (y ? random : ''), {}],
    ['a label', (_, { y }, random) => (y ? (random < 0.5 ? 'fire' : 'theft') : 'no claim'), {}],
  ]) {
    it(`is a leak: ${what}`, () => assertFixLeaves(generate(800, { a: noise, y: count, c }), settings, ['a']));
  }

  it('is no leak where only some of the zeros are shared', async () => {
    const c = (_, { y }, random) => (y === 0 && random < 0.5 ? 0 : random);
    assert.deepEqual(leaksOf(await problemOf(generate(800, { a: noise, y: count, c }))), []);
  });

  it('is no leak where 0 is the code of one easy class among three', async () => {
    const text = generate(300, { a: noise, y: (i) => i % 3, c: (_, { y }, random) => y && random });
    assert.deepEqual(leaksOf(await problemOf(text)), []);
  });
});
