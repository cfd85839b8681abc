import { shared, sharedCopy } from '../shared-arrays';
import { type Alphabet, fromRanks, toRanks } from './alphabet';
import type { Labels } from './table';

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

const joined = (texts: readonly string[]): string => [...texts, ''].join('\0');

/** Each text with a NUL after it. Null where one has a letter that the alphabet lacks. */
export const encodeTexts = (texts: readonly string[], alphabet: Alphabet | undefined): Uint8Array | null =>
  alphabet ? toRanks(joined(texts), alphabet) : encoder.encode(joined(texts));

export const decodeText = (bytes: Uint8Array, alphabet: Alphabet | undefined): string =>
  decoder.decode(alphabet ? fromRanks(bytes, alphabet) : bytes);

/** `split` would add every text of two letters to V8's table of names, where millions linger. */
export function splitTexts(text: string): string[] {
  const texts: string[] = [];
  for (let start = 0, end; (end = text.indexOf('\0', start)) >= 0; start = end + 1) texts.push(text.slice(start, end));
  return texts;
}

/** The place after the NUL that ends the text at `start`. */
export function afterText(bytes: Uint8Array, start: number): number {
  let at = start;
  while (bytes[at] !== 0) at++;
  return at + 1;
}

export function packLabels(labels: readonly string[]): Labels {
  const bytes = sharedCopy(Uint8Array, encoder.encode(joined(labels)));
  const starts = shared(Uint32Array, labels.length);
  for (let label = 1; label < labels.length; label++) starts[label] = afterText(bytes, starts[label - 1]);
  return { bytes, starts };
}

export const labelCount = (labels: Labels): number => labels.starts.length;

export const labelAt = ({ bytes, starts, alphabet }: Labels, index: number): string =>
  decodeText(bytes.subarray(starts[index], afterText(bytes, starts[index]) - 1), alphabet);

/** A text is judged by so many of its first bytes. Every step on the whole of a huge one would make another copy. */
export const JUDGED_BYTES = 2 ** 17;

/** As much of the text at `start` as is judged. */
export const judgedText = (bytes: Uint8Array, start: number, alphabet: Alphabet | undefined): string =>
  decodeText(bytes.subarray(start, Math.min(afterText(bytes, start) - 1, start + JUDGED_BYTES)), alphabet);

export const judgedLabelAt = ({ bytes, starts, alphabet }: Labels, index: number): string =>
  judgedText(bytes, starts[index], alphabet);

export const labelList = (labels: Labels): string[] =>
  Array.from({ length: labelCount(labels) }, (_, index) => labelAt(labels, index));

/** The bytes that the labels take side by side, or Infinity past `most`. */
export function sizeOfLabels({ bytes, starts }: Labels, most: number): number {
  let size = 0;
  for (let label = 0; label < starts.length && size <= most; label++) {
    size += afterText(bytes, starts[label]) - starts[label];
  }
  return size > most ? Infinity : size;
}

/** Copies the labels side by side from `start` on, notes in `places` where each now is, and returns the end. */
export function copyLabels({ bytes, starts }: Labels, into: Uint8Array, start: number, places?: Uint32Array): number {
  let to = start;
  for (let label = 0; label < starts.length; label++) {
    let from = starts[label];
    if (places) places[label] = to;
    while ((into[to++] = bytes[from++]) !== 0);
  }
  return to;
}
