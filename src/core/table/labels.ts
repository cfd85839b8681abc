import { partitionPoint } from '../binary-search';
import { shared, sharedCopy } from '../shared-arrays';
import type { Labels } from './table';

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** Each text as UTF-8, with a NUL after it. */
export const encodeTexts = (texts: readonly string[]): Uint8Array => encoder.encode([...texts, ''].join('\0'));

export const decodeTexts = (bytes: Uint8Array): string[] => decoder.decode(bytes).split('\0').slice(0, -1);

/** The place after the NUL that ends the text at `start`. */
function afterText(bytes: Uint8Array, start: number): number {
  let at = start;
  while (bytes[at] !== 0) at++;
  return at + 1;
}

/** Finds the texts in bytes that hold `count` of them. */
export function labelsIn(bytes: Uint8Array, count: number): Labels {
  const starts = shared(Uint32Array, count);
  for (let label = 1; label < count; label++) starts[label] = afterText(bytes, starts[label - 1]);
  return { bytes, starts };
}

export const packLabels = (labels: readonly string[]): Labels =>
  labelsIn(sharedCopy(Uint8Array, encodeTexts(labels)), labels.length);

/** A copy of just these labels, in this order. */
export function pickLabels({ bytes, starts }: Labels, indexes: Uint32Array): Labels {
  const size = indexes.reduce((sum, index) => sum + afterText(bytes, starts[index]) - starts[index], 0);
  const picked = shared(Uint8Array, size);
  for (let label = 0, to = 0; label < indexes.length; label++) {
    for (let from = starts[indexes[label]]; (picked[to++] = bytes[from++]) !== 0;);
  }
  return labelsIn(picked, indexes.length);
}

export const labelCount = (labels: Labels): number => labels.starts.length;

export const labelAt = ({ bytes, starts }: Labels, index: number): string =>
  decoder.decode(bytes.subarray(starts[index], afterText(bytes, starts[index]) - 1));

export const labelList = (labels: Labels): string[] =>
  Array.from({ length: labelCount(labels) }, (_, index) => labelAt(labels, index));

/** The index of a label among sorted ones, or -1. Their bytes sort as code points do, so nothing is decoded. */
export function findLabel({ bytes, starts }: Labels, label: string): number {
  const wanted = encodeTexts([label]);
  const compare = (index: number) => {
    let order = 0;
    for (let i = 0; order === 0 && i < wanted.length; i++) order = bytes[starts[index] + i] - wanted[i];
    return order;
  };
  const found = partitionPoint(0, starts.length, (index) => compare(index) < 0);
  return found < starts.length && compare(found) === 0 ? found : -1;
}
