import { type Experiment, type Reading } from '../core/experiment';
import { hasSetting, KINDS, OWN_SETTINGS } from '../core/kinds';
import type { Target } from '../core/prepare/target/target';
import { matchColumns } from '../core/table/names';
import { listOf, quoted } from '../core/words';
import type { InspectResult } from '../jobs/data/inspect';
import { settingName } from '../core/setting-names';
import { type Notice } from '../core/notice';

/** A setting's key, and the end of the sentence "It has no effect …", or false if it has an effect. */
export type Ignored = [key: string, where: string | false];

/** The settings that the rest of the experiment makes irrelevant, in every command. */
export function ignoredIn(experiment: Experiment, task: Target['task']): Ignored[] {
  const { model, splitBy, testFile, testSize, features, include, exclude } = experiment;
  const hasNoTest = testSize === 0 && testFile === undefined && splitBy !== 'marker';
  const both = features ? [] : include.filter((name) => exclude.includes(name));
  return [
    ...OWN_SETTINGS.map((key): Ignored => [
      key,
      !hasSetting(model, key) && `on this kind of model, a ${KINDS[model].name}`,
    ]),
    [
      'criterion',
      KINDS[model].hasRounds && task === 'classification' && 'on boosted trees, which fit classes by log loss',
    ],
    ['exclude', features !== undefined && 'where the features are listed'],
    ['include', both.length > 0 && `on ${listOf(both.map(quoted))}, which --exclude leaves out`],
    ['testSize', testFile !== undefined && 'with a test file'],
    ['testSize', splitBy === 'marker' && 'where a column marks the test rows'],
    ['testSheet', testFile === undefined && 'without a test file'],
    ['testEncoding', testFile === undefined && 'without a test file'],
    [
      'testValue',
      splitBy !== 'marker' && !(splitBy === 'auto' && experiment.splitColumn) && 'unless the split is by marker',
    ],
    ['dropRepeats', hasNoTest && 'without test rows'],
    ['stratify', task === 'regression' ? 'on a regression' : splitBy === 'time' && 'on a split by time'],
  ];
}

/** Finds --decimal on columns that are not numbers, and --date-order on columns that are not dates. */
export function ignoredFormats({ columns: overrides }: Reading, inspected: InspectResult): Ignored[] {
  const formats = [
    ['decimal', 'number'],
    ['dateOrder', 'date'],
  ] as const;
  return formats.map(([key, type]) => {
    const names = overrides.filter((override) => override[key]).map(({ name }) => name);
    const others = matchColumns(inspected, names).flatMap((column) =>
      column && column.type !== type ? quoted(column.name) : [],
    );
    return [key, others.length > 0 && `on ${listOf(others)}, not read as ${type}s`];
  });
}

/** One notice that lists the ignored settings that the user gave, as flags (`options`) or in a file (`written`). */
export function ignoredNotices(ignored: Ignored[], options: Record<string, unknown>, written: string[] = []): Notice[] {
  const names = new Map<string, string[]>();
  for (const [key, where] of ignored) {
    const isFlag = options[key] !== undefined;
    if (!where || !(isFlag || written.includes(key))) continue;
    const flag = `--${options[key] === false ? 'no-' : ''}${settingName(key)}`;
    names.set(where, [...(names.get(where) ?? []), isFlag ? flag : `"${key}"`]);
  }
  const clauses = [...names].map(
    ([where, all]) => `${listOf(all)} ${all.length > 1 ? 'have' : 'has'} no effect ${where}`,
  );
  if (clauses.length === 0) return [];
  return [{ code: 'ignored-setting', severity: 'info', column: null, message: `${clauses.join('; ')}.` }];
}

/** For the commands that write to standard output unless they are given a file. */
export const ignoredForce = (options: { out?: unknown; force?: unknown }): Notice[] =>
  ignoredNotices([['force', options.out === undefined && 'without --out']], options);
