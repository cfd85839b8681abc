import assert from 'node:assert/strict';
import { experimentSchema } from '../../../src/core/experiment';
import { partName } from '../../../src/core/prepare/features/parts/part-columns';
import { lackingNotices, newsNotices } from '../../../webview/follow/column-notices';
import { followColumns } from '../../../webview/follow/follow-columns';
import { openSession, textSource, toCsv } from '../../support/session';

const CELLS = {
  y: (row) => (row % 7 < 3 ? 'yes' : 'no'),
  size: (row) => (row * 13) % 31,
  zip: (row) => `0${1000 + (row % 4)}`,
  leak: (row) => (row % 7) + (row % 3),
  w: (row) => 1 + (row % 5),
  site: (row) => `s${row % 11}`,
  other: (row) => (row * 5) % 17,
};
const USUAL = 'y size zip leak w site';

/** `header` lists columns of CELLS, each perhaps as `column:heading`. */
function fileOf(header, rows = 110) {
  const columns = header.split(' ').map((column) => column.split(':'));
  const cells = Array.from({ length: rows }, (_, row) => columns.map(([column]) => CELLS[column](row)));
  return openSession(
    textSource(
      toCsv(
        columns.map((names) => names.at(-1)),
        cells,
      ),
    ),
  );
}

/** Follows the usual file through each of its later versions. */
async function follow(settings, ...versions) {
  let state = { experiment: experimentSchema.parse({ target: 'y', maxDepth: 2, ...settings }) };
  state.known = {
    columns: await fileOf(USUAL).job('fileColumns', { reading: { columns: settings.columns } }),
    barred: [],
  };
  for (const file of versions) {
    const columns = await file.job('fileColumns', { reading: { columns: state.experiment.columns } });
    const followed = followColumns(state.experiment, state.known, columns);
    state = { ...state, ...followed, columns, isFollowed: followed !== null };
  }
  const train = (patch) => versions.at(-1).job('train', { experiment: { ...state.experiment, ...patch } });
  return { ...state, train };
}

describe('settings that name the columns of a changing file', () => {
  it('follow every renamed column', async () => {
    const { experiment, news, train } = await follow(
      {
        exclude: ['leak'],
        include: ['zip'],
        columns: [{ name: 'zip', type: 'number' }],
        keepCodes: ['size'],
        increasing: ['size'],
        weight: 'w',
        splitBy: 'group',
        splitColumn: 'site',
        edits: [{ path: '', column: 'size', threshold: 9 }],
      },
      fileOf('site:f w:e leak:d zip:c size:b y:a'),
    );
    const { target, keepCodes, increasing, include, exclude, weight, splitColumn } = experiment;
    assert.deepEqual([target, keepCodes, increasing, include, exclude, weight, splitColumn].flat(), [...'abbcdef']);
    assert.deepEqual(experiment.columns, [{ name: 'c', type: 'number' }]);
    assert.deepEqual(experiment.edits, [{ path: '', column: 'b', threshold: 9 }]);
    assert.equal(news.renamed.length, 6);
    assert.deepEqual((await train()).features, ['c', 'b']);
  });

  it('follow a column into the names of its parts', async () => {
    const editsOn = (column) =>
      [{ kind: 'day-of-month' }, { kind: 'word', word: 'of' }, { kind: 'mean', of: 'y', classIndex: null }].map(
        (part, depth) => ({ path: 'L'.repeat(depth), column: partName({ ...part, column }) }),
      );
    const { experiment } = await follow({ edits: editsOn('site') }, fileOf('y site:place'));
    assert.deepEqual(experiment.edits, editsOn('place'));
  });

  it('go with a deleted column, and so do the edits below a split on it', async () => {
    const edits = [{ path: '', column: 'w' }, { path: 'L', column: 'size' }, { path: 'LR' }];
    const settings = { exclude: ['leak'], decreasing: ['size'], columns: [{ name: 'zip', type: 'category' }], edits };
    const { experiment, news, train } = await follow(settings, fileOf('y w site'));
    assert.deepEqual(news.gone.toSorted(), ['leak', 'size', 'zip']);
    assert.deepEqual([experiment.edits, experiment.columns], [[edits[0]], []]);
    assert.deepEqual((await train()).features, ['w', 'site']);
  });

  const disguises = {
    'is renamed while rows are added': () => [fileOf('y size leak:x', 120)],
    'is deleted and then put back': () => [fileOf('y size'), fileOf('y size leak')],
    'is renamed and copied': () => [fileOf('y size leak:x leak:z')],
    'swaps names with another': () => [fileOf('y size leak:w'), fileOf('y size:w leak:size'), fileOf('y size leak:w')],
    'is renamed while the target is missing': () => [fileOf('size leak:x'), fileOf('y size leak:x')],
  };
  for (const [how, versions] of Object.entries(disguises)) {
    it(`keep out an unticked column that ${how}`, async () => {
      const { train } = await follow({ exclude: ['leak'] }, ...versions());
      assert.deepEqual((await train()).features, ['size']);
    });
  }

  it('offer a new column that was held back, and let one in where nothing unticked was lost', async () => {
    const held = await follow({ exclude: ['leak'] }, fileOf('y size other'));
    const [{ message, fixes }] = newsNotices(held.news, held.known.barred, held.experiment);
    assert.match(message, /^"other" is new and left out, since it may be "leak"/);
    assert.deepEqual((await held.train(fixes[0].patch)).features, ['size', 'other']);
    const free = await follow({ exclude: ['leak'] }, fileOf('y size leak other'));
    assert.deepEqual((await free.train()).features, ['size', 'other']);
  });

  for (const settings of [{ weight: 'w' }, { splitBy: 'group', splitColumn: 'site' }, { exclude: ['mistyped'] }]) {
    it(`wait for the user where the file cannot meet ${JSON.stringify(settings)}`, async () => {
      const { experiment, columns, train } = await follow(settings, fileOf('y size'));
      await assert.rejects(train(), /There is no column/);
      const [{ fixes }] = lackingNotices(experiment, columns);
      assert.deepEqual((await train(fixes[0].patch)).features, ['size']);
    });
  }

  it('stay as they are while the target is missing', async () => {
    assert.equal((await follow({ exclude: ['leak'] }, fileOf('size w'))).isFollowed, false);
  });
});
