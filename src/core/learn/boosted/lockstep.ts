import type { BoostedSettings } from '../../model/model';
import type { Tree } from '../../model/tree';
import { formatCount } from '../../numbers';
import type { Runner, Task } from '../../parallel';
import type { TrainingSet } from '../../prepare/features/training-set';
import { bytesOf, checkMemory } from '../memory';
import type { BinnedRows } from './bins';
import { Booster, type Member } from './booster';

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
  /** How many rounds gave the lowest of those. */
  bestRounds: number;
}

const MOST_ROUNDS = 3000;
/** How far past its best the loss is followed: this many rounds, or this share more. */
const PATIENCE = { rounds: 25, share: 0.15 };
/** More rounds are worth their size if the loss falls by this share of what it is, and of what it was at first. */
const WORTHWHILE = { ofLeast: 4e-4, ofFirst: 1e-4 };

/**
 * Boosts all members side by side, a wave of rounds at a time, for `rounds` or else until their common held-out loss
 * stops falling. One member's few held-out rows would stop it by chance.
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
