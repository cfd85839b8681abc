import assert from 'node:assert/strict';
import { coppice, fruitCsv, scratchFile } from './run-cli';

describe('a setting without effect', () => {
  let fruit;
  before(() => (fruit = scratchFile('ignored.csv', fruitCsv())));

  function run(command, file, flags, ...words) {
    const { status, stdout, stderr } = coppice(command, file, flags, ...words);
    assert.equal(status, 0, stderr);
    return { stdout, notes: stderr.split('\n').filter((line) => line.includes('no effect')) };
  }

  const forest = '--target ripe --model forest --trees 20';
  const cases = [
    ['train', '--target ripe', '--trees 9 --no-bootstrap', /--trees and --no-bootstrap have no effect on this kind/],
    [
      'train',
      `${forest} --test-size 0.7`,
      '--ccp-alpha 0.4 --folds 3',
      /--ccp-alpha has no effect on this kind of model.*; --folds has/,
    ],
    ['train', '--target ripe --features weight', '--exclude weight --test-value x', /--exclude .*; --test-value /],
    ['train', '--target weight', '--no-stratify --metric mae', /--no-stratify .* regression; --metric /],
    ['train', '--target ripe --test-size 0 --folds 3', '--drop-repeats', /^Note: --drop-repeats [^;]+$/],
    ['train', '--target ripe --exclude weight', '--include weight', /--include has no effect on "weight"/],
    ['inspect', '--decimal weight=point', '--decimal colour=comma --date-order weight=dmy', /on "colour", .* "weight"/],
    ['inspect', '--decimal weight=point', '--sheet Data', /--sheet has no effect on a file that is not/],
    ['sweep', '--target weight --folds 3', '--max-depth 1', /--max-depth has no effect on a sweep/],
    ['threshold', forest, '--threshold 0.9 --folds 3', /--threshold .*; --folds /],
    ['tune', '--target ripe --folds 3 --grid criterion=gini,entropy', '--trees 9 --refine', /--trees .*; --refine /],
  ];
  for (const [command, flags, inVain, note] of cases) {
    it(`gets one note and changes no result: ${command} ${inVain}`, () => {
      const [plain, given] = [flags, `${flags} ${inVain}`].map((all) => run(command, fruit, `${all} --json`));
      assert.deepEqual([plain.notes.length, given.notes.length], [0, 1]);
      assert.match(given.notes[0], note);
      // These two repeat the settings as they were given.
      const resultOf = ({ stdout }) =>
        JSON.parse(stdout, (key, value) => (['basis', 'fixes'].includes(key) ? undefined : value));
      assert.deepEqual(resultOf(given), resultOf(plain));
    });
  }

  it('is named by its key in an experiment file, whose defaults and folds pass without a word', () => {
    const settings = { data: 'ignored.csv', target: 'ripe', model: 'forest', trees: 20, ccpAlpha: 0.1, folds: 3 };
    const file = scratchFile('ignored.coppice.json', JSON.stringify({ ...settings, testFile: 'ignored.csv' }));
    assert.deepEqual(run('train', file, '').notes, [
      'Note: "ccpAlpha" has no effect on this kind of model, a random forest.',
    ]);
  });

  it('is --force without a file to replace', () => {
    const model = scratchFile('ignored.coppice', '');
    run('train', fruit, '--target ripe --out', model);
    for (const { notes } of [run('export', model, '--format rules --force'), run('predict', model, '--force', fruit)]) {
      assert.deepEqual(notes, ['Note: --force has no effect without --out.']);
    }
  });
});
