import { fileURLToPath } from 'node:url';
import * as z from 'zod';
import { InputError } from '../core/errors';
import { parseSettings } from '../core/parse-settings';

export const callback = <Callback>() =>
  z.custom<Callback>((value) => typeof value === 'function', { error: 'a function' }).optional();

export const abortSignal = z.instanceof(AbortSignal, { error: 'an AbortSignal' }).optional();

/** Validates settings or options at run time, since JavaScript callers have no type checks. */
export function checked<Schema extends z.ZodType>(schema: Schema, given: unknown = {}): z.output<Schema> {
  if (typeof given !== 'object' || given === null || Array.isArray(given)) {
    throw new InputError('Settings and options must be an object of keys and values.');
  }
  return parseSettings(schema, given, (key) => `"${key}"`);
}

export function pathOf(given: unknown, wanted: string): string {
  if (typeof given === 'string') return given;
  if (given instanceof URL && given.protocol === 'file:') return fileURLToPath(given);
  throw new InputError(`Give ${wanted}.`);
}
