import { EXTENSIONS } from '../../core/read/file-format';

/** .xls is unsupported but listed, so that the reader can tell the user how to convert it. */
const ENDINGS = [...Object.values(EXTENSIONS).flat(), 'txt', 'tab', 'xls'];

export const mayBeTable = (path: string): boolean =>
  ENDINGS.some((ending) => path.toLowerCase().endsWith(`.${ending}`));

/** Dialogs match only the last part of an extension such as csv.gz. */
export const TABLE_FILTER = { Tables: [...new Set(ENDINGS.map((ending) => ending.replace(/.*\./, '')))] };
