import { listOf, plural, quoted } from '../../words';
import { type Notice } from '../../notice';
import { say } from '../../wording';

/** The most notices with one code that are listed separately. */
const MOST_ALIKE = 200;
const NAMES_SHOWN = 5;

/** Folds the notices past `MOST_ALIKE` of one code into a single notice that lists their columns. */
export function foldNotices(notices: readonly Notice[]): Notice[] {
  const kinds = new Map<string, Notice[]>();
  const listed = notices.filter((notice) => {
    const alike = kinds.get(notice.code) ?? [];
    kinds.set(notice.code, alike);
    return alike.push(notice) <= MOST_ALIKE;
  });
  const lists = [...kinds.values()]
    .filter((alike) => alike.length > MOST_ALIKE)
    .map((alike): Notice => {
      const { code, severity } = alike[0];
      const columns = alike.slice(MOST_ALIKE).flatMap(({ column }) => column ?? []);
      const names = listOf(columns.map(quoted), 'and', NAMES_SHOWN);
      const lead = `For ${plural(columns.length, 'more column')} (${names}) there is a notice like this one:`;
      return { code, severity, column: null, columns, ...say`${lead} ${alike[0]}` };
    });
  return [...listed, ...lists];
}

/** The columns that have a notice of one of these kinds. */
export const columnsWithNotice = (notices: readonly Notice[], ...codes: string[]): string[] =>
  notices.flatMap(({ code, column, columns }) => (codes.includes(code) ? (columns ?? column ?? []) : []));
