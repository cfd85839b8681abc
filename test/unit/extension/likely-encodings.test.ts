import assert from 'node:assert/strict';
import iconv from 'iconv-lite';
import { likelyEncodings } from '../../../src/extension/files/likely-encodings';

const TEXTS = {
  windows1252: ['1,größer,5 €', '2,São Paulo,Genève'],
  windows1250: ['1,Łódź,Gdańsk', '2,Wrocław,Poznań'],
  windows1251: ['1,Москва,да', '2,Казань,нет'],
  shiftjis: ['1,東京都,はい', '2,大阪府,いいえ'],
  cp949: ['1,서울특별시,예', '2,부산광역시,아니요'],
  gb18030: ['1,北京市,是', '2,上海市,否'],
  utf16le: ['size,größer'],
  utf16be: ['size,größer'],
  utf8: ['1,größer'],
};

describe('the likely encodings of some lines', () => {
  for (const [id, lines] of Object.entries(TEXTS)) {
    it(`start with ${id} for text in it`, () => {
      const [first] = likelyEncodings(lines.map((line) => iconv.encode(line, id)));
      assert.deepEqual([first.id, first.preview], [id, lines[0]]);
    });
  }

  it('are none for a zip archive', () => {
    assert.deepEqual(likelyEncodings([Buffer.from('504b0304140000000800', 'hex')]), []);
  });

  it('show the part of a long line that tells them apart', () => {
    const line = `${'1,'.repeat(200)}café${',2'.repeat(200)}`;
    assert.match(likelyEncodings([Buffer.from(line, 'latin1')])[0].preview, /^….{0,30}café.{0,50}…$/);
  });
});
