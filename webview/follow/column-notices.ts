import type { Experiment } from '../../src/core/experiment';
import type { Fix, Notice } from '../../src/core/notice';
import type { ColumnPrint } from '../../src/core/table/column-prints';
import { matchColumns } from '../../src/core/table/names';
import { listOf, quoted } from '../../src/core/words';
import { columnPatch } from '../settings/patches';
import { listedNames, ROLES, withNewNames, WITHOUT_ROLE } from './column-settings';
import { type ColumnNews, columnOf } from './follow-columns';

const MOST_NAMED = 5;

const named = (names: string[], conjunction: 'and' | 'or') => listOf(names.map(quoted), conjunction, MOST_NAMED);

const warning = (code: string, message: string, fixes?: Fix[]): Notice => ({
  code,
  severity: 'warning',
  column: null,
  message,
  fixes,
});

/** Notices that explain how the settings were changed to match the file's columns. */
export function newsNotices({ renamed, gone, heldBack }: ColumnNews, barred: string[], experiment: Experiment) {
  const notices: Notice[] = [];
  const stillOut = heldBack.filter((name) => experiment.exclude.includes(name));
  if (stillOut.length > 0) {
    const [is, it] = stillOut.length === 1 ? ['is', 'it'] : ['are', 'one'];
    const message = `${named(stillOut, 'and')} ${is} new and left out, since ${it} may be ${named(barred, 'or')}, which was left out of the model.`;
    const fixes = stillOut
      .slice(0, MOST_NAMED)
      .map((name) => ({ label: `Use ${quoted(name)}`, patch: columnPatch(experiment, name, true) }));
    notices.push(warning('column-held-back', message, fixes));
  }
  if (gone.length > 0) {
    const message = `The file no longer has ${named(gone, 'or')}, so the settings for ${gone.length === 1 ? 'it' : 'them'} were removed.`;
    notices.push(warning('column-gone', message));
  }
  if (renamed.length > 0) {
    const changes = renamed.map(([from, to]) => `${quoted(from)} is now ${quoted(to)}`);
    const message = `In the file, ${listOf(changes, 'and', MOST_NAMED)}; the settings have followed.`;
    notices.push(warning('column-renamed', message));
  }
  return notices;
}

/** Notices for settings that name a missing column. Their fixes are offered, never applied automatically. */
export function lackingNotices(experiment: Experiment, columns: ColumnPrint[]): Notice[] {
  const notices = ROLES.flatMap((role) => {
    const name = experiment[role];
    if (role === 'target' || name === undefined || columnOf(columns, name)) return [];
    const { does, ...fix } = WITHOUT_ROLE[role];
    return warning('role-lacking', `${quoted(name)} ${does}. Choose another column in the settings, or go on.`, [fix]);
  });
  const listed = [...new Set(listedNames(experiment))];
  const found = matchColumns({ columns }, listed);
  const lacking = listed.filter((name, at) => !found[at] && !columnOf(columns, name));
  if (lacking.length === 0) return notices;
  const patch = withNewNames(experiment, lacking, (name) => (lacking.includes(name) ? null : name));
  const leftOut = lacking.some((name) => experiment.exclude.includes(name));
  const message =
    `The settings name ${named(lacking, 'and')}, which the file does not have.` +
    (leftOut ? ' If a column that was left out has a new name, untick that in the settings first.' : '');
  return [...notices, warning('column-lacking', message, [{ label: 'Remove from the settings', patch }])];
}
