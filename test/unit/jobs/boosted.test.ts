import assert from 'node:assert/strict';
import { join } from 'node:path';
import { checkDescription } from '../../../src/core/model-file/description';
import { predictRows } from '../../../src/core/model/predict/predict';
import { serialRunner } from '../../support/serial-runner';
import { fileSource, openSession, textSource, toCsv } from '../../support/session';
import { penguins, roundTrip, scratchFolder } from '../model-file/models';

const features = ['Beak Length (mm)', 'Flipper Length (mm)', 'Island'];
const CASES = {
  'a median': { target: 'Body Mass (g)', criterion: 'absolute-error' },
  'a count': { target: 'Body Mass (g)', criterion: 'poisson' },
  'two classes': { target: 'Sex' },
  'three classes': { target: 'Species' },
};
const UNLINK = { identity: (value) => value, log: Math.log, logit: (value) => Math.log(value / (1 - value)) };

for (const [name, settings] of Object.entries(CASES)) {
  describe(`jobs on boosted trees for ${name}`, () => {
    const experiment = { ...settings, features, model: 'boosted', trees: 12, maxLeaves: 4 };
    const path = join(scratchFolder(), 'boosted.coppice');
    const session = openSession(fileSource(penguins));
    before(() => session.job('save', { experiment, path }));

    it('reopen a model that predicts the same, and refuse a link that does not suit it', async () => {
      const { run, opened } = await roundTrip(fileSource(penguins), experiment);
      const expected = await run.predictions('test', serialRunner());
      assert.deepEqual([...(await predictRows(opened.model, run.problem.test, serialRunner()))], [...expected]);
      const description = { ...opened, ...opened.model };
      const { combination } = checkDescription(description);
      const link = combination.link === 'logit' ? 'softmax' : 'logit';
      assert.throws(() => checkDescription({ ...description, combination: { ...combination, link } }), /combining/);
    });

    it("explain a file's rows on the scale before the link", async () => {
      const parts = [];
      await session.job(
        'explainFile',
        { modelPath: path, dialect: {}, rows: 3 },
        { onPartial: (part) => parts.push(part) },
      );
      const rows = parts.flatMap(({ batch }) => batch);
      assert.equal(rows.length, 3);
      for (const { baseline, shap, total, value } of rows) {
        assert.ok(Math.abs(shap.reduce((sum, one) => sum + one, baseline) - total) < 1e-8);
        if (parts[0].link !== 'softmax') assert.ok(Math.abs(UNLINK[parts[0].link](value) - total) < 1e-8);
      }
    });

    it('say the same of the saved model as of the trained one', async () => {
      const saved = openSession(fileSource(path));
      const { sentences } = await session.job('overview', { experiment });
      assert.match(sentences.at(-1), /12 rounds/);
      assert.deepEqual((await saved.job('savedOverview', {})).sentences, sentences);
      assert.equal(
        await saved.job('reportText', { experiment: null }),
        await session.job('reportText', { experiment }),
      );
      const { texts } = await session.job('formRow', { experiment });
      assert.deepEqual(
        (await saved.job('formPrediction', { experiment: null, texts })).prediction,
        (await session.job('formPrediction', { experiment, texts })).prediction,
      );
    });

    it('size the candidates of a search by their own leaves', async () => {
      const grid = [{ name: 'maxLeaves', values: [2, 3] }];
      const { candidates } = await session.job('tune', {
        experiment: { ...experiment, maxLeaves: undefined, folds: 2 },
        grid,
      });
      assert.deepEqual(
        candidates.map(({ leaves }) => leaves),
        [2, 3],
      );
    });
  });
}

describe('advice on rounds and depth', () => {
  const series = Array.from({ length: 300 }, (_, row) => [row, row % 5, 10 * (row % 5) + ((row * 7919) % 13)]);
  const sweep = (settings) =>
    openSession(textSource(toCsv(['t', 'x', 'y'], series))).job('sweep', {
      experiment: { target: 'y', features: ['x'], splitBy: 'time', splitColumn: 't', ...settings },
    });

  // Under a split by time, the final model has just the rounds that early stopping chose.
  it('says that the loss is still falling only where boosting was cut short', async () => {
    assert.equal((await sweep({ model: 'boosted' })).isStillFalling, false);
    assert.equal((await sweep({ model: 'boosted', trees: 3 })).isStillFalling, true);
  });

  it("names the criterion's own loss", async () => {
    assert.equal((await sweep({ criterion: 'absolute-error' })).loss, 'mae');
  });
});
