import { formatCount } from '../../src/core/numbers';
import { formatOf, isDelimited } from '../../src/core/read/file-format';
import type { FileLine } from '../../src/core/selection/places';
import { createStore } from './store';

/** The names of the panel's files, which tell their formats. */
export const fileNames = createStore<{ data: string; test?: string }>({ data: '' });

function nameOf(inTestFile: boolean): string {
  const { data, test = data } = fileNames.get();
  return inTestFile ? test : data;
}

/** Whether an editor can show the file, and so highlight its rows and put a cursor on them. */
export const opensAsText = (inTestFile = false): boolean => formatOf(nameOf(inTestFile)) === 'text';

/** Text files have lines, and other formats have rows. A sheet's rows are numbered as in the spreadsheet. */
export const placeWord = (inTestFile = false): 'Line' | 'Row' => (isDelimited(nameOf(inTestFile)) ? 'Line' : 'Row');

/** Such as "Line 12" or "Row 12". */
export const placeName = (line: number, inTestFile = false): string => `${placeWord(inTestFile)} ${formatCount(line)}`;

export const placeInWords = ({ line, inTestFile }: FileLine): string =>
  inTestFile ? `Test file, ${placeName(line, true).toLowerCase()}` : placeName(line);
