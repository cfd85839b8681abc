import type { Notice } from '../notice';
import { listOf, plural, quoted } from '../words';

/** Nobody reads more notices of one kind, and thousands of them would take more memory than the table. */
const MOST_ALIKE = 200;
const NAMES_SHOWN = 5;

/** The notices about single columns. Past a point, those of one kind become a list of their columns. */
export class ColumnNotices {
  private readonly listed: { field: number; notice: Notice }[] = [];
  private readonly kinds = new Map<string, { first: Notice; count: number; others: string[] }>();

  add({ name, field }: { name: string; field: number }, notice: Notice): void {
    const kind = this.kinds.get(notice.code) ?? { first: notice, count: 0, others: [] };
    this.kinds.set(notice.code, kind);
    if (kind.count++ < MOST_ALIKE) this.listed.push({ field, notice });
    else kind.others.push(name);
  }

  /** In the order of their columns. */
  all(): Notice[] {
    const lists = [...this.kinds.values()].filter(({ others }) => others.length > 0);
    return [
      ...this.listed.toSorted((a, b) => a.field - b.field).map(({ notice }) => notice),
      ...lists.map(({ first: { code, severity, message }, others }) => {
        const names = listOf(others.slice(0, NAMES_SHOWN).map(quoted), 'and', NAMES_SHOWN, others.length);
        const lead = `For ${plural(others.length, 'more column')} (${names}) there is a notice like this one:`;
        return { code, severity, column: null, columns: others, message: `${lead} ${message}` };
      }),
    ];
  }
}

/** The columns that have a notice of one of these kinds. */
export const columnsWithNotice = (notices: readonly Notice[], ...codes: string[]): string[] =>
  notices.flatMap(({ code, column, columns }) => (codes.includes(code) ? (columns ?? column ?? []) : []));
