import { type BoostedSettings, boostedSettings } from '../../model/model';
import type { FitRequest } from '../fit-request';
import { isSmall } from './defaults';
import type { Boosted } from './lockstep';

type Shape = Partial<Pick<BoostedSettings, 'maxLeaves' | 'splitter'>>;

const TRIAL_RATE = 0.2;
/** A smaller difference between two trials is mostly chance. */
const CLEAR_GAIN = 0.015;

/**
 * Chooses the tree size and the splitter by the held-out loss of trial fits at a high learning rate. Large tables skip
 * this: there the trials cost more than the model and do no better than the default.
 */
export async function chooseShape(
  { experiment, problem, settings }: FitRequest,
  boost: (settings: BoostedSettings) => Promise<Boosted>,
): Promise<Shape> {
  if (experiment.maxLeaves !== undefined || !isSmall(problem)) return {};
  const lossOf = async (shape: Shape) => {
    const { losses, bestRounds } = await boost({ ...boostedSettings(settings), ...shape, learningRate: TRIAL_RATE });
    return losses[bestRounds - 1];
  };
  let best: Shape = { maxLeaves: 16 };
  let least = await lossOf(best);
  const improves = async (shape: Shape) => {
    const loss = await lossOf(shape);
    if (!(loss < least * (1 - CLEAR_GAIN))) return false;
    [best, least] = [shape, loss];
    return true;
  };
  const hasRoom = problem.train.rows.length > 100 * settings.minLeaf;
  if (!(await improves({ maxLeaves: 5 })) && hasRoom) await improves({ maxLeaves: 64 });
  if (experiment.splitter === undefined) await improves({ ...best, splitter: 'random' });
  return best;
}
