import { looksLikeText } from '../../table/label-column';
import type { LabelColumn } from '../../table/table';
import type { Finding } from './finding';
import type { Judged } from './judged';
import { countLabels } from './value-counts';

const SPACE = 0x20;

/** The reader judged the type from every row, so it is judged again where only some rows may have a say. */
export function findFreeText(column: LabelColumn, judged: Judged, typeIsChosen: boolean): Finding | null {
  const isText = typeIsChosen || judged.count === judged.rowCount ? column.type === 'text' : isTextIn(column, judged);
  return isText ? { reason: 'free-text', says: 'is text that hardly repeats' } : null;
}

function isTextIn(column: LabelColumn, judged: Judged): boolean {
  const { bytes, offsets } = column.levels;
  const { counts } = countLabels(column, judged);
  let distinct = 0;
  let filled = 0;
  let spaces = 0;
  for (let level = 0; level < counts.length; level++) {
    if (counts[level] > 0) distinct++;
    filled += counts[level];
    for (let at = offsets[level]; at < offsets[level + 1]; at++) if (bytes[at] === SPACE) spaces += counts[level];
  }
  return looksLikeText(distinct, filled, spaces);
}
