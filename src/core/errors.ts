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
