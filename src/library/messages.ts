import { InputError } from '../core/errors';
import { piecesOf, type Wording } from '../core/wording';

const inLibraryWords = (wording: Wording): string => piecesOf(wording, 'library').join('');

/** Records come from no file, so messages say "in record 3" instead of "on line 3". */
export const aboutRecords = (wording: Wording): string =>
  inLibraryWords(wording).replace(/ on line(s? \d)/g, ' in record$1');

/** Converts a notice or a verdict to plain data, with settings named by their keys instead of their flags. */
export function reworded<Worded extends Wording>(worded: Worded, words = inLibraryWords): Omit<Worded, 'parts'> {
  const { parts, ...rest } = worded;
  return { ...rest, message: words(worded) };
}

export const rewordedError = (error: unknown, words = inLibraryWords): unknown =>
  error instanceof InputError ? new InputError(words(error)) : error;
