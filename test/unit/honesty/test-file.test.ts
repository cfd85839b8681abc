import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { cellText } from '../../../src/core/table/cell-text';
import { codedAs, codeLevels } from '../../../src/core/table/code-levels';
import { levelList } from '../../../src/core/table/levels';
import { serialRunner } from '../../support/serial-runner';
import { fileSource, openSession, textSource } from '../../support/session';
import { generate, noise, noticeOf } from '../prepare/problems';

const colours = ['blue', 'Café', 'red'];
const training = generate(60, {
  size: noise,
  colour: (_, __, random) => colours[Math.floor(3 * random)],
  zip: (_, __, random) => (random < 0.5 ? 'A1' : '7'),
  day: (index) => `${13 + (index % 15)}/0${1 + (index % 9)}/2020`,
  y: (index, { size }) => (index % 10 === 0 ? 'emu' : size > 0.5 ? 'dog' : 'cat'),
});
const HEADER = 'size,colour,zip,day,y\n';

describe('a separate test file', () => {
  let folder;
  beforeEach(() => (folder = mkdtempSync(join(tmpdir(), 'coppice-'))));
  afterEach(() => rmSync(folder, { recursive: true }));

  const experiment = { target: 'y', testFile: 'test.csv' };
  const writeTest = (text) => writeFileSync(join(folder, 'test.csv'), text);
  function open(testText, trainingText = training) {
    writeFileSync(join(folder, 'data.csv'), trainingText);
    writeTest(testText);
    return openSession(fileSource(join(folder, 'data.csv')));
  }
  const problemWith = (testText, settings = {}) =>
    open(testText).problem({ ...experiment, ...settings }, serialRunner());
  const classesOf = ({ test, target }) => Array.from(test.y, (index) => target.classes[index]);
  const cellsOf = ({ test }, wanted) =>
    Array.from(test.rows, (row) =>
      cellText(
        test.columns.find(({ name }) => name === wanted),
        row,
      ),
    );

  it('is read in its own dialect, as the training columns', async () => {
    const problem = await problemWith(
      'Y;extra; ZIP ;day;Colour;size\nDOG;x;7;03/04/2021;CAFE\u0301;0,75\nemu;x;7;01/02/2021; Red ;0,5\ndog;x;7;;pink;1,5\n',
    );
    assert.equal(problem.train.rows.length, 60);
    assert.deepEqual(classesOf(problem), ['dog', 'emu', 'dog']);
    assert.deepEqual(cellsOf(problem, 'colour'), ['Café', 'red', 'pink']);
    assert.deepEqual(cellsOf(problem, 'size'), ['0.75', '0.5', '1.5']);
    assert.deepEqual(cellsOf(problem, 'zip'), ['7', '7', '7']);
  });

  it('reads unclear dates as the training file has them', async () => {
    const problem = await problemWith(`${HEADER}1,red,7,03/04/2021,dog\n`);
    assert.deepEqual(cellsOf(problem, 'day'), ['2021-04-03']);
  });

  it('scores as the same rows do when a column marks them', async () => {
    const [header, ...rows] = training.trim().split('\n');
    const part = (from, to) => [header, ...rows.slice(from, to)].join('\n');
    const marked = [`${header},part`, ...rows.map((row, index) => `${row},${index < 45 ? 'train' : 'test'}`)].join(
      '\n',
    );
    const settings = { target: 'y', model: 'forest', trees: 20, missing: 'impute' };
    const apart = await open(part(45, 60), part(0, 45)).job('train', { experiment: { ...experiment, ...settings } });
    const together = await openSession(textSource(marked)).job('train', {
      experiment: { ...settings, splitBy: 'marker', splitColumn: 'part' },
    });
    assert.equal(apart.rows.test, 15);
    assert.deepEqual(apart.metrics, together.metrics);
  });

  it('leaves out rows of an unseen class or of none, and says so', async () => {
    const problem = await problemWith(`${HEADER}1,red,7,,ant\n1,red,7,,\n1,red,7,,dog\n0,red,7,,cat\n`);
    assert.deepEqual(problem.target.classes, ['cat', 'dog', 'emu']);
    assert.deepEqual(classesOf(problem), ['dog', 'cat']);
    assert.match(noticeOf(problem, 'unseen-class').message, /"test.csv".*"ant", so 1 test row/);
    assert.match(noticeOf(problem, 'missing-target').message, /"test.csv": 1 row without/);
    assert.equal(noticeOf(problem, 'missing-target').lines, undefined);
  });

  it('follows renamed classes and dropped rows', async () => {
    const settings = { rename: [{ from: 'emu', to: 'bird' }], missing: 'drop', exclude: ['day'] };
    const problem = await problemWith('size,colour,zip,y\n1,red,7,emu\n,red,7,dog\n0,red,7,cat\n', settings);
    assert.deepEqual(classesOf(problem), ['bird', 'cat']);
  });

  it('may hold anything in a column that is not used', async () => {
    assert.deepEqual(classesOf(await problemWith(`${HEADER}big,red,7,,dog\n`, { exclude: ['size'] })), ['dog']);
  });

  it('leaves out rows that repeat training rows, and plots rows with their own lines', async () => {
    const copies = training.split('\n').slice(1, 4).join('\n');
    const session = open(`${HEADER}${copies}\n9,red,7,,dog\n`);
    const problem = await session.problem(experiment, serialRunner());
    assert.match(noticeOf(problem, 'dropped-repeats').message, /^3 test rows that repeat .* on "test.csv"/);
    assert.equal(noticeOf(problem, 'dropped-repeats').lines, undefined);
    const { points } = await session.job('dataPoints', {
      experiment,
      columns: ['size', 'colour'],
      plot: 'scatter',
    });
    const tested = points.filter(({ test }) => test).map(({ file, line, texts }) => [file, line, texts]);
    assert.deepEqual(tested, [['test.csv', 5, ['9', 'red']]]);
  });

  it('has its rows outside the range of a column that matters counted', async () => {
    const session = open(`${HEADER}5,red,7,,dog\n6,red,7,,dog\n0.5,red,7,,cat\n`);
    const result = await session.job('train', { experiment });
    assert.match(noticeOf(result, 'outside-range').message, /^2 of 3 test rows lie outside .* "size"/);
  });

  it('is read again when it changes', async () => {
    const session = open(`${HEADER}1,red,7,,dog\n`);
    assert.equal((await session.job('train', { experiment })).rows.test, 1);
    writeTest(`${HEADER}1,red,7,,dog\n0,red,7,,cat\n`);
    assert.equal((await session.job('train', { experiment })).rows.test, 2);
  });

  it('is taken as the editor gives it, without a disk', async () => {
    const testFiles = new Map([['test.csv', textSource(`${HEADER}1,red,7,,dog\n`)]]);
    const problem = await openSession({ ...textSource(training), testFiles }).problem(experiment, serialRunner());
    assert.deepEqual(classesOf(problem), ['dog']);
  });

  it('is refused in one sentence where it cannot be used', async () => {
    const refused = (text, message, settings?) =>
      assert.rejects(problemWith(text, settings), { name: 'InputError', message });
    await refused('size,day,y\n1,,dog\n', /"test.csv" lacks the columns "colour" and "zip"/);
    await refused('size,colour,zip,day\n1,red,7,\n', /lacks the column "y"/);
    await refused(`${HEADER}1,red,7,,\n`, /No row of the test file/);
    await refused(`${HEADER}big,red,7,,dog\n`, /"size" held numbers in training, but has "big"/);
    await refused('', /^In the test file "test.csv": The file is empty/);
    await refused('', /There is no file/, { testFile: 'absent.csv' });
    await refused(`${HEADER}1,red,7,,dog\n`, /not both/, { splitBy: 'marker', splitColumn: 'zip' });
  });

  it('keeps joined labels in the order of their UTF-8 bytes', () => {
    const labels = fc.uniqueArray(fc.string({ unit: fc.constantFrom('a', 'é', '\uff21', '😀'), minLength: 1 }));
    fc.assert(
      fc.property(labels, labels, (a, b) => {
        const parts = [a, b].map((list) =>
          codedAs(
            list,
            list.map((_, index) => index + 1),
          ),
        );
        const { codes, levels } = codeLevels(parts);
        const sorted = [...new Set([...a, ...b])].sort((x, y) => Buffer.compare(Buffer.from(x), Buffer.from(y)));
        assert.deepEqual(levelList(levels), sorted);
        assert.deepEqual(
          Array.from(codes, (code) => sorted[code - 1]),
          [...a, ...b],
        );
      }),
      { seed: 1 },
    );
  });
});
