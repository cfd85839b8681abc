import type * as z from 'zod';
import { InputError } from './errors';
import { isLabelled, settingName } from './setting-names';
import { type Phrase, say, setting } from './wording';

/** JSON would write NaN as null, and cannot write a bigint. */
const spelled = (value: unknown): string =>
  typeof value === 'number' ? String(value) : typeof value === 'bigint' ? `${value}n` : JSON.stringify(value);

export function parseSettings<Schema extends z.ZodType>(
  schema: Schema,
  input: unknown,
  spell = (key: string): Phrase => (isLabelled(key) ? setting(key) : settingName(key)),
): z.output<Schema> {
  const parsed = schema.safeParse(input, { reportInput: true });
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  if (issue.code === 'unrecognized_keys') {
    throw new InputError(`There is no setting ${JSON.stringify(issue.keys[0])}; remove it or correct its spelling.`);
  }
  const name = spell(issue.path.filter((part) => typeof part === 'string').join(' '));
  const given = issue.input === undefined ? 'is not set' : `cannot be ${spelled(issue.input)}`;
  throw new InputError(say`The setting ${name} ${given}; it must be ${issue.message}.`);
}
