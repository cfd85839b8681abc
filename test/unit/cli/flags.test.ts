import assert from 'node:assert/strict';
import { Command } from 'commander';
import fc from 'fast-check';
import { flagChanges, optionsFor, settingsFrom } from '../../../src/cli/flags/setting-flags';
import { joinNames, joinPair, parseDepths, splitNames, splitPair } from '../../../src/cli/flags/values';
import { experimentSchema } from '../../../src/core/experiment';

function settingsOf(...words) {
  const command = new Command().exitOverride();
  for (const option of optionsFor(experimentSchema)) command.addOption(option);
  return settingsFrom(experimentSchema, command.parse(words, { from: 'user' }).opts());
}

describe('command-line flags', () => {
  it('set nothing that was not given', () => {
    assert.deepEqual(settingsOf(), {});
  });

  const cases = [
    ['--max-depth 3 --test-size .3', { maxDepth: 3, testSize: 0.3 }],
    ['--max-depth none', { maxDepth: 'none' }],
    ['--target 2020 --positive 01', { target: '2020', positive: '01' }],
    ['--no-stratify --center --no-header', { stratify: false, center: true, header: false }],
    ['--features a,b\\,c --features d', { features: ['a', 'b,c', 'd'] }],
    ['--delimiter tab', { delimiter: '\t' }],
    ['--delimiter \\t', { delimiter: '\t' }],
    ['--rename <=50K=low', { rename: [{ from: '<=50K', to: 'low' }] }],
    [
      '--type __proto__=number --decimal __proto__=comma --date-order day=dmy',
      {
        columns: [
          { name: '__proto__', type: 'number', decimal: 'comma' },
          { name: 'day', dateOrder: 'dmy' },
        ],
      },
    ],
  ];
  for (const [flags, settings] of cases) {
    it(`read ${flags}`, () => assert.deepEqual(settingsOf(...flags.split(' ')), settings));
  }

  it('can spell names with commas and equals signs', () => {
    const name = fc.string({ unit: fc.constantFrom(...'ab,=é'), minLength: 1 });
    const property = fc.property(name, name, (first, second) => {
      assert.deepEqual(splitNames(joinNames([first, second])), [first, second]);
      assert.deepEqual(splitPair(joinPair(first, second), ''), [first, second]);
    });
    fc.assert(property, { seed: 1 });
  });

  it('read depths as ranges and lists, in rising order', () => {
    assert.deepEqual(parseDepths('10,2-4,3'), [2, 3, 4, 10]);
  });

  describe('for a fix', () => {
    it('add only what is new, quoted for the shell', () => {
      assert.deepEqual(
        flagChanges({ include: ['a'], stratify: true }, { include: ['a', "it's $x, y"], stratify: false }),
        {
          add: [String.raw`--include 'it'\''s $x\, y'`, '--no-stratify'],
          remove: [],
        },
      );
    });

    it('name what must be taken away', () => {
      const patch = { exclude: ['b'], positive: undefined, columns: [{ name: 'zip', type: 'category' }] };
      assert.deepEqual(flagChanges({ exclude: ['a', 'b'], positive: 'x', columns: [] }, patch), {
        add: ['--type zip=category'],
        remove: ['--exclude a', '--positive x'],
      });
    });
  });
});
