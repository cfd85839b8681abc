import { createHash } from 'node:crypto';

/** A number from 0 up to 1 that depends only on its row and column. */
export const draw = (row, column) => createHash('sha256').update(`${row} ${column}`).digest().readUInt32LE() / 2 ** 32;
