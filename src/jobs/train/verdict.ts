import { baselineBeside } from '../../core/evaluate/baseline';
import { computeMetrics } from '../../core/evaluate/metrics';
import type { RowSet } from '../../core/evaluate/row-sets';
import { headlineMetric } from '../../core/evaluate/score-words';
import { type Evidence, gainOf, hasLeak, judge, SUSPECT, type Trial, type Verdict } from '../../core/evaluate/verdict';
import { memoPer } from '../../core/memo';
import type { Runner } from '../../core/parallel';
import { Fit } from '../../core/train/fit';
import { Run } from '../../core/train/run';
import { repeatedOn, scoredOn, scoredSets } from '../../core/train/scored-rows';

/** The budget for a verdict's extra fits, in rows × columns × trees. Larger data has enough test rows to judge by. */
const SPARE_WORK = 5e6;

function isAffordable({ problem: { train }, settings, experiment, heldOut }: Run): boolean {
  const fits = heldOut === 'crossValidated' ? experiment.folds : 1;
  return train.rows.length * train.columns.length * settings.trees * fits <= SPARE_WORK;
}

async function trialOn(run: Run, rowSet: RowSet, runner: Runner): Promise<Trial> {
  const scored = await scoredOn(run, rowSet, runner);
  return { rowSet, metrics: computeMetrics(scored), baseline: computeMetrics(baselineBeside(run.problem, scored)) };
}

/** Depths are compared on training rows alone, so that the advice leaks nothing from the test rows. */
async function automaticDepth(run: Run, canCompare: boolean, runner: Runner): Promise<Evidence['automatic']> {
  const { experiment, problem, fit, depth, heldOut } = run;
  if (experiment.maxDepth === 'auto') return { depth, isShallower: false, saves: 0 };
  if (!canCompare) return undefined;
  const whole =
    fit.settings.maxDepth === null ? fit : await Fit.grow({ ...experiment, maxDepth: 'none' }, problem, runner);
  const automatic = await Run.of({ ...experiment, maxDepth: 'auto' }, whole, runner);
  const gain = async (of: Run) => gainOf(await trialOn(of, heldOut, runner));
  const saves = automatic.depth === depth ? 0 : (await gain(automatic)) - (await gain(run));
  return { depth: automatic.depth, isShallower: automatic.depth < depth, saves };
}

async function judgeRun(run: Run, runner: Runner): Promise<Verdict | null> {
  if (hasLeak(run.problem.notices)) return SUSPECT;
  const canHoldOut = scoredSets(run).includes(run.heldOut);
  const automatic = await automaticDepth(run, canHoldOut && isAffordable(run), runner);
  const repeated = await repeatedOn(run, runner);
  const trials = run.has('test') ? [await trialOn(run, 'test', runner)] : [];
  if (repeated) {
    const { metrics, baseline, intervals, leads } = repeated;
    const trial: Trial = { rowSet: 'crossValidated', metrics, baseline, interval: intervals[headlineMetric(metrics)] };
    trials.splice(leads ? 0 : 1, 0, trial);
  } else if (
    canHoldOut &&
    (run.heldOut === 'outOfBag' || run.fit.forest.heldOut || !run.has('test') || isAffordable(run))
  ) {
    trials.push(await trialOn(run, run.heldOut, runner));
  }
  if (!trials[0]?.metrics.rows) return null;
  return judge({
    kind: run.settings.kind,
    train: computeMetrics(await scoredOn(run, 'train', runner)),
    lead: trials[0],
    second: trials.at(1)?.metrics.rows ? trials[1] : undefined,
    isTilted: run.decision.threshold !== null || run.decision.classWeights !== null,
    automatic,
  });
}

const verdicts = memoPer<Run, Verdict | null>(1);

/** Null where no row can be held out. */
export const verdictOn = (run: Run, runner: Runner): Promise<Verdict | null> =>
  verdicts(run).get('verdict', runner, () => judgeRun(run, runner));
