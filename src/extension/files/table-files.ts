import { EXTENSIONS } from '../../core/read/file-format';

/** An old .xls is among them, so that its reader can name the way out. */
const ENDINGS = [...Object.values(EXTENSIONS).flat(), 'txt', 'tab', 'xls'];

export const mayBeTable = (path: string): boolean =>
  ENDINGS.some((ending) => path.toLowerCase().endsWith(`.${ending}`));

/** Dialogs match only the last part of an ending such as csv.gz. */
export const TABLE_FILTER = { Tables: [...new Set(ENDINGS.map((ending) => ending.replace(/.*\./, '')))] };
