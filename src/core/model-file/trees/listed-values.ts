import { sharedCopy } from '../../shared-arrays';
import { Decimals } from './decimals';
import { Integers, type ByteStream, readStreams } from './streams';

// For a column of long numbers, formats 2 and 3 listed the training values, and stored each threshold as the midpoint
// of two of them.

export const midpoint = (below: number, above: number): number => below / 2 + above / 2;

const listStreams = (next: () => ByteStream) => ({ lengths: new Integers(next), values: new Decimals(next) });

export const unpackListed = (parts: Uint8Array[], featureCount: number): Float64Array[] =>
  readStreams(parts, listStreams, ({ lengths, values }) =>
    Array.from({ length: featureCount }, () => {
      const list = values.read(lengths.read(), null);
      return list.length > 0 ? sharedCopy(Float64Array, list) : list;
    }),
  );
