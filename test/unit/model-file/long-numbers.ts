import { toCsv } from '../../support/session';

/** Numbers of full precision that plain arithmetic repeats on any engine. A fixture was saved from these rows. */
export const longNumbers = toCsv(
  ['a', 'b', 'y'],
  Array.from({ length: 360 }, (_, i) => {
    const [a, b, noise] = [7919, 6007, 4001].map((prime) => ((i + 1) ** 3 % prime) / prime);
    return [a, i % 40 === 0 ? '' : b - 0.5, 5 * a * a + 3 * b + noise];
  }),
);
