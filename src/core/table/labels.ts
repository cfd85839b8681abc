import { shared, sharedCopy } from '../shared-arrays';
import type { Labels } from './table';

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

export function packLabels(labels: readonly string[]): Labels {
  const offsets = shared(Uint32Array, labels.length + 1);
  const room = new Uint8Array(3 * labels.reduce((length, label) => length + label.length, 0));
  labels.forEach((label, i) => {
    offsets[i + 1] = offsets[i] + encoder.encodeInto(label, room.subarray(offsets[i])).written;
  });
  return { bytes: sharedCopy(Uint8Array, room.subarray(0, offsets[labels.length])), offsets };
}

export const labelCount = (labels: Labels): number => labels.offsets.length - 1;

export const labelAt = (labels: Labels, index: number): string =>
  decoder.decode(labels.bytes.subarray(labels.offsets[index], labels.offsets[index + 1]));

export const labelList = (labels: Labels): string[] =>
  Array.from({ length: labelCount(labels) }, (_, index) => labelAt(labels, index));
