import { Cancelled, InputError } from '../../core/errors';

/** An error on its way between threads, where it would otherwise lose its class. */
export interface Failure {
  name: string;
  message: string;
  stack?: string;
}

export function toFailure(error: unknown): Failure {
  const { name, message, stack } = error instanceof Error ? error : new Error(String(error));
  return { name, message, stack };
}

export function fromFailure({ name, message, stack }: Failure): Error {
  if (name === 'Cancelled') return new Cancelled();
  return Object.assign(name === 'InputError' ? new InputError(message) : new Error(message), { stack });
}
