import assert from 'node:assert/strict';
import fc from 'fast-check';
import { cellRanges } from '../../../src/core/read/csv/cell-range';
import { openSession, textSource } from '../../support/session';

/** What an editor would select. */
function selected(text, { start, end }) {
  const lines = text.replace(/^\ufeff/, '').split(/\r\n?|\n/);
  const part = lines.slice(start.line, end.line + 1);
  part.push(part.pop().slice(0, end.character));
  return part.join('\n').slice(start.character);
}

const rows = (count, delimiter = ',') =>
  Array.from({ length: count }, (_, row) => [`é😀${row % 3}`, (row % 17) + 0.5, 'ab'[row % 2]].join(delimiter));
const HEADER = 'note,size,kind';
const noticesOf = (source, settings = {}) =>
  openSession(source).job('notices', { experiment: { target: 'kind', ...settings } });
const bytesSource = (bytes) => ({ kind: 'bytes', bytes, name: 'data.csv', version: '1' });
const marked = (text, notices, code) => notices.find((it) => it.code === code).ranges.map((it) => selected(text, it));

describe('the places of notices', () => {
  it('finds every cell of a record as it was written', () => {
    const letters = (...choices) => fc.string({ unit: fc.constantFrom(...choices), maxLength: 6 });
    const quotedCell = letters('a', '😀', ',', '\t', '""', '\n', '\r\n', ' ').map((text) => `"${text}"`);
    const bareCell = letters('a', 'я', '😀', '"').filter((text) => !text.startsWith('"'));
    const cells = fc.array(fc.oneof(quotedCell, bareCell), { minLength: 1 });
    const property = fc.property(cells, fc.constantFrom(',', '\t'), letters(' '), (written, delimiter, padding) => {
      const record = written.map((cell) => padding + cell + padding).join(delimiter);
      assert.deepEqual(
        cellRanges(record, delimiter, 3).map((range) => selected(`\n\n${record}`, range)),
        written.map((cell) => cell.replaceAll('\r\n', '\n')),
      );
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });

  const body = [...rows(30), '"two\nlines, ""é""",oops,a', ',,', '', ...rows(30), 'я, "hm" ,b'];
  for (const [form, text] of Object.entries({
    'quoted line breaks': [HEADER, ...body].join('\n'),
    'a byte order mark and CRLF': `\ufeff${[HEADER, ...body, ''].join('\n').replaceAll('\n', '\r\n')}`,
    'a sep= line and a title': ['sep=,', 'Sizes in 2024', '', HEADER, ...body].join('\n'),
    tabs: [HEADER, ...body].join('\n').replaceAll(',', '\t'),
    'many chunks': [HEADER, ...rows(30_000), ...body].join('\n'),
  })) {
    it(`marks stray words in a file with ${form}`, async () => {
      const notices = await noticesOf(bytesSource(Buffer.from(text)));
      assert.deepEqual(marked(text, notices, 'stray-values'), ['oops', '"hm"']);
    });
  }

  it('counts characters, not bytes, in UTF-16', async () => {
    const text = `\ufeff${[HEADER, ...body].join('\n')}`;
    const notices = await noticesOf(bytesSource(Buffer.from(text, 'utf16le')), { encoding: 'utf-16le' });
    assert.deepEqual(marked(text, notices, 'stray-values'), ['oops', '"hm"']);
  });

  it('marks cells and whole rows without a header, even when training cannot start', async () => {
    const text = body.join('\n');
    const notices = await noticesOf(textSource(text), { target: 'no such column' });
    assert.deepEqual(marked(text, notices, 'stray-values'), ['oops', '"hm"']);
    assert.deepEqual(marked(text, notices, 'no-header'), [body[0]]);
  });

  it('offers the columns that were left out when none is left', async () => {
    const text = ['site,kind', ...Array.from({ length: 40 }, (_, row) => `north,${'ab'[row % 2]}`)].join('\n');
    const [{ ranges, fixes }] = await noticesOf(textSource(text));
    assert.equal(selected(text, ranges[0]), 'site');
    assert.deepEqual(fixes[0].patch, { include: ['site'] });
  });

  it("marks a column's name, also where row names have no heading", async () => {
    const dated = rows(40).map((row, index) => `${row},0${1 + (index % 3)}/0${4 + (index % 5)}/2024`);
    for (const lines of [dated, dated.map((row, index) => `r${index},${row}`)]) {
      const text = ['Title', `${HEADER},"day"`, ...lines].join('\n');
      const { ranges } = (await noticesOf(textSource(text))).find(({ column }) => column === 'day');
      assert.equal(selected(text, ranges[0]), '"day"');
    }
  });
});
