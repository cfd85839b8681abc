import { Cancelled, InputError, NoticedError, recognised, WrongEncoding } from '../../core/errors';
import type { Notice } from '../../core/notice';

/** An error on its way between threads, where it would otherwise lose its class. */
export interface Failure {
  name: string;
  message: string;
  stack?: string;
  misfit?: Pick<WrongEncoding, 'line' | 'inTestFile'>;
  notices?: Notice[];
}

export function toFailure(error: unknown): Failure {
  const { name, message, stack } = error instanceof Error ? recognised(error) : new Error(String(error));
  if (error instanceof NoticedError) return { name, message, notices: error.notices };
  if (!(error instanceof WrongEncoding)) return { name, message, stack };
  return { name, message, misfit: { line: error.line, inTestFile: error.inTestFile } };
}

export function fromFailure({ name, message, stack, misfit, notices }: Failure): Error {
  if (misfit) return new WrongEncoding(message, misfit.line, misfit.inTestFile);
  if (notices) return new NoticedError(message, notices);
  if (name === 'Cancelled') return new Cancelled();
  return Object.assign(name === 'InputError' ? new InputError(message) : new Error(message), { stack });
}
