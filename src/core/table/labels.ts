import { shared, sharedCopy } from '../shared-arrays';
import type { Labels } from './table';

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** Each text as UTF-8 with a NUL after it. */
export const encodeTexts = (texts: readonly string[]): Uint8Array =>
  encoder.encode(texts.length > 0 ? `${texts.join('\0')}\0` : '');

export const decodeTexts = (bytes: Uint8Array): string[] => decoder.decode(bytes).split('\0').slice(0, -1);

/** The place after the NUL that ends the text at `start`. */
export function afterText(bytes: Uint8Array, start: number): number {
  let at = start;
  while (bytes[at] !== 0) at++;
  return at + 1;
}

export function packLabels(labels: readonly string[]): Labels {
  const bytes = sharedCopy(Uint8Array, encodeTexts(labels));
  const starts = shared(Uint32Array, labels.length);
  for (let label = 1; label < labels.length; label++) starts[label] = afterText(bytes, starts[label - 1]);
  return { bytes, starts };
}

export const labelCount = (labels: Labels): number => labels.starts.length;

export const labelAt = ({ bytes, starts }: Labels, index: number): string =>
  decoder.decode(bytes.subarray(starts[index], afterText(bytes, starts[index]) - 1));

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
