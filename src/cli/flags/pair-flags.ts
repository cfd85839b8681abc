import { Option } from 'commander';
import { type Experiment, experimentSchema } from '../../core/experiment';
import type { SettingFlag } from './setting-flag';
import { joinPair, shellWord, splitPair } from './values';
import { settingName } from '../../core/setting-names';

type Pair = [string, string];

function pairOption(key: string, form: string, description: string): Option {
  const flag = `--${settingName(key)}`;
  return new Option(`${flag} <${form}>`, `${description} Repeatable.`).argParser((text, earlier: Pair[] = []) => [
    ...earlier,
    splitPair(text, `${flag} ${form}`),
  ]);
}

const writePair = (key: string, name: string, value: string) =>
  `--${settingName(key)} ${shellWord(joinPair(name, value))}`;

export const renameFlag = (): SettingFlag => ({
  options: [pairOption('rename', 'old=new', experimentSchema.shape.rename.description ?? '')],
  read: (parsed) => (parsed.rename as Pair[] | undefined)?.map(([from, to]) => ({ from, to })),
  write: (renames: Experiment['rename']) => renames.map(({ from, to }) => writePair('rename', from, to)),
});

const columnShape = experimentSchema.shape.columns.unwrap().element.shape;

type Override = Exclude<keyof typeof columnShape, 'name'>;

const OVERRIDES: Record<Override, string> = {
  type: "A column's type",
  decimal: "A column's decimal mark",
  dateOrder: "The order of day and month in a column's dates",
};
const overrides = Object.keys(OVERRIDES) as Override[];

/** --type, --decimal and --date-order, which together make up the setting `columns`. */
export const columnFlags = (): SettingFlag => ({
  options: overrides.map((key) =>
    pairOption(
      key,
      `column=${key === 'dateOrder' ? 'order' : key}`,
      `${OVERRIDES[key]}: ${columnShape[key].unwrap().options.join(', ')}.`,
    ),
  ),
  read(parsed) {
    const byName = new Map<string, object>();
    for (const key of overrides) {
      for (const [name, value] of (parsed[key] ?? []) as Pair[]) {
        byName.set(name, { name, ...byName.get(name), [key]: value });
      }
    }
    return byName.size > 0 ? [...byName.values()] : undefined;
  },
  write: (columns: Experiment['columns']) =>
    columns.flatMap((column) =>
      overrides.flatMap((key) => (column[key] ? writePair(key, column.name, column[key]) : [])),
    ),
});
