import { opensAsText, placeWord } from '../shared/file-rows';
import { revealCell, useDocument } from '../shared/host';
import { useJob } from '../shared/use-job';
import { readingOf } from '../shared/view';
import { type Notice } from '../../src/core/notice';
import { formatOf } from '../../src/core/read/file-format';
import { piecesOf } from '../../src/core/wording';
import { quoted } from '../../src/core/words';

const MOST_ADDED = 5;

/** The sheet that was read, which the experiment need not name. Undefined unless the file is a workbook. */
function useSheet(isNeeded: boolean): string | undefined {
  const document = useDocument();
  const asks = isNeeded && document !== null && formatOf(document.fileName) === 'workbook';
  const job = useJob('inspect', asks ? { reading: readingOf(document.experiment) } : null, { keepPrevious: false });
  return job.result?.workbook?.sheet;
}

/** A notice's text, followed by its lines if it names none. In a text file, line numbers link to their cells. */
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
  const addsLines = lines.length > 0 && !pieces.includes(lines[0]);
  const sheet = useSheet(addsLines);
  if (addsLines) {
    const more = lines.length > MOST_ADDED ? '…' : '';
    const ending = sheet === undefined ? more || '.' : `${more} of the sheet ${quoted(sheet)}.`;
    const list = lines.slice(0, MOST_ADDED).flatMap((line, at) => (at === 0 ? [line] : [', ', line]));
    pieces.push(` See ${placeWord().toLowerCase()}${lines.length === 1 ? '' : 's'} `, ...list, ending);
  }
  if (!opensAsText()) return <>{pieces.join('')}</>;
  return <>{pieces.map((piece) => (typeof piece === 'number' && lines.includes(piece) ? link(piece) : piece))}</>;
}
