import { posix } from 'node:path';
import { importable } from '../../core/export/formats';

/** In UTF-8 this leaves room under the usual limit of 255 bytes. */
const LONGEST_PART = 40;

/** Such as penguins-roc-curves.svg, or penguins_tree_python.py. `name` may hold any text, column names too. */
export function suggestedName(dataFile: string, name: string, extension: string): string {
  const words = name.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  const part = [...words.join('-')].slice(0, LONGEST_PART).join('').replace(/-$/, '');
  const stem = [posix.parse(dataFile).name, part].filter(Boolean).join('-');
  return `${extension === 'py' ? importable(stem) : stem}.${extension}`;
}

/** The name itself, then such as penguins-2.csv. */
export function numberedName(file: string, number: number): string {
  const { name, ext } = posix.parse(file);
  return number > 1 ? `${name}-${number}${ext}` : file;
}
