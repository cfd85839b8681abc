import { normalizeName } from '../../src/core/cells/spelling-key';
import type { Experiment } from '../../src/core/experiment';
import { KINDS } from '../../src/core/kinds';
import { CONSTRAINT_KEYS } from '../../src/core/setting-names';
import { releasePatch } from '../../src/core/train/tune/settings';
import { renamedEdits } from './renamed-edits';

type Patch = Partial<Experiment>;

/** Settings that name classes or suit only one task would be errors after a change of task. */
export const taskPatch = (task: Experiment['task']): Patch => ({
  task,
  positive: undefined,
  rename: [],
  dropClasses: [],
  criterion: undefined,
  exposure: undefined,
  classWeight: 'none',
  increasing: undefined,
  decreasing: undefined,
  threshold: undefined,
  thresholdChoice: undefined,
  topColumns: undefined,
});

export const AUTOMATIC_SPLIT: Patch = { splitBy: 'auto', splitColumn: undefined, testValue: undefined };

const without = (names: string[], name: string) => names.filter((other) => other !== name);

export function weightPatch({ features, include }: Experiment, weight: string | undefined): Patch {
  if (weight === undefined) return { weight };
  return { weight, features: features && without(features, weight), include: without(include, weight) };
}

export function targetPatch(experiment: Experiment, target: string): Patch {
  const { features, exclude, splitColumn } = experiment;
  const remaining = features && without(features, target);
  return {
    ...releasePatch(experiment),
    ...taskPatch(undefined),
    target,
    features: remaining?.length ? remaining : undefined,
    exclude: without(exclude, target),
    // A column that was included despite a notice may leak the new target.
    include: [],
    ...(experiment.weight === target && { weight: undefined }),
    ...(splitColumn === target && AUTOMATIC_SPLIT),
    edits: [],
    maxDepth: 'auto',
    ...(KINDS[experiment.model].hasRounds && { trees: undefined }),
    maxFeatures: undefined,
  };
}

/** A constraint on a column that is left out would be an error. */
function constraintsPatch(experiment: Experiment, dropped: string[]): Patch {
  const keys = CONSTRAINT_KEYS.filter((key) => experiment[key]);
  return Object.fromEntries(keys.map((key) => [key, experiment[key]?.filter((name) => !dropped.includes(name))]));
}

export function columnPatch(experiment: Experiment, name: string, used: boolean): Patch {
  const { features, exclude, include } = experiment;
  const freed = constraintsPatch(experiment, used ? [] : [name]);
  const listed = (names: string[], wanted: boolean) => [...without(names, name), ...(wanted ? [name] : [])];
  if (features) return { ...freed, features: listed(features, used), exclude: without(exclude, name) };
  return { ...freed, include: listed(include, used), exclude: listed(exclude, !used) };
}

export const renamed = ({ rename }: Pick<Experiment, 'rename'>, label: string): string =>
  rename.find(({ from }) => from === label)?.to ?? label;

/** A blank name restores the label in the file. Settings that name the class follow it to its new name. */
export function renamePatch(experiment: Experiment, sourceClasses: string[], from: string, name: string): Patch {
  const to = name.trim() || from;
  const rename = [...experiment.rename.filter((entry) => entry.from !== from), ...(to === from ? [] : [{ from, to }])];
  const before = renamed(experiment, from);
  const isGone = sourceClasses.every((label) => renamed({ rename }, label) !== before);
  const isOther = (name: string) =>
    name !== before && sourceClasses.some((label) => renamed(experiment, label) === name);
  const follow = (name: string) =>
    isGone && !isOther(name) && normalizeName(name) === normalizeName(before) ? to : name;
  const { positive, dropClasses } = experiment;
  return {
    rename,
    positive: positive && follow(positive),
    ...(dropClasses.length > 0 && { dropClasses: dropClasses.map(follow) }),
  };
}

/** Leaves out the `used` columns that are not `kept`, and with them the settings that would need them. */
export function keepColumnsPatch(experiment: Experiment, used: string[], kept: string[]): Patch {
  const dropped = used.filter((name) => !kept.includes(name));
  const { features, exclude, include, maxFeatures, edits } = experiment;
  return {
    ...(features
      ? { features: kept }
      : { exclude: [...exclude, ...dropped], include: include.filter((name) => !dropped.includes(name)) }),
    ...constraintsPatch(experiment, dropped),
    maxFeatures: maxFeatures && Math.min(maxFeatures, kept.length),
    edits: renamedEdits(edits, used, (name) => (dropped.includes(name) ? null : name)),
  };
}
