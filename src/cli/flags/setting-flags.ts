import { Option } from 'commander';
import * as z from 'zod';
import { askedSchema, type Experiment, problemSchema, readingSchema, RECORDS } from '../../core/experiment';
import { columnFlags, renameFlag } from './pair-flags';
import type { SettingFlag } from './setting-flag';
import { joinNames, numberOrText, shellWord, splitNames } from './values';
import { settingName } from '../../core/setting-names';

type Key = keyof Experiment;

const PLACEHOLDERS: Partial<Record<Key, string>> = {
  target: 'column',
  positive: 'class',
  exposure: 'column',
  weight: 'column',
  splitBy: 'rule',
  splitColumn: 'column',
  testValue: 'value',
  missingCode: 'value',
  testFile: 'file',
  testEncoding: 'name',
  encoding: 'name',
  delimiter: 'character',
  testSize: 'share',
  threshold: 'probability',
  maxDepth: 'n|none|auto',
};

function switchFlag(key: Key, description: string, byDefault: unknown): SettingFlag {
  const [on, off] = [`--${settingName(key)}`, `--no-${settingName(key)}`];
  return {
    options: [new Option(on, description), new Option(off, `The opposite of ${on}.`).hideHelp(byDefault === false)],
    read: (parsed) => parsed[key],
    write: (value) => [value ? on : off],
  };
}

function listFlag(key: Key, description: string): SettingFlag {
  const flag = `--${settingName(key)}`;
  const option = new Option(`${flag} <${PLACEHOLDERS[key] ?? 'a,b'}>`, description);
  return {
    options: [option.argParser((text, earlier: string[] = []) => [...earlier, ...splitNames(text)])],
    read: (parsed) => parsed[key],
    write: (names: string[]) => names.map((name) => `${flag} ${shellWord(joinNames([name]))}`),
  };
}

function valueFlag(key: Key, description: string, type: z.ZodType): SettingFlag {
  const flag = `--${settingName(key)}`;
  const isText = type instanceof z.ZodString || type instanceof z.ZodEnum;
  const option = new Option(`${flag} <${PLACEHOLDERS[key] ?? (isText ? 'name' : 'n')}>`, description);
  if (!isText) option.argParser(numberOrText);
  // A tab is hard to type and impossible to see.
  if (key === 'delimiter') option.argParser((text) => (text === 'tab' || text === '\\t' ? '\t' : text));
  return {
    options: [option],
    read: (parsed) => parsed[key],
    write: (value: string | number) => [`${flag} ${value === '\t' ? 'tab' : shellWord(String(value))}`],
  };
}

function flagFor(key: Key): SettingFlag {
  if (key === 'columns') return columnFlags();
  if (key === 'rename') return renameFlag();
  const field = askedSchema.shape[key];
  const type = 'unwrap' in field ? field.unwrap() : field;
  if (type instanceof z.ZodArray) return listFlag(key, field.description ?? '');

  const byDefault = field instanceof z.ZodDefault ? (field.def.defaultValue as string | number | boolean) : undefined;
  const help = [field.description];
  if (type instanceof z.ZodEnum) help.push(`One of ${type.options.join(', ')}.`);
  if (byDefault !== undefined && byDefault !== false) help.push(`Default: ${byDefault === true ? 'on' : byDefault}.`);
  const description = help.join(' ');
  return type instanceof z.ZodBoolean ? switchFlag(key, description, byDefault) : valueFlag(key, description, type);
}

const keysOf = (settings: object) =>
  (Object.keys(settings) as Key[]).filter((key) => !RECORDS.includes(key) && key !== 'edits');

function helpGroup(key: Key): string {
  if (key in readingSchema.shape) return 'Reading the file:';
  return key in problemSchema.shape ? 'Target, columns and rows:' : 'The model:';
}

/** The flags for the settings of `schema`, which is the experiment's or a part of it. */
export const optionsFor = (schema: z.ZodObject): Option[] =>
  keysOf(schema.shape).flatMap((key) => flagFor(key).options.map((option) => option.helpGroup(helpGroup(key))));

/** The settings of `schema` that flags were given for, unchecked. */
export function settingsFrom(schema: z.ZodObject, parsed: Record<string, unknown>): object {
  const entries = keysOf(schema.shape).map((key) => [key, flagFor(key).read(parsed)] as const);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/** What to change on the command line so that `patch` replaces its part of `settings`. */
export function flagChanges(settings: Partial<Experiment>, patch: Partial<Experiment>) {
  const changes = { add: [] as string[], remove: [] as string[] };
  for (const key of keysOf(patch)) {
    const [before, after] = [settings[key], patch[key]].map((value) =>
      value === undefined ? [] : flagFor(key).write(value),
    );
    changes.add.push(...after.filter((flag) => !before.includes(flag)));
    // Repeating a flag adds to a list, but replaces any other value.
    if (Array.isArray(patch[key]) || patch[key] === undefined) {
      changes.remove.push(...before.filter((flag) => !after.includes(flag)));
    }
  }
  return changes;
}
