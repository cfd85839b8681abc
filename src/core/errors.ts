import type { Notice } from './notice';

/** The user's input cannot be used. The message is one sentence that names the cause and the way out. */
export class InputError extends Error {
  override name = 'InputError';
}

/** A refusal that comes of what these notices report, so that their fixes are a way out. */
export class NoticedError extends InputError {
  constructor(
    message: string,
    readonly notices: Notice[],
  ) {
    super(message);
  }
}

/** The file's bytes do not fit the encoding that it was read in, so another encoding is a way out. */
export class WrongEncoding extends InputError {
  constructor(
    message: string,
    readonly line: number,
    readonly inTestFile = false,
  ) {
    super(message);
  }
}

/** The work was cancelled or superseded. */
export class Cancelled extends Error {
  override name = 'Cancelled';

  constructor() {
    super('Cancelled.');
  }
}

/** How V8 and Node say that memory, or the room in one string or collection, has run out. */
const NO_MEMORY =
  /allocation failed|failed to allocate|out.of.memory|Invalid string length|string longer than|maximum size exceeded|ENOMEM/i;

/** A lack of memory is no fault of ours, and becomes a sentence for the user. Any other error stays as it is. */
export const recognised = <Thrown>(error: Thrown): Thrown | InputError =>
  error instanceof Error &&
  !(error instanceof InputError) &&
  NO_MEMORY.test(`${error.message} ${'code' in error ? String(error.code) : ''}`)
    ? new InputError('Coppice ran out of memory; use fewer rows, columns or trees.')
    : error;
