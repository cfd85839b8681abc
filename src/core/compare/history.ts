import type { Experiment } from '../experiment';
import { experimentKey } from '../experiment-file';
import type { Scorecard } from './scorecard';

export interface RecordedRun {
  id: string;
  /** The data file's URI. */
  data: string;
  /** When it was first trained, in milliseconds since 1970. */
  time: number;
  card: Scorecard;
  name?: string;
  /** A kept run is never replaced or dropped. */
  kept?: boolean;
}

/** The parts of a run that `isRepeat` compares. */
export interface RunTrace {
  data: string;
  card: Pick<Scorecard, 'experiment' | 'identity'>;
}

export const MOST_RUNS_OF_A_FILE = 12;
export const MOST_RUNS = 120;
/** A run that lasted this long stays in the history. A shorter one may be only a step of a slider being dragged. */
export const SETTLED_MS = 10_000;

const apartFromSliders = (experiment: Experiment) =>
  experimentKey({ ...experiment, maxDepth: 'auto', threshold: undefined, thresholdChoice: undefined, edits: [] });

/** Whether one experiment is the other after a step of the depth or threshold, or an edit of the tree. */
const isSmallStep = (from: Experiment, to: Experiment): boolean => apartFromSliders(from) === apartFromSliders(to);

export const isRepeat = (a: RunTrace, b: RunTrace): boolean =>
  a.data === b.data &&
  a.card.identity?.data === b.card.identity?.data &&
  a.card.identity?.rows === b.card.identity?.rows &&
  experimentKey(a.card.experiment) === experimentKey(b.card.experiment);

function capped(runs: RecordedRun[]): RecordedRun[] {
  const counts = new Map<string, number>();
  let total = 0;
  return runs.filter(({ data, kept }) => {
    if (kept) return true;
    const count = (counts.get(data) ?? 0) + 1;
    counts.set(data, count);
    return count <= MOST_RUNS_OF_A_FILE && ++total <= MOST_RUNS;
  });
}

/**
 * Adds a run to the list, which has the most recently used first. A repeat of an earlier run takes that one's id and
 * name. `previousId` is the same panel's last entry, which is dropped if it was only a brief step of a slider.
 */
export function withRun(runs: RecordedRun[], run: RecordedRun, previousId?: string): RecordedRun[] {
  const earlier = runs.find((other) => isRepeat(other, run));
  const wasPassed = ({ id, kept, time, card }: RecordedRun) =>
    id === previousId && !kept && run.time - time < SETTLED_MS && isSmallStep(card.experiment, run.card.experiment);
  const others = runs.filter((other) => other !== earlier && !wasPassed(other));
  return capped([earlier ? { ...earlier, card: run.card } : run, ...others]);
}
