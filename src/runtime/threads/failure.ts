import { Cancelled, InputError, type Misfit, recognised, WrongEncoding } from '../../core/errors';
import { type Notice, NoticedError } from '../../core/notice';
import { type Wording } from '../../core/wording';

/** An error serialised for another thread, where it would otherwise lose its class. */
export interface Failure extends Wording {
  name: string;
  stack?: string;
  misfit?: Misfit;
  notices?: Notice[];
}

export function toFailure(thrown: unknown): Failure {
  const error = thrown instanceof Error ? recognised(thrown) : new Error(String(thrown));
  const { name, message, stack } = error;
  // An InputError's own fields are plain values: its parts, and its notices or misfit.
  return { ...(error instanceof InputError && { ...error }), name, message, stack };
}

export function fromFailure(failure: Failure): Error {
  const { name, message, stack, misfit, notices } = failure;
  if (misfit) return new WrongEncoding(misfit);
  if (notices) return new NoticedError(failure, notices);
  if (name === 'Cancelled') return new Cancelled();
  return Object.assign(name === 'InputError' ? new InputError(failure) : new Error(message), { stack });
}
