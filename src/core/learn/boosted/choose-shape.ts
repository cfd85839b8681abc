import type { Experiment } from '../../experiment';
import type { BoostedSettings } from '../../model/model';
import type { Boosted } from './lockstep';

const E = (name: string, value: number) => Number(process.env[name] ?? value);
export type Shape = Partial<Pick<BoostedSettings, 'maxLeaves' | 'splitter'>>;

/** Chooses the size of the trees, and the splitter, by the held-out loss of trials that take long steps. */
export async function chooseShape(
  experiment: Experiment,
  settings: BoostedSettings,
  rowCount: number,
  boost: (settings: BoostedSettings) => Promise<Boosted>,
): Promise<Shape> {
  if (experiment.maxLeaves !== undefined) return {};
  const lossOf = async (shape: Shape) => {
    const { losses, bestRounds } = await boost({ ...settings, ...shape, learningRate: E('LRP', 0.25) });
    if (process.env.V) console.error(JSON.stringify(shape), bestRounds, losses[bestRounds - 1]);
    return losses[bestRounds - 1];
  };
  let best: Shape = { maxLeaves: 16 };
  let least = await lossOf(best);
  const improves = async (shape: Shape) => {
    const loss = await lossOf(shape);
    if (!(loss < least)) return false;
    [best, least] = [shape, loss];
    return true;
  };
  if (!(await improves({ maxLeaves: 5 })) && rowCount > 40 * settings.minLeaf) await improves({ maxLeaves: 64 });
  if (experiment.splitter === undefined && rowCount < E('RND', 5000)) await improves({ ...best, splitter: 'random' });
  return best;
}
