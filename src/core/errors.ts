/** The user's input cannot be used. The message is one sentence that names the cause and the way out. */
export class InputError extends Error {
  override name = 'InputError';
}

/** The work was cancelled or superseded. */
export class Cancelled extends Error {
  override name = 'Cancelled';

  constructor() {
    super('Cancelled.');
  }
}
