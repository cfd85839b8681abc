import { normalizeName } from '../../cells/spelling-key';
import type { ProblemSettings } from '../../experiment';
import type { Fix, Notice } from '../../notice';
import { formatCount } from '../../numbers';
import { textOfCell } from '../../table/cell-text';
import type { Column } from '../../table/table';
import { quotingCells, say } from '../../wording';
import { listOf, quoted } from '../../words';
import type { Finding } from './finding';

const MOST_OF_A_KIND = 8;
const NAMES_SHOWN = 5;

export const listOfColumns = (columns: Column[]): string =>
  listOf(
    columns.slice(0, NAMES_SHOWN).map(({ name }) => quoted(name)),
    'and',
    NAMES_SHOWN,
    columns.length,
  );

export function leaveOutFix(columns: Column[], { features, include, exclude }: ProblemSettings): Fix {
  const names = columns.map(({ name }) => name);
  const gone = new Set(names.map(normalizeName));
  const without = (list: string[]) => list.filter((name) => !gone.has(normalizeName(name)));
  return {
    label: columns.length === 1 ? 'Leave it out' : 'Leave them out',
    patch: {
      include: without(include),
      ...(features ? { features: without(features) } : { exclude: [...exclude, ...names] }),
    },
  };
}

/** One notice per column, or one for many columns that share a reason. `include` is null before training. */
export function leftOutNotices(findings: Map<Column, Finding>, include: string[] | null): Notice[] {
  const byReason = new Map<string, Column[]>();
  findings.forEach(({ reason }, column) => {
    const kind = byReason.get(reason);
    if (kind) kind.push(column);
    else byReason.set(reason, [column]);
  });
  return [...byReason].flatMap(([code, kind]) =>
    (kind.length > MOST_OF_A_KIND ? [kind] : kind.map((column) => [column])).map((columns): Notice => {
      const [{ name }, others] = [columns[0], columns.slice(1)];
      const { says = '', cell } = findings.get(columns[0]) ?? {};
      const value = cell === undefined ? '' : ` ${quoted(textOfCell(columns[0], cell))}`;
      const alike =
        others.length > 0
          ? `, as ${include ? 'were' : 'are'} ${formatCount(others.length)} like it (${listOfColumns(others)})`
          : '';
      const cause = value ? quotingCells(`${says}${value}`, 'has only one value') : says;
      const outcome = include ? 'was left out' : 'is left out by default';
      const patch = include && { include: [...include, ...columns.map((column) => column.name)] };
      return {
        code,
        severity: 'info',
        column: name,
        ...say`${quoted(name)} ${cause}, and ${outcome}${alike}.`,
        ...(patch && { fixes: [{ label: others.length > 0 ? 'Use them' : 'Use it', patch }] }),
      };
    }),
  );
}
