import type { Notice } from '../../src/core/notice';
import { revealCell } from '../shared/host';

const LIST_OF_LINES = /\blines? \d+(?:(?:, | and )\d+\b(?!(?:,\d{3})* more))*/gi;
const MOST_ADDED = 5;

/** A notice's words, in which its line numbers lead to their cells. Lines that it does not name are added. */
export function NoticeMessage({ notice: { message, column, lines = [] } }: { notice: Notice }) {
  const link = (line: number) => (
    <button
      type="button"
      class="button button-link line-link"
      title={`Show line ${line} in the file`}
      aria-label={`Show line ${line} in the file`}
      onClick={() => revealCell(column, line)}
    >
      {line}
    </button>
  );
  const linked = (list: string) =>
    list.split(/(\d+)/).map((part) => (lines.includes(Number(part)) ? link(Number(part)) : part));

  if (lines.length === 0) return <>{message}</>;
  const named = [...message.matchAll(LIST_OF_LINES)].findLast(([list]) => parseInt(list.split(' ')[1]) === lines[0]);
  if (!named) {
    const list = lines.slice(0, MOST_ADDED).join(', ') + (lines.length > MOST_ADDED ? '…' : '.');
    return (
      <>
        {message} See {lines.length === 1 ? 'line' : 'lines'} {linked(list)}
      </>
    );
  }
  return (
    <>
      {message.slice(0, named.index)}
      {linked(named[0])}
      {message.slice(named.index + named[0].length)}
    </>
  );
}
