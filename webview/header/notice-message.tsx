import { opensAsText, placeWord } from '../shared/file-rows';
import { revealCell } from '../shared/host';
import { type Notice } from '../../src/core/notice';
import { piecesOf } from '../../src/core/wording';

const MOST_ADDED = 5;

/** A notice's words, in which its line numbers lead to their cells in a text file. Lines that it does not name are added. */
export function NoticeMessage({ notice }: { notice: Notice }) {
  const { column, lines = [] } = notice;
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
  const pieces = piecesOf(notice, 'editor');
  if (lines.length > 0 && !pieces.includes(lines[0])) {
    const more = lines.length > MOST_ADDED ? '…' : '.';
    const list = lines.slice(0, MOST_ADDED).flatMap((line, at) => (at === 0 ? [line] : [', ', line]));
    pieces.push(` See ${placeWord().toLowerCase()}${lines.length === 1 ? '' : 's'} `, ...list, more);
  }
  if (!opensAsText()) return <>{pieces.join('')}</>;
  return <>{pieces.map((piece) => (typeof piece === 'number' && lines.includes(piece) ? link(piece) : piece))}</>;
}
