import { sharedCopy } from '../shared-arrays';
import { Decimals } from './decimals';
import { Integers, type Lane, readLanes, writeLanes } from './streams';

// The training values that every group of trees may refer to: a list for each feature.

const listStreams = (next: () => Lane) => ({ lengths: new Integers(next), values: new Decimals(next) });

export const packListed = (listed: Float64Array[]): Uint8Array[] =>
  writeLanes(listStreams, ({ lengths, values }) => {
    for (const list of listed) {
      lengths.write(list.length);
      values.write(list, null);
    }
  });

export const unpackListed = (lanes: Uint8Array[], featureCount: number): Float64Array[] =>
  readLanes(lanes, listStreams, ({ lengths, values }) =>
    Array.from({ length: featureCount }, () => {
      const list = values.read(lengths.read(), null);
      return list.length > 0 ? sharedCopy(Float64Array, list) : list;
    }),
  );
