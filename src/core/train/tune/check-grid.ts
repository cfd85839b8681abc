import { InputError } from '../../errors';
import { type Experiment, tunedSchema } from '../../experiment';
import { appliesTo, shortName } from '../../kinds';
import { formatCount } from '../../numbers';
import { parseSettings } from '../../parse-settings';
import { settingName } from '../../setting-names';
import { say, setting } from '../../wording';
import { listOf, quoted } from '../../words';
import { gridSize, MOST_CANDIDATES } from './grid';
import { type Axis, isGiven, sortedTunedValues, TUNED_NAMES } from './settings';

/** A grid as the user wrote it. A name is a setting's, or its flag's. */
export type GridInput = { name: string; values: unknown[] }[];

/** If a setting is listed twice, its values are merged. */
export function checkGrid(grid: GridInput, experiment: Experiment): Axis[] {
  const names = TUNED_NAMES.filter((name) => appliesTo(experiment.model, name));
  const axes = new Map<Axis['name'], Axis>();
  for (const listed of grid) {
    const name = names.find((known) => known === listed.name || settingName(known) === listed.name);
    if (!name) {
      const choices = listOf(names.map(settingName), 'or');
      throw new InputError(
        `A ${shortName(experiment.model)} has no setting ${quoted(listed.name)} to tune; choose ${choices}.`,
      );
    }
    if (isGiven(experiment, name)) {
      throw new InputError(say`The setting ${setting(name)} is both given and in the grid; remove one of the two.`);
    }
    if (listed.values.length === 0) {
      throw new InputError(say`The grid has no value for ${setting(name)}; list at least one.`);
    }
    const values = listed.values.map((value) => parseSettings(tunedSchema, { [name]: value })[name]);
    axes.set(name, { name, values: sortedTunedValues([...(axes.get(name)?.values ?? []), ...values]) });
  }
  const checked = names.flatMap((name) => axes.get(name) ?? []);
  if (gridSize(checked) <= MOST_CANDIDATES) return checked;
  const [size, most] = [gridSize(checked), MOST_CANDIDATES].map(formatCount);
  throw new InputError(`The grid has ${size} points; list fewer values, for ${most} points at most.`);
}
