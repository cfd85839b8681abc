import { InputError } from '../errors';
import type { ModelSettings } from '../model/model';
import type { Problem } from '../prepare/problem';
import type { Target } from '../prepare/target/target';
import { CONSTRAINT_KEYS, constrainedNames } from '../setting-names';
import { findColumn } from '../table/names';
import { isOrdered } from '../table/table';
import { joined, say, setting } from '../wording';
import { quoted } from '../words';

export type Constraints = Pick<ModelSettings, 'increasing' | 'decreasing'>;

export const isConstrained = (settings: Constraints): boolean => constrainedNames(settings).length > 0;

/** The monotonic constraints that were asked for, checked, and under the names that the file gives their columns. */
export function resolveConstraints(asked: Constraints, problem: Problem): Constraints {
  const resolved: Constraints = {};
  for (const key of CONSTRAINT_KEYS) {
    const names = asked[key]?.map((name) => constrainedColumn(key, name, problem));
    if (names?.length) resolved[key] = [...new Set(names)];
  }
  const both = resolved.increasing?.find((name) => resolved.decreasing?.includes(name));
  if (both === undefined) return resolved;
  throw new InputError(
    say`${quoted(both)} is in both ${setting('increasing')} and ${setting('decreasing')}; take it out of one.`,
  );
}

function constrainedColumn(key: keyof Constraints, asked: string, { table, train, target }: Problem): string {
  if (target.classes.length > 2) {
    throw new InputError(
      joined(
        say`The setting ${setting(key)} needs a number or two classes to predict, `,
        say`but ${quoted(target.name)} has ${target.classes.length} classes; clear it, or name a positive class.`,
      ),
    );
  }
  const { name } = findColumn(table, asked);
  const column = train.columns.find((used) => used.name === name);
  if (column && isOrdered(column)) return name;
  throw new InputError(
    column
      ? say`${quoted(name)} is a ${column.type} column, whose values have no order; take it out of ${setting(key)}.`
      : say`The model does not use ${quoted(name)}; include that column, or take it out of ${setting(key)}.`,
  );
}

/** Users constrain the positive class but trees hold the share of class 1, so a positive class 0 flips the signs. */
export function directionsOf({ increasing = [], decreasing = [] }: Constraints, target: Target): Map<string, number> {
  const up = target.positive === 0 ? -1 : 1;
  return new Map([...increasing.map((name) => [name, up] as const), ...decreasing.map((name) => [name, -up] as const)]);
}
