import { InputError } from '../core/errors';
import { piecesOf, type Wording } from '../core/wording';

const inLibraryWords = (wording: Wording): string => piecesOf(wording, 'library').join('');

/** Records to predict stand in no file, so their lines are their places in the list. */
export const aboutRecords = (wording: Wording): string =>
  inLibraryWords(wording).replace(/ on line(s? \d)/g, ' in record$1');

/** A notice or a verdict as plain data, which names keys where the command names flags. */
export function reworded<Worded extends Wording>(worded: Worded, words = inLibraryWords): Omit<Worded, 'parts'> {
  const { parts, ...rest } = worded;
  return { ...rest, message: words(worded) };
}

export const rewordedError = (error: unknown, words = inLibraryWords): unknown =>
  error instanceof InputError ? new InputError(words(error)) : error;
