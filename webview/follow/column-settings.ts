import type { Experiment } from '../../src/core/experiment';
import { constrainedNames } from '../../src/core/setting-names';
import { AUTOMATIC_SPLIT } from '../settings/patches';
import { renamedEdits } from '../settings/renamed-edits';

/** The settings whose columns determine what a score means. They are never cleared automatically. */
export const ROLES = ['target', 'weight', 'exposure', 'splitColumn'] as const;

export const roleNames = (experiment: Experiment): string[] => ROLES.flatMap((role) => experiment[role] ?? []);

/** The columns, other than those in `ROLES`, that must exist for the experiment to train. */
export const listedNames = (experiment: Experiment): string[] => [
  ...(experiment.features ?? []),
  ...experiment.exclude,
  ...experiment.include,
  ...constrainedNames(experiment),
];

/**
 * Renames `columns` in every setting. `newName` returns the new name, null to remove the column, or any other name
 * unchanged. A column in one of the `ROLES` is never removed.
 */
export function withNewNames(
  experiment: Experiment,
  columns: string[],
  newName: (name: string) => string | null,
): Experiment {
  const list = (names: string[]) => names.flatMap((name) => newName(name) ?? []);
  const { features, increasing, decreasing, keepCodes, topColumns, edits } = experiment;
  const roles = ROLES.map((role) => [role, experiment[role] && (newName(experiment[role]) ?? experiment[role])]);
  return {
    ...experiment,
    ...(Object.fromEntries(roles) as Partial<Experiment>),
    features: features && list(features),
    exclude: list(experiment.exclude),
    include: list(experiment.include),
    increasing: increasing && list(increasing),
    decreasing: decreasing && list(decreasing),
    keepCodes: keepCodes && list(keepCodes),
    topColumns: topColumns && { ...topColumns, kept: list(topColumns.kept) },
    columns: experiment.columns.flatMap((column) => list([column.name]).map((name) => ({ ...column, name }))),
    edits: renamedEdits(edits, columns, newName),
  };
}

/** For each role, the fix that trains without its column. */
export const WITHOUT_ROLE = {
  weight: { does: 'weighted the rows', label: 'Train without weights', patch: { weight: undefined } },
  exposure: {
    does: 'was the exposure',
    label: 'Train without an exposure',
    patch: { exposure: undefined, criterion: undefined, edits: [] },
  },
  splitColumn: { does: 'chose the test rows', label: 'Split automatically', patch: AUTOMATIC_SPLIT },
};
