import { toCsv } from '../../support/session';

/** Waits that are longest in the afternoon. Fixtures were saved from these rows. */
export const clockTimes = toCsv(
  ['arrival', 'wait'],
  Array.from({ length: 200 }, (_, i) => {
    const hour = (7 * i) % 24;
    return [`${hour}:${10 + hour}`, 20 - Math.abs(hour - 15) + (i % 3)];
  }),
);
