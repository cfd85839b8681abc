import { posix } from 'node:path';
import type { Experiment } from '../../core/experiment';
import { importable } from '../../core/export/formats';
import { isDelimited } from '../../core/read/file-format';

/** In characters. Even in UTF-8 this stays well under the usual file name limit of 255 bytes. */
const LONGEST_PART = 40;

const unpacked = (file: string) => posix.parse(file.replace(/\.gz$/i, ''));

/** The data file's name without its extensions, followed by the words of `name`, which may be any text. */
export function stemOf(dataFile: string, name = ''): string {
  const words = name.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  const part = [...words.join('-')].slice(0, LONGEST_PART).join('').replace(/-$/, '');
  return [unpacked(dataFile).name, part].filter(Boolean).join('-');
}

/** Such as penguins-roc-curves.svg, or penguins_tree_python.py. */
export function suggestedName(dataFile: string, name: string, extension: string): string {
  const stem = stemOf(dataFile, name);
  return `${extension === 'py' ? importable(stem) : stem}.${extension}`;
}

/** The words that distinguish a saved model or experiment from others on the same file. */
export const savedName = ({ sheet = '', target, model }: Experiment): string => `${sheet} ${target} ${model}`;

/** Delimited text keeps its delimiter and its extension. Any other format becomes a CSV. */
export function predictionsName(dataFile: string, sheet?: string): string {
  const ending = isDelimited(dataFile) ? unpacked(dataFile).ext : '.csv';
  return `${stemOf(dataFile, sheet)}-predictions${ending}`;
}

/** Number 1 leaves the name unchanged, and 2 gives a name such as penguins-2.csv. */
export function numberedName(file: string, number: number): string {
  const { name, ext } = posix.parse(file);
  return number > 1 ? `${name}-${number}${ext}` : file;
}
