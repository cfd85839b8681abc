import type { Experiment } from '../../experiment';
import type { Problem } from '../../prepare/problem';
import type { Learner } from '../learner';
import { either, say, setting } from '../../wording';

/** A small table can afford more members, a lower learning rate and trial fits, and gains most from them. */
export const isSmall = ({ train: { rows }, target }: Problem): boolean =>
  rows.length < 5000 && rows.length * target.classes.length < 15_000;

export const membersFor = (problem: Problem): number => (isSmall(problem) ? 6 : 4);

/** With these three given there is nothing to choose, so no rows are held out. */
export const isPlain = ({ trees, learningRate, maxLeaves }: Experiment): boolean =>
  trees !== undefined && learningRate !== undefined && maxLeaves !== undefined;

export const PLAIN_SETTINGS = say`${either({ terminal: setting('trees'), editor: '“Rounds”' })}, ${setting('learningRate')} and ${setting('maxLeaves')},`;

/** Each class costs a tree in every round, and many classes converge slowly, so they get a higher rate. */
function defaultRate(problem: Problem): number {
  if (problem.target.classes.length > 5) return isSmall(problem) ? 0.15 : 0.25;
  return isSmall(problem) ? 0.05 : 0.08;
}

export const boostedDefaults: Learner['defaults'] = (experiment, problem) => {
  const { target, train } = problem;
  const minLeaf = experiment.minLeaf ?? Math.max(1, Math.min(10, Math.floor(train.rows.length / 40)));
  const shares = isPlain(experiment) ? { columns: 1, rows: 1 } : { columns: 0.4, rows: 0.8 };
  return {
    ...(target.task === 'classification' && { criterion: 'entropy' }),
    ...(!train.exposure && { minLeaf }),
    ccpAlpha: 0,
    maxFeatures: experiment.maxFeatures ?? Math.ceil(shares.columns * train.columns.length),
    trees: experiment.trees ?? 100,
    bootstrap: false,
    learningRate: experiment.learningRate ?? defaultRate(problem),
    maxLeaves: experiment.maxLeaves ?? 31,
    rowShare: shares.rows,
    ridge: 0.3,
  };
};
