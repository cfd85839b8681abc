import { randomUUID } from 'node:crypto';
import { accessSync, constants, existsSync, lstatSync, realpathSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { open, rename, rm } from 'node:fs/promises';
import { dirname, join, parse } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { Cancelled, InputError } from '../../core/errors';
import { quotedPath } from '../../core/words';

/** Why a write failed, as a sentence. Without a path, it was to standard output. */
export function refusal(path: string | undefined, error: unknown): InputError {
  const { code } = error as NodeJS.ErrnoException;
  const name = path === undefined ? 'the output' : quotedPath(path);
  if (path !== undefined && code === 'ENOENT' && lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) {
    return new InputError(`${name} could not be written, since it links to nothing; choose another name.`);
  }
  if (path !== undefined && (code === 'ENOENT' || code === 'ENOTDIR')) {
    return new InputError(`There is no folder ${quotedPath(dirname(path))}; create it or choose another place.`);
  }
  if (code === 'ENOSPC' || code === 'EDQUOT') {
    return new InputError(`The disk has no room for ${name}; free some or choose another place.`);
  }
  if (code === 'EFBIG') {
    return new InputError(`The limit on a file's size leaves no room for ${name}; raise it or choose another place.`);
  }
  const subject = path === undefined ? 'The output' : name;
  return new InputError(`${subject} cannot be written (${code}); check its permissions or choose another place.`);
}

/** The file that a write to the path would replace, after following links. Throws if it cannot be written. */
export function writablePlace(path: string): string {
  const exists = existsSync(path);
  if (path === '' || /[\\/]$/.test(path) || (exists && !statSync(path).isFile())) {
    throw new InputError(`${quotedPath(path)} is not the name of a file; give one, such as model.coppice.`);
  }
  try {
    // A link to nothing is refused, not replaced.
    const place = lstatSync(path, { throwIfNoEntry: false }) ? realpathSync(path) : path;
    accessSync(`${dirname(place)}/.`, constants.W_OK);
    if (exists) accessSync(place, constants.W_OK);
    return place;
  } catch (error) {
    throw refusal(path, error);
  }
}

export type Write = (piece: string | Uint8Array) => void;

const drafts = new Set<string>();

/** Deletes the unfinished temporary files, for a process that is about to be stopped. */
export const removeDrafts = (): void => drafts.forEach((draft) => rmSync(draft, { force: true }));

/** The errors that Windows gives while a virus scanner, an indexer or a sync program has either file open. */
const HELD = ['EACCES', 'EPERM', 'EBUSY'];
/** These tries take about ten seconds in all. */
const RENAME_TRIES = 100;

/**
 * Retries as graceful-fs does. That package is not used: it gives up if the target exists, and patches `fs` globally.
 */
async function renamePatiently(from: string, to: string): Promise<void> {
  for (let tries = 1; ; tries++) {
    try {
      return await rename(from, to);
    } catch (error) {
      if (tries === RENAME_TRIES || !HELD.includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
      await pause(Math.min(10 * tries, 100));
    }
  }
}

/**
 * Renames a draft into place. If that fails, it is kept under a similar name, since it may have taken hours to make.
 */
async function putInPlace(draft: string, place: string): Promise<void> {
  try {
    await renamePatiently(draft, place);
  } catch (error) {
    const { dir, name, ext } = parse(place);
    const spare = join(dir, `${name}-${randomUUID().slice(0, 8)}${ext}`);
    const kept = await rename(draft, spare).then(
      () => spare,
      () => draft,
    );
    const { code } = error as NodeJS.ErrnoException;
    if (!existsSync(kept)) throw refusal(place, error);
    throw new InputError(
      `${quotedPath(place)} could not be written (${code}), so the new file is kept as ` +
        `${quotedPath(kept)}; close any program that has either open, then rename it.`,
    );
  }
}

/**
 * Writes a file atomically: after a crash or a power cut, the path holds all of its old content or all of the new. A
 * device or a named pipe has no content to keep, and is written directly.
 */
export async function writingWhole<Result>(path: string, fill: (write: Write) => Promise<Result>): Promise<Result> {
  const existing = existsSync(path) ? statSync(path) : undefined;
  const isStream = existing?.isCharacterDevice() || existing?.isFIFO();
  const place = isStream ? path : writablePlace(path);
  const draft = join(dirname(place), `.coppice-${randomUUID()}.tmp`);
  if (!isStream) drafts.add(draft);
  let result: Result;
  try {
    const file = await (isStream ? open(place, 'w') : open(draft, 'wx', existing?.mode));
    try {
      result = await fill((piece) => writeFileSync(file.fd, piece));
      if (!isStream) await file.sync();
    } finally {
      await file.close();
    }
  } catch (error) {
    if (!isStream) await rm(draft, { force: true }).catch(() => {});
    if (!(error instanceof Error && 'syscall' in error)) throw error;
    throw isClosedPipe(error) ? new Cancelled() : refusal(path, error);
  } finally {
    drafts.delete(draft);
  }
  if (!isStream) await putInPlace(draft, place);
  return result;
}

/** A reader that has seen enough, such as head, closes the pipe. That is no failure. */
export const isClosedPipe = (error: Error): boolean => 'code' in error && error.code === 'EPIPE';

export const writeWhole = (path: string, content: string | Uint8Array | AsyncIterable<Uint8Array>): Promise<void> =>
  writingWhole(path, async (write) => {
    if (typeof content === 'string' || content instanceof Uint8Array) write(content);
    else for await (const piece of content) write(piece);
  });
