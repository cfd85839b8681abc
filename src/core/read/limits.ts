import { InputError } from '../errors';
import { MOST_ROWS } from '../experiment';
import { type Notice, NoticedError } from '../notice';
import { formatCount } from '../numbers';
import { either, lineNumber, say, setting, type Wording } from '../wording';
import { OFFERED_SAMPLE, sampleFix } from './sample-fix';

const MB = 2 ** 20;
export const MOST_BYTES = 2 * 2 ** 30;
export { MOST_ROWS };
export const MOST_COLUMNS = 50_000;
export const MOST_RECORD_BYTES = 16 * MB;
/** How many more cells a table may have than its file has bytes. */
const SPARE_CELLS = 2_000_000;

/** Lines are counted in 32 bits. */
export const MOST_LINES = 2 ** 32 - 1;

/** A file that is too large to read whole. For training, `offerSample` replaces the advice to split it. */
export class TooLarge extends InputError {
  constructor(readonly reason: Wording) {
    super(say`${reason}; split it into smaller files.`);
  }
}

export const tooLargeNotice = (error: unknown): Notice | undefined =>
  error instanceof NoticedError ? error.notices.find(({ code }) => code === 'too-large') : undefined;

/** An error with one notice, `too-large`, whose fix is to take a sample. */
export function offerSample(cause: Wording, sample = OFFERED_SAMPLE): NoticedError {
  const how = either({ terminal: `with --sample ${sample}`, editor: say`under ${setting('sample')}` });
  const message = 'A sample can be drawn from a file of any size.';
  return new NoticedError(say`${cause}; ask for a random sample of its rows ${how}.`, [
    { code: 'too-large', severity: 'info', column: null, message, fixes: [sampleFix(sample)] },
  ]);
}

export function checkFileSize(bytes: number): void {
  if (bytes < MOST_BYTES) return;
  throw new TooLarge(say`The file is ${(bytes / 2 ** 30).toFixed(1)} GB and the limit is 2 GB`);
}

export function checkSampleSize(bytes: number, rows: number): void {
  if (bytes < MOST_BYTES) return;
  const fewer = 10 ** Math.floor(Math.log10(Math.max(1, rows / 10)));
  throw offerSample(say`A sample of that many rows passes the limit of 2 GB`, Math.min(fewer, OFFERED_SAMPLE));
}

export const tooManyLines = (): InputError =>
  new TooLarge(say`The file passes the limit of ${formatCount(MOST_LINES)} lines`);

/** Rejects a file of mostly short rows. Their missing cells take memory but no bytes, so a small file could fill it. */
export function checkCellCount(rows: number, columns: number, bytes: number, firstLine: number): void {
  if (rows * columns <= bytes + SPARE_CELLS) return;
  const wayOut = 'save the file with a delimiter for every empty cell, or with fewer columns';
  throw new InputError(
    say`Most rows are far shorter than the ${formatCount(columns)} columns of line ${lineNumber(firstLine)}; ${wayOut}.`,
  );
}

export const tooManyRows = (line: number): InputError =>
  new TooLarge(say`The file passes the limit of ${formatCount(MOST_ROWS)} rows at line ${lineNumber(line)}`);

export const tooManyColumns = (line: number, width: number): InputError =>
  new InputError(
    say`Line ${lineNumber(line)} has ${formatCount(width)} cells and the limit is ${formatCount(MOST_COLUMNS)} columns; save the file with fewer columns.`,
  );

export function recordTooLong(line: number): InputError {
  const wayOut = 'check for a stray quote there, or save the file without its longest column';
  return new InputError(
    say`The row on line ${lineNumber(line)} is longer than the limit of ${MOST_RECORD_BYTES / MB} MB; ${wayOut}.`,
  );
}

/** A sheet's XML is parsed as one string, which holds at most 512 MB. */
export const MOST_WORKBOOK_BYTES = 500 * MB;
/**
 * The cells in 2 GB of doubles. Equal cells compress to almost nothing, so a file's size does not limit their number.
 */
const MOST_CELLS = MOST_BYTES / 8;

export const unpacksTooLarge = (limit: number): InputError =>
  new TooLarge(
    say`The file unpacks to more than the limit of ${limit < 2 ** 30 ? `${limit / MB} MB` : `${limit / 2 ** 30} GB`}`,
  );

/** Checks the size that a file declares in its metadata, before it is unpacked. */
export function checkUnpackedSize(rows: number, columns: number, bytes: number): void {
  if (bytes >= MOST_BYTES || rows * columns > MOST_CELLS) throw unpacksTooLarge(MOST_BYTES);
  if (rows > MOST_ROWS)
    throw new TooLarge(say`The file has ${formatCount(rows)} rows and the limit is ${formatCount(MOST_ROWS)}`);
  if (columns <= MOST_COLUMNS) return;
  throw new InputError(
    `The file has ${formatCount(columns)} columns and the limit is ${formatCount(MOST_COLUMNS)}; save it with fewer columns.`,
  );
}
