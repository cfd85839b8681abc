import type { BoostedSettings } from '../../model/model';
import type { Tree } from '../../model/tree';
import { formatCount } from '../../numbers';
import type { Runner, Task } from '../../parallel';
import type { TrainingSet } from '../../prepare/features/training-set';
import { bytesOf, checkMemory } from '../memory';
import type { BinnedRows } from './bins';
import { Booster, type Member } from './booster';

/** A wave is a batch of rounds, from `first` up to `end`, that each member runs before the losses are compared. */
interface Wave {
  set: TrainingSet;
  binned: BinnedRows;
  settings: BoostedSettings;
  members: Member[];
  first: number;
  end: number;
}

interface Round {
  trees: Tree[];
  loss: number;
}

export const boostTask: Task<Wave, Round[]> = {
  name: 'boost',
  start({ set, binned, settings, members, first, end }) {
    const booster = new Booster(set, binned, settings);
    return function* (index) {
      const rounds: Round[] = [];
      for (let round = first; round < end; round++) {
        rounds.push({ trees: booster.addRound(members[index], round), loss: booster.heldOutLoss(members[index]) });
        yield;
      }
      return rounds;
    };
  },
};

export interface Boosted {
  /** By round, member and output. */
  trees: Tree[][][];
  /** After each round, the mean loss of the rows that the members held out. */
  losses: number[];
  /** The number of rounds with the lowest loss, ignoring gains below `WORTHWHILE`. */
  bestRounds: number;
}

const MOST_ROUNDS = 3000;
/** Early stopping waits this many rounds past the best one, or this share of the best count if that is more. */
const PATIENCE = { rounds: 25, share: 0.15 };
/** A new best round must lower the loss by these shares of both the best loss so far and the first round's. */
const WORTHWHILE = { ofLeast: 4e-4, ofFirst: 1e-4 };

/**
 * Boosts all members in parallel, a wave at a time, for `rounds` or else until their pooled held-out loss stops
 * falling. One member's held-out rows alone are too few for reliable early stopping.
 */
export async function boostTogether(
  input: Omit<Wave, 'first' | 'end'>,
  rounds: number | undefined,
  runner: Runner,
  label: string,
  onWave: (soFar: Boosted) => void,
): Promise<Boosted> {
  const { set, members } = input;
  let weight = 0;
  for (const { heldOut } of members) for (const row of heldOut) weight += set.weights?.[row] ?? 1;
  const boosted: Boosted = { trees: [], losses: [], bestRounds: 1 };
  const { trees, losses } = boosted;
  let bytes = 0;
  for (;;) {
    const patience = Math.max(PATIENCE.rounds, Math.ceil(PATIENCE.share * boosted.bestRounds));
    const first = trees.length;
    const end = rounds ? Math.min(rounds, 2 * first + 100) : Math.min(MOST_ROUNDS, boosted.bestRounds + patience);
    if (end <= first) return boosted;
    const wave = await runner.map(boostTask, { ...input, first, end }, members.length, {
      label: first === 0 ? label : `${label}, round ${formatCount(first)}`,
      losses: weight > 0 ? [...losses] : undefined,
    });
    for (let round = first; round < end; round++) {
      trees.push(wave.map((member) => member[round - first].trees));
      losses.push(wave.reduce((sum, member) => sum + member[round - first].loss, 0) / weight);
      const least = losses[boosted.bestRounds - 1];
      const worthwhile = Math.max(WORTHWHILE.ofLeast * least, WORTHWHILE.ofFirst * losses[0]);
      if (losses[round] < least - worthwhile) boosted.bestRounds = round + 1;
      for (const tree of trees[round].flat()) bytes += bytesOf(tree);
    }
    checkMemory(rounds ?? end, bytes / end, runner);
    onWave(boosted);
  }
}
