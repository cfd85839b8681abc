import { formatMetric, metricInfo, type MetricName, scoreBy } from '../../evaluate/metrics';
import { ROW_SET_NAMES } from '../../evaluate/score-words';
import type { Model } from '../../model/model';
import { formatCount } from '../../numbers';
import type { Runner } from '../../parallel';
import type { Run } from '../../train/run';
import { plural } from '../../words';
import { isBoosted, modelInWords, roundCount, roundWord } from '../scoring-model';
import { askedTexts } from './sql-parts';
import { roundsThatFit } from './sql-trees';

/** The score of as many of a forest's first trees as fit in a query, and that of the whole forest. */
export interface SqlForestScores {
  /** The number of trees, or of rounds for boosted trees. */
  trees: number;
  metric: MetricName;
  rows: 'test' | 'outOfBag';
  part: number | null;
  whole: number | null;
}

/** What can be exported in place of a forest that is too large. */
export interface SqlOffer {
  trees: number;
  message: string;
}

/** Null where the whole model fits, or no part of it does. */
function smallerForest(model: Model): number | null {
  const trees = roundsThatFit(model);
  return trees > 0 && trees < roundCount(model) && askedTexts(model).length === 0 ? trees : null;
}

export async function scoreSqlForest(run: Run, runner: Runner): Promise<SqlForestScores | undefined> {
  const model = run.model();
  const trees = smallerForest(model);
  const rows = run.has('test') ? 'test' : run.heldOut;
  // Boosting keeps its held-out predictions only for the last round, so fewer rounds need test rows.
  if (trees === null || rows === 'crossValidated' || (rows !== 'test' && isBoosted(model))) return undefined;
  const metric = model.target.task === 'regression' ? 'r2' : 'accuracy';
  const stage = { trees, maxDepth: run.settings.maxDepth ?? Infinity, minSplit: 0 };
  const [first] = await run.fit.predict(rows, [stage], runner);
  const [part, whole] = [first, await run.predictions(rows, runner)].map((predictions) =>
    scoreBy(metric, run.scored(rows, predictions)),
  );
  return { trees, metric, rows, part, whole };
}

export function sqlOffer(model: Model, scores: SqlForestScores | undefined): SqlOffer | null {
  const trees = smallerForest(model);
  if (trees === null) return null;
  const first = trees === 1 ? `Its first ${roundWord(model)} fits` : `Its first ${plural(trees, roundWord(model))} fit`;
  const scored =
    scores?.trees === trees
      ? `, with ${metricInfo[scores.metric].label} ${formatMetric(scores.metric, scores.part)} on the ` +
        `${ROW_SET_NAMES[scores.rows]} rows against ${formatMetric(scores.metric, scores.whole)} for all ` +
        formatCount(roundCount(model))
      : ', but no score is known for so few';
  return { trees, message: `This ${modelInWords(model)} is too large for SQL. ${first}${scored}.` };
}
