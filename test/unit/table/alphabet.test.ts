import assert from 'node:assert/strict';
import fc from 'fast-check';
import iconv from 'iconv-lite';
import { fromRanks, LetterCollector, toRanks } from '../../../src/core/table/alphabet';
import { findLabel } from '../../../src/core/table/find-label';
import { labelList } from '../../../src/core/table/labels';
import { contentOf, read, TINY_CHUNKS } from './reading';

const SEEDED = { seed: 5, numRuns: 100 };

/** From Latin letters to beyond the basic plane, stepping over the surrogates. */
const lettersOf = (count) =>
  Array.from({ length: count }, (_, rank) => {
    const point = 0x80 + Math.floor((rank * 0x1f000) / count);
    return String.fromCodePoint(point < 0xd800 ? point : point + 0x800);
  });

function alphabetOf(letters) {
  const collector = new LetterCollector();
  collector.add(`a ${letters.toReversed().join('')}`);
  return collector.alphabet();
}

describe("a file's alphabet", () => {
  for (const count of [1, 128, 129, 350, 351, 9000, 128 * 223]) {
    it(`of ${count} letters gives every text back, in code point order`, () => {
      const letters = lettersOf(count);
      const alphabet = alphabetOf(letters);
      const held = (text) => Buffer.from(toRanks(text, alphabet));
      const whole = letters.join('');
      assert.equal(Buffer.from(fromRanks(held(whole), alphabet)).toString(), whole);
      assert.ok(held(whole).length <= (count <= 128 ? count : 2 * count));
      assert.ok(!held(whole).includes(0) && !held(whole).includes(' '));

      const letter = fc.nat(count - 1).map((rank) => letters[rank]);
      const text = fc.string({ unit: fc.oneof(letter, fc.constantFrom('\0', ' ', '~')), maxLength: 4 });
      const keepsOrder = (a, b) => {
        assert.equal(Buffer.from(fromRanks(held(a), alphabet)).toString(), a);
        assert.equal(Buffer.compare(held(a), held(b)), Buffer.compare(Buffer.from(a), Buffer.from(b)));
      };
      fc.assert(fc.property(text, text, keepsOrder), SEEDED);
    });
  }

  it('is not used for ASCII, or for more letters than two bytes can tell apart', () => {
    assert.equal(alphabetOf([]), undefined);
    assert.equal(alphabetOf(lettersOf(128 * 223 + 1)), undefined);
  });

  it('refuses a letter that it lacks', () => assert.equal(toRanks('aя', alphabetOf(['ю'])), null));
});

describe('labels in a legacy encoding', () => {
  const kanji = Array.from({ length: 300 }, (_, at) =>
    iconv.decode(Buffer.from([0x89 + (at % 9), 0x80 + (at % 101)]), 'shift_jis'),
  );
  const alphabets = {
    'windows-1252': [...'aZ éÉŸ€œ'],
    'koi8-r': [...'aZ абвЯёЁ'],
    'windows-874': [...'aZ กขค๙'],
    shift_jis: [...'aZ ｱｲあ', ...kanji],
    gb18030: [...'aZ é😀\ufb01', ...kanji],
  };
  for (const [encoding, letters] of Object.entries(alphabets)) {
    it(`are those of the same text in UTF-8: ${encoding}`, async () => {
      const label = fc.string({
        unit: fc.oneof(fc.constantFrom(...letters.slice(0, 8)), fc.constantFrom(...letters)),
        maxLength: 3,
      });
      const isTwin = async (cells) => {
        const text = `k,x\n${cells.map((cell, row) => `${row % 7}%,${cell}\n`).join('')}`;
        const clean = await read(text, { header: true });
        const table = await read(iconv.encode(text, encoding), { header: true, encoding }, TINY_CHUNKS);
        assert.deepEqual(contentOf(table), contentOf(clean));
        assert.deepEqual(table.notices, clean.notices);
        const { levels } = table.columns[1];
        const labels = labelList(clean.columns[1].levels);
        assert.deepEqual(
          labels.map((each) => findLabel(levels, each)),
          [...labels.keys()],
        );
        assert.equal(findLabel(levels, 'Ω'), -1);
      };
      const cells = fc.array(label, { minLength: 20, maxLength: 400, size: 'max' });
      await fc.assert(fc.asyncProperty(cells, isTwin), { ...SEEDED, numRuns: 8 });
    });
  }

  it('take no more room than in the file', async () => {
    const notes = Array.from({ length: 100 }, (_, row) => `${'ก'.repeat(row + 1)}\n`).join('');
    const table = await read(iconv.encode(`x\n${notes}`, 'windows-874'), { header: true, encoding: 'windows-874' });
    assert.equal(table.columns[0].levels.bytes.length, notes.length);
  });

  it('are still read for numbers and for the word Total', async () => {
    const rows = [
      'юг;1 руб.',
      'юг;2 руб.',
      'Итого;3 руб.',
      'север;4 руб.',
      'север;5 руб.',
      'Итого;9 руб.',
      'юг;6 руб.',
    ];
    const table = await read(iconv.encode(['край;цена', ...rows].join('\n'), 'windows-1251'), {
      encoding: 'windows-1251',
    });
    assert.deepEqual([...table.columns[1].values], [1, 2, 3, 4, 5, 9, 6]);
    assert.deepEqual(table.notices.find(({ code }) => code === 'subtotal-rows').lines, [4, 7]);
  });
});
